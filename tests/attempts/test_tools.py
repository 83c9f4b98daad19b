"""Each tool and kind of question, on a lesson made for the purpose."""

import msgspec
import numpy as np
import pytest

from lessons.attempts.progress import from_scratch
from lessons.classes.assigning import assign_lesson
from lessons.content.models import Lesson, Version, Wording
from lessons.content.prose import render_passages, required_passages
from lessons.exercises.steps import Exercises
from tests.cast import Student

START = {"kind": "fixed", "centers": [[6.8, 4], [8, 4.5]]}
QUESTIONS = [
    {"kind": "choice", "key": "pick", "options": ["wrong-one", "right-one"], "right": "right-one", "worth": 1},
    {"kind": "number", "key": "count", "right": 0.3, "tolerance": 0.1, "worth": 1},
    {"kind": "prediction", "key": "where", "center": 2},
    {"kind": "written", "key": "explain"},
]
STEPS = {
    "phases": {"tools": ["phases"], "questions": QUESTIONS},
    "runs": {"tools": ["run", "random-start", "plus-plus", "restarts", "runs"]},
    "k": {"tools": ["choose-k", "silhouette"]},
    "units": {"tools": ["standardise"], "units": [{"key": "m", "x": 1, "y": 1}, {"key": "cm", "x": 1, "y": 100}]},
    "outlier": {"tools": ["outlier"]},
}


@pytest.fixture
def student(owner, classroom):
    data = {
        "kind": "separate-groups",
        "count_each": 30,
        "middles": [[2.6, 5], [7.4, 5]],
        "spread": [0.4, 0.5],
        "cut": [1, 1.4],
    }
    steps = [
        {"kind": "experiment", "key": key, "data": "d", "start": START, "goals": [], **step}
        for key, step in STEPS.items()
    ]
    definition = {"data": {"d": data}, "steps": steps}
    lesson = Lesson.objects.create(slug="tools", titles={"en": "Tools"})
    version = Version.objects.create(lesson=lesson, number=1, definition=definition)
    passages = {name: f"Text {n}." for n, name in enumerate(required_passages(msgspec.convert(definition, Exercises)))}
    Wording.objects.create(version=version, language="en", markdown=passages, rendered=render_passages(passages))
    student = Student(owner, assign_lesson(classroom=classroom, lesson=lesson))
    student.passages = passages
    yield student
    before, rebuilt = student.attempt, from_scratch(student.id)
    assert (before.summary, before.details) == (rebuilt.summary, rebuilt.details)


def reply(student, question, value):
    """By the page's own form. Gives the next page's messages and this question's verdict."""
    page = student.client.post(f"/attempts/{student.id}/steps/phases/{question}/", {"reply": value}, follow=True).text
    messages = page.partition('<header class="lesson-head">')[0].partition("<main")[2]
    return messages + page.partition(f'id="verdict-{question}"')[2].partition("</form>")[0]


def test_an_update_keeps_the_old_labels_until_the_assignment_and_neither_raises_the_error(student):
    start = student.press("phases", "reset")
    updated = student.press("phases")
    assert student.step("phases")["setting"] == {"assigned_to": START["centers"]}
    assigned = student.press("phases", "assign")
    assert start["error"] > updated["error"] > assigned["error"]
    student.move("phases", source="back", setting={"assigned_to": START["centers"]})
    student.move("phases", *START["centers"], source="back")
    assert student.attempt.details.step_work[f"phases@{start['dataset']}"].updates == 0


@pytest.mark.parametrize("source", ["run", "random-start", "plus-plus", "restarts"])
def test_a_run_ends_settled_and_keeps_its_way(student, source):
    centers = student.press("runs", source)["centers"]
    body = {"points": student.step("runs")["dataset"]["points"], "centers": centers}
    assert student.client.post("/api/v1/evaluate/", body, content_type="application/json").json()["settled"]
    assert student.step("runs")["history"][-1]["trail"]
    assert "×1" in student.client.get(f"/attempts/{student.id}/steps/runs/").text


def test_choosing_k_builds_a_falling_elbow_and_a_silhouette_that_peaks_at_two(student):
    for k in range(1, 6):
        assert len(student.move("k", *[[1, 1]] * k, source="choose-k")["centers"]) == k
    page = student.client.get(f"/attempts/{student.id}/steps/k/").context
    errors, silhouettes = list(page["elbow"].values.values()), page["silhouettes"].values
    assert errors == sorted(errors, reverse=True)
    assert max(silhouettes, key=silhouettes.get) == 2


def test_a_unit_changes_the_split_and_the_server_sets_its_scale(student):
    (x1, _), (x2, _) = student.move("units", source="unit", setting={"unit": "cm", "scale": [9, 9]})["centers"]
    assert (abs(x1 - x2) < 3, student.step("units")["setting"]["scale"]) == (True, [1, 100])
    student.move("units", source="unit", setting={"unit": "standardised"})
    scaled = student.sample("units").points * student.step("units")["setting"]["scale"]
    np.testing.assert_allclose(scaled.std(axis=0), 1)


def test_a_dragged_outlier_pulls_its_center_and_leaves_the_stored_data_alone(student):
    points = student.sample("outlier").points
    _, pulled = student.move("outlier", [2, 5], [8, 5], source="outlier", setting={"outlier": [10, 10]})["centers"]
    assert pulled == pytest.approx(np.vstack([points[30:-1], [10, 10]]).mean(axis=0))
    assert (student.sample("outlier").points == points).all()


@pytest.mark.parametrize(
    ("step", "fields"),
    [
        ("phases", {"source": "run"}),
        ("runs", {"source": "centroid"}),
        ("runs", {"setting": {"outlier": [1, 1]}}),
        ("units", {"setting": {"unit": "mile"}}),
        ("outlier", {"setting": {"outlier": [11, 1]}}),
        ("phases", {"setting": {"assigned_to": [[1, 1]]}}),
        ("k", {"centers": [[1, 1]] * 9}),
    ],
)
def test_a_step_refuses_what_it_does_not_offer(student, step, fields):
    assert student.send(student.position(step) | fields).status_code == 400


def test_the_hold_covers_every_run(student, staff):
    staff.post(f"/assignments/{student.assignment.pk}/lead/", {"hold_centroid": "on"})
    assert student.press("runs", "run")["held"]
    assert student.move("k", [1, 1], source="choose-k")["centers"] == START["centers"]


def test_no_answer_or_explanation_is_in_the_page_beforehand(student):
    page = student.client.get(f"/attempts/{student.id}/").text
    secrets = [text for name, text in student.passages.items() if name.endswith((".why", ".nudge"))]
    assert not any(secret in page for secret in [*secrets, "right-one", "data-target"])
    assert '"target": null' in page


def test_a_wrong_choice_has_its_own_explanation_and_only_the_first_answer_scores(student, staff):
    assert student.passages["phases/pick/wrong-one.why"] in reply(student, "pick", 0)
    assert "That's right" in reply(student, "pick", 1)
    assert "That's right" in reply(student, "count", "０．４")
    assert student.attempt.summary.score == 0.5
    _, _, spreads = staff.get(f"/assignments/{student.assignment.pk}/picture/").context["steps"][0]
    assert [[bar.count for bar in bars] for bars in (spreads[0].first, spreads[0].latest)] == [[1, 0], [0, 1]]


def test_a_prediction_is_judged_by_where_the_update_goes(student):
    _, target = student.press("phases")["centers"]
    assert "That is not right" in reply(student, "where", [1, 1])
    assert "That's right" in reply(student, "where", [target[0] + 0.5, target[1]])


def test_the_teacher_reads_the_first_and_the_latest_written_answer_as_text(student, staff):
    for text in ("First try", "In between", "<i>Second</i>"):
        reply(student, "explain", text)
    page = staff.get(f"/assignments/{student.assignment.pk}/picture/").text
    assert [text in page for text in ("First try", "In between", "&lt;i&gt;Second")] == [True, False, True]
    for question, value in (("pick", 0), ("count", 7), ("where", [1, 2])):
        reply(student, question, value)
    answers = staff.get(f"/attempts/{student.id}/replay/").context["answers"]
    assert [tries[-1] for _prompt, tries in answers][1:] == [("7", False), ("(1, 2)", False), ("<i>Second</i>", None)]


@pytest.mark.parametrize(
    ("question", "value"),
    [("pick", "x"), ("count", "nan"), ("count", "1/0"), ("count", "4万"), ("where", [1, 99]), ("explain", " ")],
)
def test_an_unusable_answer_is_explained_and_not_counted(student, question, value):
    body = {"step": "phases", "question": question, "reply": value}
    assert (
        student.client.post(
            f"/api/v1/attempts/{student.id}/answers/", body, content_type="application/json"
        ).status_code
        == 400
    )
    assert "note error" in reply(student, question, value)
    assert student.attempt.summary.answers == {}


def test_dashboards_cover_steps_and_questions_that_a_later_version_changed(student, classmate, staff):
    reply(student, "pick", 0)
    student.press("runs", "run")
    first = student.attempt.version
    renamed = {"kind": "number", "key": "pick", "right": 1}
    definition = first.definition | {"steps": [first.definition["steps"][0] | {"questions": [renamed]}]}
    passages = student.passages | {"phases/pick.why": "Why", "phases/pick.nudge": "Nudge"}
    later = Version.objects.create(lesson=first.lesson, number=2, definition=definition)
    Wording.objects.create(version=later, language="en", markdown=passages, rendered=render_passages(passages))
    reply(Student(classmate, student.assignment), "pick", 1)

    base = f"/assignments/{student.assignment.pk}/"
    _, _, spreads = staff.get(f"{base}picture/").context["steps"][0]
    assert [[bar.count for bar in spread.first] for spread in spreads[:2]] == [[1], [1, 0]]
    assert "(earlier version)" in staff.get(base).text
    assert 'name="open" value="runs"' in staff.post(f"{base}lead/", {"close": "runs"}, follow=True).text


@pytest.mark.parametrize("typed", ["2/5", "２／５", "⅖", "0.4倍", "0.4 個分"])
def test_a_number_may_be_a_fraction_or_carry_a_counter(student, typed):
    assert "That's right" in reply(student, "count", typed)
