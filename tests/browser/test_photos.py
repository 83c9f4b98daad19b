"""Painting a photo, and a student's own."""

import base64

import numpy as np
import pytest
from django.urls import reverse
from playwright.sync_api import expect

from lessons.attempts.starting import start_or_resume
from lessons.classes.assigning import assign_lesson
from tests.browser.pages import LessonPage, assert_accessible, until
from tests.checks.candidates import load

FLAG = """() => {
  const canvas = Object.assign(document.createElement("canvas"), { width: 1200, height: 1800 });
  Object.assign(canvas.getContext("2d"), { fillStyle: "#f00" }).fillRect(0, 0, 1200, 900);
  return canvas.toDataURL().split(",")[1];
}"""
SAMPLE = """async (module) => {
  const { load, sampleOf } = await import(module);
  return sampleOf(await load(document.querySelector("painted-photo").dataset.photo));
}"""


@pytest.fixture
def attempt(transactional_db, owner, classroom):
    assignment = assign_lesson(classroom=classroom, lesson=load("colours"))
    return start_or_resume(assignment=assignment, member=classroom.members.get(user=owner))


def choose(lesson, content):
    lesson.page.set_input_files("#photo-file", {"name": "a.png", "mimeType": "image/png", "buffer": content})


def test_only_the_colours_of_a_photo_leave_the_tab(visit, owner, attempt):
    lesson = LessonPage(visit(owner), attempt.pk).open("own")
    page, sent = lesson.page, []
    page.on("request", lambda request: sent.append(request.post_data_buffer or b""))
    choose(lesson, b"not a picture")
    expect(lesson.when("not-a-photo")).to_be_visible()

    choose(lesson, base64.b64decode(page.evaluate(FLAG)))
    until(page, lambda: lesson.stored)
    lesson.wait_until_saved()
    assert lesson.sample("own").points.tolist() == [[10, 0, 0]] * 300 + [[10, 10, 10]] * 300
    assert sum(map(len, sent)) < 8000
    expect(lesson.when("not-a-photo")).to_be_hidden()

    page.reload()
    expect(page.locator("painted-photo[data-shows=photo] .original canvas")).to_have_attribute("height", "480")
    elsewhere = lesson.in_another_tab().open("own")
    expect(elsewhere.when("photo-elsewhere")).to_be_visible()
    assert_accessible(elsewhere.page)
    choose(elsewhere, base64.b64decode(page.evaluate(FLAG)))
    expect(elsewhere.when("photo-elsewhere")).to_be_hidden()
    elsewhere.wait_until_saved()
    assert len(lesson.stored) == 1

    with page.expect_navigation():
        page.get_by_role("button", name="Sign out").click()
    assert "data:image" not in page.evaluate("JSON.stringify([sessionStorage, localStorage])")


@pytest.mark.parametrize("step", ["palette", "lost"])
def test_the_photo_that_is_shown_has_the_colours_that_are_clustered(visit, owner, attempt, step):
    lesson = LessonPage(visit(owner), attempt.pk).open(step)
    shown = np.sort(lesson.page.evaluate(SAMPLE, "/static/js/pictures/pixels.js"), axis=0)
    assert shown == pytest.approx(np.sort(lesson.sample(step).points, axis=0), abs=0.1)


def test_the_keyboard_mixes_a_colour_and_takes_a_drawing_and_the_replay_shows_both(visit, owner, attempt):
    lesson = LessonPage(visit(owner), attempt.pk).open("palette")
    page = lesson.page
    lesson.sliders.nth(2).press("End")
    until(page, lambda: lesson.stored)
    lesson.open("digits").tab_to(page.locator("[data-point='0']"))
    page.keyboard.press("Enter")
    until(page, lambda: len(lesson.stored) == 2)
    colour, drawing = (position.centers[0] for position in lesson.stored)
    assert (colour[2], drawing) == (10, pytest.approx(lesson.sample("digits").points[0], abs=0.01))

    for move, shown in ((1, "painted-photo[data-shows=photo]"), (2, "digit-rows [data-point='0']")):
        page.goto(f"{reverse('replay', args=[attempt.pk])}?at={move}")
        expect(page.locator(shown)).to_be_visible()
        assert_accessible(page)
