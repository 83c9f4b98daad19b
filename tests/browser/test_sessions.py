"""Moves and privacy across signing in, signing out and shared browsers."""

from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.pages import sign_in, until

SAVES = "**/positions/"


def sign_out(page):
    page.locator("#sign-out button").click()


def test_moves_made_after_the_session_expired_are_stored_once_after_signing_in_again(learn, owner):
    lesson = learn()
    Session.objects.update(expire_date=timezone.now())
    lesson.tap((1, 1))
    lesson.tap((5, 5))
    expect(lesson.when("not-saved")).to_be_visible()
    lesson.page.get_by_role("link", name="Sign in again").click()
    assert lesson.stored == []
    sign_in(lesson.page, owner)
    lesson.wait_until_saved()
    lesson.expect_met("explored")
    until(lesson.page, lambda: lesson.is_at((5, 5)))
    assert len(lesson.stored) == len(lesson.chart) == 2


def test_the_first_tab_still_saves_after_signing_in_again_in_another(learn, owner):
    lesson = learn()
    token = lesson.page.locator("[name=csrfmiddlewaretoken]").first.input_value()
    other = lesson.page.context.new_page()
    other.goto(reverse("sign-in"))
    sign_in(other, owner)
    lesson.page.bring_to_front()
    assert lesson.page.locator("[name=csrfmiddlewaretoken]").first.input_value() == token
    lesson.tap((3, 3))
    lesson.wait_until_saved()
    assert len(lesson.stored) == 1
    sign_out(lesson.page)
    expect(lesson.page.locator("[name=password]")).to_be_visible()


def test_a_move_just_before_signing_out_is_saved_first(learn):
    lesson = learn()
    lesson.handles.first.press("ArrowUp")
    sign_out(lesson.page)
    expect(lesson.page.locator("[name=password]")).to_be_visible()
    assert [position.centers for position in lesson.stored] == [[[8.2, 2.1]]]


def test_unsaved_moves_bring_a_warning_and_wait_for_their_owner_unseen_by_the_next_student(learn, owner, classmate):
    lesson = learn()
    page, sent = lesson.page, []
    forgotten = lesson.in_another_tab().open("one-group")
    page.bring_to_front()
    page.context.route(SAVES, lambda route: route.abort())
    lesson.tap((3, 3))
    sign_out(page)
    page.get_by_role("button", name="Stay signed in").click()
    sign_out(page)
    page.get_by_role("button", name="Sign out anyway").click()
    expect(page.locator("[name=password]")).to_be_visible()
    page.context.unroute(SAVES)
    page.context.on("request", lambda request: sent.append(request.url))

    sign_in(page, classmate)
    expect(page.locator(".who")).to_have_text(classmate.name)
    expect(page.locator(".alerts .note:visible")).to_have_count(0)
    expect(forgotten.when("other-user")).to_be_visible()
    expect(forgotten.field).to_be_hidden()
    expect(forgotten.page.locator(".who")).to_be_hidden()
    page.go_back()
    page.go_back()
    assert "/attempts/" in page.url
    expect(lesson.field).to_be_hidden()
    expect(page.get_by_text(owner.name)).to_be_hidden()
    assert [url for url in sent if url.endswith("/positions/")] == []

    page.goto(reverse("sign-in"))
    sign_in(page, owner)
    until(page, lambda: len(lesson.stored) == 1)


def test_a_session_ends_with_the_browser_and_only_the_learners_own_activity_prolongs_it(learn):
    lesson = learn()
    page = lesson.page
    [cookie] = [cookie for cookie in page.context.cookies() if cookie["name"] == settings.SESSION_COOKIE_NAME]
    # The cookie was planted by the test, but the first page has replaced it with the server's own.
    assert (cookie["expires"], cookie["sameSite"]) == (-1, "Lax")
    session = Session.objects.get()
    assert session.expire_date <= timezone.now() + timedelta(minutes=60)

    nearly_over = timezone.now() + timedelta(minutes=5)
    Session.objects.save(session.pk, session.get_decoded() | {"renewed": 0}, nearly_over)
    with page.expect_response("**/api/**/steps/*/"), page.expect_response(page.url):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange', {bubbles: true}))")
    assert Session.objects.get().expire_date == nearly_over
    lesson.tap((3, 3))
    lesson.wait_until_saved()
    assert Session.objects.get().expire_date > nearly_over


@pytest.mark.parametrize("has_unsent_work", [True, False])
def test_signing_out_with_no_connection_signs_out(learn, has_unsent_work):
    lesson = learn()
    page = lesson.page
    page.context.set_offline(True)
    if has_unsent_work:
        lesson.tap((3, 3))
    sign_out(page)
    if has_unsent_work:
        page.get_by_role("button", name="Sign out anyway").click()
    expect(lesson.when("other-user")).to_be_visible()
    expect(lesson.field).to_be_hidden()
    page.context.set_offline(False)
    page.goto("/")
    expect(page.locator("[name=password]")).to_be_visible()
    assert (lesson.stored, Session.objects.count()) == ([], 0)


def test_an_admin_signs_out_with_no_connection_too(visit, admin):
    page = visit(admin, "/admin/")
    page.context.set_offline(True)
    page.click("#logout-form button")
    expect(page.locator("#container")).to_be_hidden()
    page.context.set_offline(False)
    page.goto("/admin/")
    expect(page.locator("[name=password]")).to_be_visible()
