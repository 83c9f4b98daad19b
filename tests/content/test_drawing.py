"""What publishes, works."""

import msgspec
import numpy as np
import pytest

from lessons.authoring.checking import find_problems
from lessons.authoring.editing import first_edition
from lessons.classes.assigning import assign_lesson
from lessons.clustering.generators import CannotGenerate
from lessons.clustering.generators.plain import OneGroup
from lessons.clustering.generators.searching import OverlappingGroups
from lessons.content.edition import Edition
from lessons.content.models import Lesson, Publication
from lessons.content.publishing import publish
from lessons.exercises.drawing import draw, draw_from
from tests.cast import Student, enrol, make_user


def edition_with(data, **step):
    edition = msgspec.to_builtins(first_edition({"en": "Mine"}))
    edition["exercises"]["data"]["data-1"] = msgspec.to_builtins(data)
    edition["exercises"]["steps"][0].update(step)
    edition = msgspec.convert(edition, Edition)
    return Edition(edition.exercises, {"en": edition.prose["en"] | dict.fromkeys(edition.unwritten, "Text")})


def fails(generator, seed):
    try:
        draw(generator, {}, seed)
    except CannotGenerate:
        return True
    return False


@pytest.mark.parametrize("generator", [OverlappingGroups(spread=1.8), OneGroup(within=(0.4, 3.7))])
def test_a_seed_that_fails_gives_way_to_the_next(generator):
    unlucky = next(seed for seed in range(2000) if fails(generator, seed))
    seed, sample, _starts = draw_from(generator, {}, unlucky)
    assert seed > unlucky
    assert (sample.points == draw(generator, {}, seed)[0].points).all()


def test_data_that_fails_often_is_not_published():
    generator = OneGroup(within=(0.4, 3.0))
    assert 20 < sum(fails(generator, seed) for seed in range(100)) < 100
    assert [problem.field for problem in find_problems(edition_with(generator))] == ["data-kind"]


def test_the_exact_answer_to_a_prediction_is_right_in_any_unit(classroom):
    edition = edition_with(
        OverlappingGroups(),
        start={"kind": "on-data", "k": 3},
        units=[{"key": "mm", "x": 1000, "y": 1}],
        questions=[{"key": "where", "kind": "prediction", "within": 0.01}],
    )
    lesson = Lesson.objects.create(slug="mine")
    publish(lesson=lesson, edition=edition, source=Publication.Source.EDITOR)
    assignment = assign_lesson(classroom=classroom, lesson=lesson)
    for number in range(10):
        student = Student(enrol(classroom, make_user(f"s{number}")).user, assignment)
        body = {"step": "step-1", "question": "where", "reply": student.press("step-1")["centers"][0]}
        assert student.client.post(f"/api/v1/attempts/{student.id}/answers/", body, "application/json").json()["right"]
        shown = np.multiply(body["reply"], [1000, 1])
        assert f"at ({shown[0]:.2f}, " in student.client.get(f"/attempts/{student.id}/").text
