"""A teacher's work from end to end."""

import csv
from datetime import datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from lessons.attempts.models import Attempt
from lessons.classes.models import Classroom
from lessons.pages.templatetags.figures import dot_each
from lessons.privacy.erasing import erase
from tests.browser.pages import LessonPage, until
from tests.cast import PASSWORD

CP932_ROSTER = Path(__file__).parent.parent / "tables/samples/ja-excel-cp932.csv"


def click(page, name):
    page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("link", name=name, exact=True)).click()


def tokyo(days):
    return f"{datetime.now(ZoneInfo('Asia/Tokyo')) + timedelta(days=days):%Y-%m-%dT%H:%M}"


def test_from_a_cp932_roster_to_an_exported_gradebook(visit, teacher, lesson):
    page = visit(teacher, "/", language="ja", timezone_id="Asia/Tokyo")
    click(page, "クラスを作る")
    page.fill("[name=name]", "情報I")
    click(page, "クラスを作成")
    click(page, "レッスンを課題にする")
    click(page, "課題にする")
    page.fill("[name=due_at]", tokyo(-1))
    click(page, "課題にする")
    assert Classroom.objects.get().time_zone == "Asia/Tokyo"
    click(page, "受講者")
    click(page, "名簿を取り込む")
    page.set_input_files("#file", CP932_ROSTER)
    expect(page.locator("#counts")).to_contain_text("新規 3")
    click(page, "この内容で取り込む")
    click(page, "案内票を印刷")
    expect(page.locator(".slip")).to_have_count(3)

    for code in page.locator(".slip .code").all_inner_texts()[:2]:
        phone = visit(None, "/join/", language="ja", phone=True)
        phone.fill("[name=code]", code.lower())
        click(phone, "続ける")
        phone.fill("[name=password]", PASSWORD)
        click(phone, "アカウントを作って参加する")
        click(phone, "確認しました")
        phone.get_by_role("button", name="始める").click()
        phone.wait_for_url("**/attempts/*/")
        learner = LessonPage(phone, Attempt.objects.latest("pk").pk).open("two-groups")
        learner.tap((5, 5))
        learner.press("centroid")

    page.goto(f"/assignments/{lesson.assignments.get().pk}/terms/")
    page.fill("[name=extension-due_at]", tokyo(1))
    page.get_by_label("山﨑 湊").check()
    click(page, "締切を延長する")
    click(page, "情報I")
    click(page, "成績")
    with page.expect_download() as download:
        click(page, "CSV")
    rows = list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [row[:5] for row in rows[1:]] == [
        ["00123", "髙橋 一花", "", "22.22", "0.0"],
        ["00124", "山﨑 湊", "", "22.22", "22.22"],
        ["00125", "\ufa19田 葵", "", "", ""],
    ]


def test_the_column_chooser_works_on_the_file_already_chosen(visit, teacher, classroom):
    page = visit(teacher, f"/classes/{classroom.pk}/roster/")
    page.set_input_files("#file", {"name": "x.csv", "mimeType": "text/csv", "buffer": b"Foo,Bar\nAoi,007\n"})
    for field, column in (("header_row", "0"), ("id_column", "1"), ("name_column", "0")):
        page.select_option(f"[name={field}]", column)
        expect(page.locator(f"[name={field}] [selected]")).to_have_attribute("value", column)
    click(page, "Import these students")
    expect(page.locator("tbody tr")).to_contain_text("Aoi007")


@pytest.mark.thorough
def test_a_move_arrives_a_hold_takes_effect_and_a_pinned_comment_is_opened(
    visit, learn, teacher, classmate, assignment
):
    first, second = learn(), learn(user=classmate, phone=True)
    live = visit(teacher, f"/assignments/{assignment.pk}/live/")
    tile = live.locator(f"#seat-{first.attempt_id}")
    tile.locator("a").focus()
    live.evaluate("getSelection().selectAllChildren(document.activeElement.querySelector('b'))")
    scrolled = live.evaluate("scrollY")
    for place in ((2, 2), (3, 8)):
        first.drag(place)
    first.wait_until_saved()
    expect(tile.locator("path")).to_have_attribute("d", dot_each(first.centers)[0][1])
    expect(tile.locator("a")).to_be_focused()
    assert live.evaluate("[getSelection().toString(), scrollY]") == ["Owner", scrolled]

    live.click("#hold")
    for learner in (first, second):
        expect(learner.button("centroid")).to_be_disabled()
    live.click("#pause")
    expect(second.when("paused")).to_be_visible()
    second.tap((5, 5))
    assert second.is_at((8.2, 2))
    live.click("#pause")
    live.click("#step-one-group")
    expect(second.when("step-closed")).to_be_visible()

    tile.locator("a").click()
    expect(live.locator("[data-show=number]")).to_have_text("2")
    live.keyboard.press("ArrowLeft")
    live.fill("[name=text]", "Why this corner?")
    live.check("[name=pinned]")
    click(live, "Send to the student")
    expect(first.page.locator("#unread-comment")).to_be_in_viewport()
    first.page.click("#unread-comment")
    expect(first.page.locator(".note.comment")).to_contain_text("Why this corner?")
    expect(first.figure("number")).to_have_text("1")
    assert first.is_at((2, 2))


def test_the_live_view_rests_while_hidden_and_polls_only_the_class_on_screen(visit, teacher, assignment):
    page, polls = visit(teacher), []
    page.clock.install()
    page.on("request", lambda request: "x-poll" in request.headers and polls.append(request.url))
    page.goto(f"/assignments/{assignment.pk}/live/")
    page.goto(f"/assignments/{assignment.pk}/live/?section=B")
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    polls.clear()
    page.clock.run_for(10_000)
    assert polls == []
    page.evaluate("delete document.hidden")
    page.clock.run_for(1600)
    until(page, lambda: polls)
    assert set(polls) == {page.url}


def test_a_replay_plays_scrubs_and_moves_to_the_next_student(visit, learn, teacher, classmate):
    for user in (classmate, None):
        learner = learn("two-groups", **({"user": user} if user else {}))
        learner.drag((7, 4))
        learner.press("centroid")
    page = visit(teacher, f"/attempts/{learner.attempt_id}/replay/")
    replay = LessonPage(page, learner.attempt_id)
    expect(replay.marker).to_be_visible()
    page.locator("#scrubber").fill("1")
    expect(replay.marker).to_be_hidden()
    page.select_option("#speed", "8")
    page.click("#play")
    expect(replay.figure("number")).to_have_text("2")
    page.keyboard.press("n")
    expect(page.locator("#main h1")).to_contain_text("Classmate")


@pytest.mark.parametrize(
    ("status", "shown"), [("active", "Not started"), ("removed", "not in a class"), (None, "A code from your teacher")]
)
def test_a_waiting_student_sees_how_the_wait_ends(visit, owner, assignment, status, shown):
    owner.memberships.update(status="waiting")
    page = visit(owner)
    page.clock.install()
    page.goto("/")
    with page.expect_response("/?waiting=1") as poll:
        page.clock.fast_forward(5000)
    assert poll.value.status == 204
    expect(page.get_by_text("has yet to confirm")).to_be_visible()
    if status:
        owner.memberships.update(status=status)
    else:
        Session.objects.all().delete()
    page.clock.fast_forward(5000)
    expect(page.get_by_text(shown)).to_be_visible()


def test_the_second_half_of_a_double_click_does_not_undo_the_first(visit, teacher, assignment):
    page = visit(teacher, f"/assignments/{assignment.pk}/live/")
    with page.expect_navigation():
        page.get_by_role("button", name="Pause the class").click()
    page.locator("[name=paused]").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.reload()
    assignment.refresh_from_db()
    assert assignment.paused
    with page.expect_navigation():
        page.locator("[name=paused]").click()
    assignment.refresh_from_db()
    assert not assignment.paused


def test_a_link_waits_for_the_network_and_live_clears_when_its_class_is_erased(visit, teacher, admin, assignment):
    page = visit(teacher, f"/assignments/{assignment.pk}/live/")
    page.context.set_offline(True)
    page.locator("a.brand").click()
    expect(page.locator("[data-when=form-cut-off]")).to_be_visible()
    page.context.set_offline(False)
    erase(subject=assignment.classroom, by=admin)
    expect(page.get_by_role("heading", name="Page not found")).to_be_visible()
