import itertools
import os
from urllib.parse import urlsplit

import numpy as np
import pytest
from django.conf import settings
from django.test.testcases import QuietWSGIRequestHandler
from playwright.sync_api import expect

from lessons.attempts.starting import start_or_resume
from lessons.classes.assigning import assign_lesson
from lessons.content.models import Lesson
from lessons.content.seeds import load_lesson
from lessons.exercises import acting
from tests.browser.chromium import QUIET_FLAGS, find_chromium
from tests.browser.pages import PATIENCE_MS, LessonPage
from tests.cast import client_for

# Playwright keeps an event loop in the tests' thread until the run ends, and Django would refuse queries there.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
# Or each small file from the live server waits for a delayed acknowledgement.
QuietWSGIRequestHandler.disable_nagle_algorithm = True
expect.set_options(timeout=PATIENCE_MS)

# Not localhost, which browsers trust as if it were HTTPS. A class on a teacher's laptop gets no such trust.
HOST = "classroom.test"
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}
RAISE_ON_VIOLATION = """addEventListener("securitypolicyviolation", (event) => {
  throw new Error(`The content security policy (${event.violatedDirective}) blocked ${event.blockedURI}`);
})"""


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    path = find_chromium()
    if path is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("No Chromium or Chrome was found. Install one, or set CHROMIUM to its path.")
    flags = [*QUIET_FLAGS, "--no-proxy-server", f"--host-resolver-rules=MAP {HOST} 127.0.0.1"]
    return {**browser_type_launch_args, "executable_path": path, "args": flags}


@pytest.fixture(autouse=True)
def _same_data_every_run(monkeypatch):
    monkeypatch.setattr("lessons.attempts.starting.new_seed", itertools.count(1).__next__)


@pytest.fixture
def visit(live_server, transactional_db, new_context):
    """Opens a page in a browser of its own, signed in unless `user` is None. Any uncaught error fails the test.

    Further options are those of Playwright's `new_context`. `script` runs before each page's own scripts.
    """
    origin = f"http://{HOST}:{urlsplit(live_server.url).port}"
    errors = []

    def visit(user, path=None, *, language="en", phone=False, dark=False, script="", **options):
        defaults = {"locale": language, "color_scheme": "dark" if dark else "light", "reduced_motion": "reduce"}
        context = new_context(base_url=origin, **(PHONE if phone else LAPTOP) | defaults | options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda event: errors.append(event.error.stack or event.error.message))
        context.add_init_script(f"{RAISE_ON_VIOLATION};{script}")
        if user:
            session = client_for(user).cookies[settings.SESSION_COOKIE_NAME]
            context.add_cookies([{"name": session.key, "value": session.value, "url": origin, "httpOnly": True}])
        page = context.new_page()
        if path:
            page.goto(path)
        return page

    yield visit
    assert errors == []


@pytest.fixture
def learn(visit, owner, assignment):
    """Opens a step of the lesson, as the owner unless told otherwise. Takes the options of `visit`."""

    def learn(step="one-group", user=owner, **options):
        attempt = start_or_resume(assignment=assignment, member=user.memberships.get())
        return LessonPage(visit(user, **options), attempt.pk).open(step)

    return learn


@pytest.fixture
def take(visit, owner, classroom, settings, monkeypatch):
    # A run's random start comes from its position's id, which the browser makes up.
    numbers, run = itertools.count(), acting.run
    monkeypatch.setattr(acting, "run", lambda *args: run(*args[:-1], np.random.default_rng(next(numbers))))

    def take(slug, **look):
        load_lesson(settings.SEEDS_DIR / slug)
        assignment = assign_lesson(classroom=classroom, lesson=Lesson.objects.get(slug=slug))
        attempt = start_or_resume(assignment=assignment, member=owner.memberships.get())
        return LessonPage(visit(owner, **look), attempt.pk)

    return take
