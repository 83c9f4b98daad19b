from urllib.parse import urlsplit

from playwright.sync_api import expect

from lessons.attempts.models import Attempt
from lessons.classes.models import Classroom, Member
from tests.browser.conftest import HOST
from tests.browser.pages import LessonPage, assert_accessible
from tests.cast import import_rows
from tests.oidc.school import School


def test_a_visitor_can_drag_at_once_and_nothing_is_sent(visit):
    page, sent = visit(None, "/", phone=True), []
    plot = LessonPage(page, None)
    expect(page.locator("kmeans-plot")).to_be_in_viewport(ratio=1)
    expect(page.locator(".handle")).to_have_count(3)
    page.wait_for_load_state("networkidle")
    page.on("request", lambda request: sent.append(request.url))
    for index, place in enumerate([(2.4, 7.2), (7.5, 6.4), (4.6, 2.4)]):
        plot.touch_drag(place, index)
    expect(page.get_by_text("You have found the three clusters.")).to_be_visible()
    assert sent == []


def test_from_guest_to_school_account_to_roster_place_with_work_intact(visit, assignment, live_server, tmp_path):
    classroom = assignment.classroom
    Classroom.objects.update(allows_guests=True)
    import_rows(classroom, "ID,Name S001,Sato")
    with School(tmp_path, f"http://{HOST}:{urlsplit(live_server.url).port}") as school:
        school.connect()
        page = visit(None, "/", phone=True)
        page.get_by_label("A code from your teacher").fill(classroom.join_code)
        page.get_by_role("button", name="Continue").click()
        assert_accessible(page)
        page.get_by_label("Your name").fill("Aoi")
        page.get_by_role("button", name="Start as a guest").click()
        expect(page.get_by_role("dialog")).to_contain_text("Your return code is")
        assert_accessible(page)
        page.get_by_role("button", name="I have noted it").click()
        expect(page.locator("kmeans-plot .handle")).to_be_visible()
        lesson = LessonPage(page, Attempt.objects.get().pk)
        lesson.touch_drag((3, 4))
        lesson.wait_until_saved()

        page.goto("/accounts/me/")
        page.get_by_role("link", name="Link your school account").click()
        assert_accessible(page)
        page.get_by_role("button", name="Yes: keep that work").click()
        expect(page.locator(".who")).to_have_text("Aoi Sato")
        assert (lesson.attempt.member.user.is_guest, lesson.attempt.member.on_roster) == (False, False)

        # The admin now trusts the address, and the student comes by the join link on another device.
        school.connect(id_claim="email")
        laptop = visit(None, f"/join/{classroom.join_code}/")
        laptop.get_by_role("link", name="Sign in with your school account").click()
        laptop.get_by_role("button", name="Join with this account").click()
        expect(laptop.locator("kmeans-plot .handle")).to_be_visible()
    assert LessonPage(laptop, lesson.attempt.pk).is_at((3, 4), within=0.1)
    assert (
        Member.objects.students().get() == Member.objects.get(school_id="s001", verified=True) == lesson.attempt.member
    )
