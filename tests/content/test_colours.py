"""The lesson on colours and digits: its claims, a student's own photo, and its kinds of step in the editor."""

import msgspec
import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.datasets import load_digits

from lessons.attempts import recording
from lessons.authoring.checking import exercise_problems
from lessons.classes.assigning import assign_lesson
from lessons.clustering.search import best_known
from lessons.exercises.tools import Tool
from tests.authoring.editor import Editor
from tests.cast import Student
from tests.checks.candidates import load
from tests.course import edition_of

COLOURS = edition_of("colours").exercises
PHOTO = (np.random.default_rng(0).integers(0, 1001, (600, 3)) / 100).tolist()


def points_of(data, seed=0):
    return COLOURS.data[data].draw(np.random.default_rng(seed)).points


def is_green(colours):
    """The eyes are an olive green: little less green than red, and far less blue."""
    red, green, blue = colours.T
    return (green > 0.8 * red) & (blue < 0.65 * green) & (green > 2)


@pytest.fixture
def student(owner, classroom):
    return Student(owner, assign_lesson(classroom=classroom, lesson=load("colours")))


def test_an_error_below_2000_meets_the_goal():
    least = best_known(points_of("coffee"), 4)[1]
    assert least == pytest.approx(KMeans(4, n_init=50, random_state=0).fit(points_of("coffee")).inertia_, rel=0.002)
    assert 2000 <= least * (1 + COLOURS.step("palette").goals[0].within) < 2004


def test_about_one_pixel_in_100_is_green_and_no_palette_of_eight_has_it(student):
    cat = points_of("cat")
    assert is_green(cat).mean() == pytest.approx(0.01, abs=0.005)
    assert not is_green(KMeans(8, n_init=50, random_state=0).fit(cat).cluster_centers_).any()
    found = student.move("lost", *cat[:8].tolist(), source="choose-k")
    assert not is_green(np.array(found["centers"])).any()
    for index in range(8):
        palette = [*found["centers"][:index], cat[is_green(cat)][0].tolist(), *found["centers"][index + 1 :]]
        assert student.move("lost", *palette)["error"] > found["error"]


def test_only_a_green_gives_the_cat_its_eyes(student):
    fur, pupil, eye = [6.2, 4.4, 3.0], [0.4, 0.5, 0.3], [4.9, 4.2, 2.0]
    student.move("lost", fur, pupil)
    for k in range(1, 9):
        student.move("lost", *[fur] * k, source="choose-k")
    student.move("lost", fur, pupil)
    assert student.met("lost") == {"charted"}
    student.move("lost", fur, eye)
    assert student.met("lost") == {"charted", "rescued"}


def test_a_drawing_of_the_start_can_be_kept(student):
    sample, centers = student.sample("digits"), student.step("digits")["centers"]
    kept = sample.groups[np.abs(sample.points - centers[0]).sum(axis=1).argmin()]
    others = [sample.points[sample.groups == group][0].tolist() for group in range(5) if group != kept]
    student.move("digits", centers[0], *others, source="tap")
    assert student.met("digits") == {"picked"}


def test_each_student_gets_other_drawings_of_the_public_set():
    public = load_digits()
    digit_of = {tuple(drawing): digit for drawing, digit in zip(public.data, public.target, strict=True)}
    sample = COLOURS.data["digits"].draw(np.random.default_rng(1))
    assert [digit_of[tuple((point * 1.6).round())] for point in sample.points] == [
        int("02479"[group]) for group in sample.groups
    ]
    assert (sample.points.shape, np.array_equal(sample.points, points_of("digits", 2))) == ((80, 64), False)


def test_a_photo_sent_twice_is_stored_once_and_in_an_order_that_shows_no_picture(student):
    position = student.position("own", source="own-photo", colours=PHOTO)
    assert [student.send(position).status_code for _ in range(2)] == [200, 200]
    first = student.step("own")["dataset"]
    student.move("own", source="own-photo", colours=PHOTO[::-1])
    second = student.step("own")["dataset"]
    assert (first["number"], second["number"]) == (1, 2)
    assert first["points"] == second["points"] != PHOTO
    assert sorted(first["points"]) == sorted(PHOTO)


def test_a_photo_of_one_colour_can_be_painted_with_any_k(student):
    student.move("own", source="own-photo", colours=[[10, 10, 10]] * 600)
    assert [student.move("own", *PHOTO[:k], source="choose-k")["error"] for k in (2, 8)] == [0, 0]


@pytest.mark.parametrize(
    ("step", "fields"),
    [
        ("own", {"source": "own-photo"}),
        ("own", {"source": "own-photo", "colours": PHOTO[1:]}),
        ("own", {"source": "own-photo", "colours": [colour[:2] for colour in PHOTO]}),
        ("own", {"source": "own-photo", "colours": [[255, 0, 0]] * 600}),
        ("own", {"source": "new-data"}),
        ("lost", {"source": "own-photo", "colours": PHOTO}),
        ("lost", {"centers": [[1, 2]]}),
        ("lost", {"centers": [[1, 2, 3]], "trail": [[[1, 2]]]}),
        ("digits", {"centers": PHOTO[:5]}),
    ],
)
def test_what_does_not_fit_the_step_is_refused(student, step, fields):
    assert student.send(student.position(step) | fields).status_code == 400
    assert not student.attempt.positions.exists()


def test_going_back_to_the_lessons_photo_gives_no_more_room_for_photos(student, monkeypatch):
    monkeypatch.setattr(recording, "MAX_DATASETS", 2)
    student.move("own", source="own-photo", colours=PHOTO)
    student.press("own", "first-data")
    assert "limit of 2" in student.send(student.position("own", source="own-photo", colours=PHOTO)).text


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"data": "digits"}, "cannot have this"),
        ({"tools": (Tool.CHOOSE_K, Tool.STANDARDISE)}, "cannot have this"),
        ({"data": "coffee"}, "cannot share its data"),
    ],
)
def test_a_file_that_mixes_kinds_is_told_why(change, cause):
    steps = (COLOURS.steps[0], msgspec.structs.replace(COLOURS.step("own"), **change))
    assert cause in str(exercise_problems(msgspec.structs.replace(COLOURS, steps=steps)))


@pytest.mark.parametrize(("key", "shown"), [("palette", "<painted-photo"), ("digits", "<digit-rows")])
def test_the_editor_previews_a_step_and_saves_it_unchanged(admin, key, shown):
    editor = Editor(admin, load("colours"))
    assert shown in editor.step(key).press("preview").text
    editor.step(key).press()
    assert editor.edition == editor.lesson.published_edition()
