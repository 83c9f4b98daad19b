"""A projector, a teacher and three phones."""

import re

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from lessons.attempts.models import Attempt
from lessons.classes.assigning import assign_lesson
from lessons.demo.classroom import create_demo
from lessons.lab.models import Table
from lessons.surveys.models import Survey
from lessons.surveys.running import place_dot
from tests.browser.pages import LessonPage, assert_accessible, assert_fits_the_width
from tests.cast import enrol, make_user
from tests.checks.candidates import load

ONE, TWO, THREE = "one-group", "two-groups", "two-points"


def button(page, name):
    return page.get_by_role("button", name=name)


def click_to(projector, slide):
    """With a clicker's forward key."""
    menu = projector.locator("#slides")
    keys = menu.locator("option").evaluate_all("options => options.map((option) => option.value)")
    for _press in range(keys.index(slide) - keys.index(menu.input_value())):
        projector.keyboard.press("PageDown")
    expect(projector.locator("#screen")).to_have_attribute("data-slide", slide)


def assert_fits_the_screen(projector):
    assert_fits_the_width(projector)
    assert projector.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert projector.locator("#slide").evaluate("slide => slide.scrollHeight <= slide.clientHeight"), projector.url


@pytest.mark.thorough
def test_the_plan_of_the_first_lesson_from_start_to_end(visit, teacher, classroom):
    load("centroid")
    desk = visit(teacher, f"/classes/{classroom.pk}/assign/")
    desk.get_by_role("link", name="Teacher's notes").click()
    expect(desk.get_by_role("heading", name="A plan for 50 minutes")).to_be_visible()
    desk.get_by_role("link", name="Assign to Data science").click()
    button(desk, "Assign").click()
    desk.get_by_role("link", name="Live").click()
    button(desk, "Hold back").click()
    assignment = classroom.assignments.get()
    projector = visit(teacher, f"/assignments/{assignment.pk}/present/")
    phones = []
    for name in ("Aoi", "Ren", "Mio"):
        page = visit(enrol(classroom, make_user(name.lower(), name=name)).user, "/", phone=True)
        button(page, "Start").click()
        page.wait_for_url(re.compile("/attempts/"))
        phones.append(LessonPage(page, Attempt.objects.latest("pk").pk).open(ONE))

    # The teacher shows the idea, and the class searches by hand.
    before = projector.locator("[data-show=error]").inner_text()
    projector.locator(".field").click()
    expect(projector.locator("[data-show=error]")).not_to_have_text(before)
    click_to(projector, f"{ONE}.wall")
    for number, phone in enumerate(phones):
        phone.touch_drag((1, 1))
        phone.touch_drag((3 + number, 4))
        phone.wait_until_saved()
    expect(projector.locator(".tiles > li")).to_have_count(3)

    button(desk, "Pause the class").click()
    for phone in phones:
        expect(phone.when("paused")).to_be_in_viewport(ratio=1)
    click_to(projector, f"{ONE}.guesses")
    expect(projector.locator(".overlay circle")).to_have_count(3)
    for name in ("Aoi", "Mio"):
        desk.locator("#wall").get_by_role("link", name=name).click()
        desk.locator("#picks button").click()
        expect(desk.locator("#picks button")).to_have_attribute("aria-pressed", "true")
        desk.goto(f"/assignments/{assignment.pk}/live/")
    expect(projector.locator(f"#slides [value='{ONE}.chosen']")).to_be_attached()
    click_to(projector, f"{ONE}.chosen")
    expect(projector.locator(".tiles kmeans-plot")).to_have_count(2)
    at_the_end = projector.locator(".tiles li").first.inner_text()
    projector.keyboard.press("b")
    expect(projector.locator(".tiles li").first).not_to_have_text(at_the_end, use_inner_text=True)
    assert not re.search("Aoi|Ren|Mio", projector.content())
    button(desk, "Paused").click()
    button(desk, "Held back").click()

    # An hour later the projector goes on alone, and the class votes.
    Session.objects.filter(pk__in=[cookie["value"] for cookie in projector.context.cookies()]).delete()
    click_to(projector, f"{TWO}/where")
    for phone, option in zip(phones, (0, 1, 1), strict=True):
        phone.open(TWO).turn_to("where")
        phone.page.locator("#task-where [name=reply]").nth(option).check()
        phone.page.locator("#task-where .send").click()
    expect(projector.get_by_text("3 of 3 have answered")).to_be_visible()
    expect(projector.get_by_label("Right answer")).to_have_count(0)
    projector.keyboard.press(".")
    expect(projector.get_by_label("Right answer")).to_have_count(1)

    # k-means on dots that the teacher draws, with the mouse and with the keys. They outlast a reload.
    click_to(projector, f"{THREE}.experiment")
    button(projector, "Clear the dots").click()
    field = projector.locator(".field")
    for x, y in ((60, 60), (110, 60), (400, 400)):
        field.click(position={"x": x, "y": y})
    projector.keyboard.press("ArrowLeft")
    projector.keyboard.press("Enter")
    button(projector, "Draw dots").click()
    field.click(position={"x": 200, "y": 100})
    projector.reload()
    assert len(projector.locator("kmeans-plot").evaluate("plot => plot.state.points")) == 4
    projector.keyboard.press("b")
    expect(button(projector, "Assign the dots")).to_be_visible()
    button(projector, "Run until it settles").click()
    expect(projector.get_by_text("Settled")).to_be_visible()

    # The class is the data.
    desk.get_by_role("link", name="The class is the data").click()
    button(desk, "Begin, and present it").click()
    for number, (x, y) in enumerate([(10, 5), (12, 5), (110, 10)]):
        place_dot(token=Survey.objects.get().token, user_id=1000 + number, dot=(x, y))
    for phone, (x, y) in zip(phones, [("11", "5"), ("112", "10"), ("", "")], strict=True):
        phone.page.locator("#survey").click()
        phone.page.get_by_label("Minutes to school").fill(x)
        phone.page.get_by_label("Hours of sleep").fill(y)
        button(phone.page, "Send my dot" if x else "I would rather not").click()
        expect(phone.page.get_by_text("watch the screen").first).to_be_visible()
    button(desk, "Close the entries").click()
    button(desk, "One cluster fewer").click()
    expect(desk.locator(".handle")).to_have_count(2)
    while not desk.get_by_text("Settled").count():
        revision = desk.locator(".beside").get_attribute("data-revision")
        desk.keyboard.press("b")
        expect(desk.locator(".beside")).not_to_have_attribute("data-revision", revision)
    survey = Survey.objects.get()
    clusters = survey.clusters_of([(11, 5), (112, 10)])
    assert set(clusters) == {0, 1}
    for phone, cluster in zip(phones, clusters, strict=False):
        expect(phone.page.locator(f"#own-cluster.cluster-{cluster}")).to_have_text(f"You are in cluster {cluster + 1}")
        assert_accessible(phone.page)
    expect(phones[2].page.locator("[data-when=watching]")).to_be_visible()
    assert_accessible(desk)
    desk.get_by_role("link", name="End it, or keep its table").click()
    button(desk, "End it").click()
    expect(phones[0].page.get_by_text("It has ended")).to_be_visible()
    button(desk, "Keep the table").click()
    expect(desk.get_by_role("heading", name="The class is the data")).to_contain_text("5 rows")
    assert (Table.objects.get().owner, Survey.objects.get().dots) == (teacher, {})


def test_every_slide_fits_the_screen_with_forty_students(visit, transactional_db):
    load("centroid")
    assignment = create_demo(students=44).classroom.assignments.get()
    teacher = assignment.classroom.members.staff().get().user
    for attempt in assignment.attempts.all()[:4]:
        attempt.picks.create(step=ONE)
    projector = visit(teacher, f"/assignments/{assignment.pk}/present/", language="ja")
    for slide in projector.locator("#slides option").evaluate_all("options => options.map((option) => option.value)"):
        click_to(projector, slide)
        if "/" in slide:
            projector.keyboard.press("b")
            expect(projector.locator("#slide .note")).to_be_visible()
        assert_fits_the_screen(projector)
        if slide.startswith(ONE):
            assert_accessible(projector)
        if slide == f"{ONE}.wall":
            expect(projector.locator(".tiles > li")).to_have_count(40)
            expect(projector.locator(".tiles > li").last).to_be_in_viewport(ratio=1)


def test_the_projector_says_when_it_is_cut_off_and_catches_up(visit, teacher, classroom):
    assignment = assign_lesson(classroom=classroom, lesson=load("centroid"))
    projector = visit(teacher, f"/assignments/{assignment.pk}/present/")
    projector.context.set_offline(True)
    projector.keyboard.press("PageDown")
    expect(projector.locator("[data-when=stale]")).to_be_visible()
    projector.context.set_offline(False)
    expect(projector.locator("#screen")).to_have_attribute("data-slide", f"{ONE}.wall")
    expect(projector.locator("[data-when=stale]")).to_be_hidden()


def test_the_class_picture_stays_current_and_leaves_an_open_table_open(visit, teacher, student, assignment):
    student.move(ONE, [1, 1])
    page = visit(teacher, f"/assignments/{assignment.pk}/picture/")
    page.get_by_text("The guesses as a table").click()
    student.move(TWO, [2, 2])
    expect(page.locator(".overlay")).to_have_count(2)
    expect(page.locator(".overlay table").first).to_be_visible()


def test_the_keys_of_a_replay_work_after_a_control_is_used(visit, teacher, student):
    for x in (1, 2, 3):
        student.move(ONE, [x, 1])
    page = visit(teacher, f"/attempts/{student.id}/replay/")
    for control, number in (("#speed", "2"), ("[name=pinned]", "1")):
        page.focus(control)
        page.keyboard.press("ArrowLeft")
        expect(page.locator("[data-show=number]")).to_have_text(number)
