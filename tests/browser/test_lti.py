"""From an LMS under another host name to the lesson and back, with no cookies inside the LMS's frame."""

import pytest
from playwright.sync_api import expect

from lessons.attempts.models import Attempt
from lessons.lti.worker import one_round
from tests.browser import test_whole_lesson as whole
from tests.browser.pages import LessonPage, assert_accessible, assert_fits_the_width
from tests.lti.brands import Canvas
from tests.lti.lms import INSTRUCTOR, Click


@pytest.fixture
def lms(lesson, visit, admin, live_server):
    """Registered as an admin would."""
    lms, page = Canvas(), visit(admin, "/admin/lti/platform/add/")
    lms.install(**{name: page.input_value(f"#{name}") for name in ("launch", "login", "choose")})
    lms.get_registration().set_tool_key_set_url(f"{live_server.url}/lti/jwks/")
    for name, value in lms.details.items():
        page.fill(f"[name={name}]", value)
    page.click("[name=_save]")
    expect(page.locator(".success")).to_be_visible()
    yield lms
    lms.close()


def check(page):
    page.wait_for_load_state()
    assert_accessible(page)
    assert_fits_the_width(page)


def without_third_party_cookies(page):
    controls = {"disableThirdPartyCookieMetadata": True, "disableThirdPartyCookieHeuristics": True}
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.setCookieControls", {"enableThirdPartyCookieRestriction": True, **controls})
    return page


@pytest.mark.thorough
def test_a_lesson_is_linked_launched_and_graded_through_an_outage(lms, lesson, visit):
    teacher = without_third_party_cookies(visit(None))
    teacher.goto(lms.page_url(Click("prof", [INSTRUCTOR], choosing=True), framed=True))
    teacher.frame_locator("iframe").get_by_role("button", name=str(lesson)).click()
    expect(teacher.frame_locator("iframe").get_by_text("Added")).to_be_visible()
    [item] = lms.chosen

    teacher.goto(lms.page_url(Click("prof", [INSTRUCTOR], custom=item["custom"]), framed=False))
    teacher.get_by_role("link").click()
    teacher.get_by_role("button", name="I am new here").click()
    expect(teacher.get_by_label("Name of the class")).to_have_value("Statistics, spring")
    check(teacher)
    teacher.get_by_role("button", name="Create the class").click()
    expect(teacher.get_by_role("link", name="Scores to the LMS")).to_be_visible()

    course = without_third_party_cookies(visit(None, phone=True))
    course.goto(lms.page_url(Click("aoi", custom=item["custom"]), framed=True))
    with course.context.expect_page() as opened:
        course.frame_locator("iframe").get_by_role("link", name="Open in a new window").click()
    window = opened.value
    expect(window.get_by_role("heading", name="Welcome, Aoi")).to_be_visible()
    check(window)
    window.get_by_role("button", name="I am new here").click()
    window.get_by_role("button", name="I understand").click()
    expect(window.locator("kmeans-plot .handle")).to_be_visible()
    work = LessonPage(window, Attempt.objects.get().pk)
    whole.test_the_whole_lesson_can_be_finished(lambda **options: work, whole.Taps, "en", phone=True)

    lms.outage = lambda handler: handler.reply("", 503)
    one_round()
    teacher.get_by_role("link", name="Scores to the LMS").click()
    expect(teacher.get_by_text("The LMS did not answer")).to_be_visible()
    check(teacher)
    lms.outage = None
    teacher.get_by_role("button", name="Try the failed ones again now").click()
    expect(teacher.get_by_text("They will be tried again")).to_be_visible()
    one_round()
    [score] = lms.scores
    assert (score["userId"], score["scoreGiven"], score["activityProgress"]) == ("aoi", 100, "Completed")


def test_the_offer_of_a_new_window_is_withdrawn_before_canvas_would_refuse_it(lms, visit):
    course = visit(None)
    course.clock.install()
    course.goto(lms.page_url(Click("aoi"), framed=True))
    frame = course.frame_locator("iframe")
    expect(frame.get_by_role("link", name="Open in a new window")).to_be_visible()
    course.clock.fast_forward("04:50")
    expect(frame.get_by_text("Reload the course's page")).to_be_visible()
    expect(frame.get_by_role("link")).to_be_hidden()
