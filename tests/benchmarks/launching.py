"""The three requests of a student's launch from an LMS, as errands."""

from contextlib import closing, contextmanager
from urllib.parse import parse_qsl, urlsplit

from lessons.lti.models import Identity, Platform
from tests.benchmarks.errands import REDIRECTED, expecting, form
from tests.lti.lms import Click, Lms
from tests.server import HOST


@contextmanager
def launches(scene):
    with closing(Lms()) as lms:
        tool = f"http://{HOST}:{scene.stage.port}/lti"
        lms.install(launch=f"{tool}/launch/", login=f"{tool}/login/", choose=f"{tool}/launch/?choose=lesson")
        lms.get_registration().set_tool_key_set_url(f"{tool}/jwks/")
        platform = Platform.objects.create(**lms.details)
        scene.classroom.lms_course.delete()
        platform.courses.create(deployment_id="campus", context_id="spring", classroom=scene.classroom)
        Identity.objects.create(user=scene.user, issuer=platform.issuer, sub="owner")

        def asking():
            return f"/lti/login/?{urlsplit(lms.login_url(Click('owner'))).query}&window=own"

        def signed_for(browser):
            return lms.authorise(dict(parse_qsl(urlsplit(browser.get(asking()).headers["Location"]).query)))

        def launch():
            browser = scene.guest()
            return form(browser, "/lti/launch/", **signed_for(browser))

        def enter():
            browser = scene.guest()
            ticket = browser.submit("/lti/launch/", **signed_for(browser)).headers["Location"]
            return expecting(REDIRECTED, browser.get, ticket)

        yield {
            "lti:login": lambda: expecting(REDIRECTED, scene.guest().get, asking()),
            "lti:launch": launch,
            "lti:enter": enter,
        }
        Platform.objects.update(is_active=False)  # or the server would send scores to an LMS that has gone
