"""Every page of the route table and of the admin passes axe and fits the screen.

With SCREENSHOTS set to a folder, it saves each page there in every language, theme and width.
"""

import os
from itertools import product

import pytest

from tests.browser.pages import assert_accessible, assert_fits_the_width
from tests.cast import client_for, enrol, import_rows, make_guest, make_user
from tests.routes import PARTS_OF_A_LAUNCH, ROUTES, admin_urls, fill_the_admin, route_arguments, route_url

FOLDER = os.environ.get("SCREENSHOTS")
EVERY_LOOK = list(product(["en", "ja"], ["light", "dark"], ["laptop", "phone"]))


@pytest.fixture(params=EVERY_LOOK if FOLDER else [EVERY_LOOK[0], EVERY_LOOK[-1]], ids="-".join)
def inspect(request, visit):
    language, theme, width = request.param
    pages, seen = {}, set()

    def inspect(user, name, url, statuses=(200,)):
        reply = client_for(user).get(url, follow=True)
        assert reply.status_code in statuses, name
        if reply.status_code == 405 or not reply["Content-Type"].startswith("text/html"):
            return
        # Several routes can lead to one page, such as the admin's refusal.
        if (user, shown := reply.status_code == 403 or reply.request["PATH_INFO"]) in seen:
            return
        seen.add((user, shown))
        if user not in pages:
            pages[user] = visit(user, language=language, dark=theme == "dark", phone=width == "phone")
        page = pages[user]
        page.goto(url)
        if name == "api:docs":
            page.wait_for_selector(".opblock")
        if FOLDER:
            page.screenshot(path=f"{FOLDER}/{language}-{theme}-{width}/{name.replace(':', '-')}.png", full_page=True)
        assert_accessible(page)
        assert_fits_the_width(page)

    return inspect


@pytest.fixture(autouse=True)
def _something_to_show(student, classroom):
    import_rows(classroom, "ID,Name,Section 001,Aoi,A")
    enrol(classroom, make_user("001"), status="waiting")
    student.move("one-group", [1, 1])
    student.press("one-group")
    fill_the_admin(student.attempt)


@pytest.mark.thorough
def test_the_site(inspect, student, teacher, admin):
    people = {"anonymous": None, "teacher": teacher, "owner": student.user, "admin": admin}
    arguments = route_arguments(student.attempt)
    for name, (_arguments, methods) in ROUTES.items():
        if "get" in methods:
            user = next(user for role, user in people.items() if role in methods["get"])
            inspect(user, name, route_url(name, arguments), [400 if name in PARTS_OF_A_LAUNCH else 200])
    inspect(teacher, "home-of-a-teacher", "/")
    guest = make_guest(student.assignment.classroom)
    for name in ("home", "account", "open-course"):
        inspect(guest, f"{name}-of-a-guest", route_url(name, arguments))
    inspect(student.user, "home-of-a-student", "/")
    inspect(student.user, "not-found", "/nothing/", [404])


@pytest.mark.thorough
def test_the_admin(inspect, admin):
    for name, url in admin_urls().items():
        # Some take only a POST, and some the admin refuses to everyone.
        inspect(admin, name, url, [200, 403, 405])
