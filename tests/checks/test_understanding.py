"""What a teacher sees of a class's understanding."""

import csv

import numpy as np
import pytest
from django.urls import reverse

from lessons.classes.assigning import assign_lesson
from lessons.classes.managing import create_classroom
from lessons.exercises.items.concepts import Concept
from lessons.reports import understanding
from lessons.reports.understanding import ItemReport
from tests.cast import Student, enrol
from tests.checks.candidates import Candidate, load


def test_a_bar_opens_the_students_behind_it_with_their_own_numbers(candidate, classmate, check, staff):
    candidate.take(wrong=["type-error"], blank=["update"]).hand_in()
    other = Candidate(classmate, check).take(blank=["update"])
    context = staff.get(reverse("concepts", args=[check.pk])).context
    reports = {report.id: report for report, _keys, _bars in context["reports"]}
    assert reports["type-error/item"].counts == [("right", 1), ("not-squared", 1)]
    assert reports["update/item"].counts == [("right", 0), ("blank", 1)]  # the other can still answer it
    assert dict(context["columns"])["Squared error"].share == 0.5

    for outcome, student in (("not-squared", candidate), ("right", other)):
        page = staff.get(reverse("behind-a-bar", args=[check.pk, "type-error", "item"]), {"outcome": outcome})
        ((_standing, asked),) = page.context["cases"]
        assert asked.answered_item.variant == student.variant("type-error")
        assert student.user.name in page.text


def test_discrimination_is_the_correlation_with_the_rest_from_20_students():
    right, rest = np.arange(20) % 3 == 0, np.arange(20) % 6
    report = ItemReport("", None, ["right" if each else "wrong" for each in right], rest.tolist())
    assert (report.difficulty, report.discrimination) == (0.35, pytest.approx(np.corrcoef(right, rest)[0, 1]))
    assert ItemReport("", None, report.outcomes[1:], report.rest[1:]).discrimination is None
    assert ItemReport("", None, ["right"] * 20, report.rest).discrimination is None


def test_gains_are_of_the_students_who_completed_both(candidate, owner, classmate, check, classroom, staff):
    before = assign_lesson(classroom=classroom, lesson=load("check-before"))
    Candidate(owner, before).take(wrong=["place-centroid", "type-centroid", "update"], blank=["keep-run"]).hand_in()
    candidate.take(wrong=["type-centroid"]).hand_in()
    Candidate(classmate, before).take().hand_in()
    Candidate(classmate, check).hand_in()
    found = {gain.concept: gain for gain in staff.get(reverse("gains", args=[classroom.pk])).context["gains"]}
    assert (found[None][1:], found[None].gain) == ((7 / 11, 10 / 11, 1), pytest.approx(0.75))
    assert [found[each].gain for each in (Concept.CENTROID, Concept.UPDATE, Concept.SCALE)] == [0.5, 1, None]
    assert understanding.gains(understanding.results(before), []) == []


def test_the_student_has_the_teachers_view_of_what_is_released(candidate, check, staff):
    candidate.take(wrong=["type-centroid"]).hand_in()
    url, seen = reverse("student-report", args=[candidate.attempt.member_id]), ("Takes the median", "90.91%", "1/2")
    assert [text in staff.get(url).text for text in seen] == [True] * 3
    assert [text in candidate.client.get(url).text for text in seen] == [False] * 3
    staff.post(reverse("release", args=[check.pk]), {"released": "yes"})
    assert [text in candidate.client.get(url).text for text in seen] == [True] * 3


def rows(client, assignment, name, query=""):
    text = client.get(f"/api/v1/assignments/{assignment.pk}/{name}.csv{query}").getvalue().decode("utf-8-sig")
    return list(csv.DictReader(text.splitlines()))


def test_answers_download_with_item_concept_mistake_and_mark(candidate, check, staff):
    candidate.right("type-error")
    candidate.wrong("type-error")
    candidate.write("=1+1")
    candidate.hand_in()
    candidate.right("type-error")
    found = rows(staff, check, "answers", "?names=true")
    columns = ("student", "item", "concept", "mistake", "mark", "scored", "late")
    assert [[row[name] for name in columns] for row in found] == [
        ["owner", "type-error", "squared-error", "", "1", "0", "0"],
        ["owner", "type-error", "squared-error", "not-squared", "0", "1", "0"],
        ["owner", "", "", "", "", "1", "0"],
        ["owner", "type-error", "squared-error", "", "1", "0", "1"],
    ]
    assert found[2]["reply"] == "'=1+1"


def test_a_pseudonym_is_the_same_in_every_file_of_one_class_only(candidate, student, check, staff, teacher):
    candidate.right("update")
    student.move("one-group", [1, 1])
    other = create_classroom(teacher=teacher, name="Other", time_zone="UTC")
    enrol(other, student.user)
    elsewhere = assign_lesson(classroom=other, lesson=student.assignment.lesson)
    Student(student.user, elsewhere).move("one-group", [1, 1])
    files = [(check, "answers"), (check, "answers"), (student.assignment, "positions"), (elsewhere, "positions")]
    first, again, positions, stranger = (rows(staff, *file)[0]["student"] for file in files)
    assert first == again == positions != stranger
