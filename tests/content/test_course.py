"""The built-in lessons, taken through the real engine."""

from datetime import timedelta
from random import Random
from unittest.mock import patch

import numpy as np
import pytest
from django.conf import settings
from django.utils import timezone
from msgspec.structs import replace

from lessons.attempts.models import Attempt
from lessons.attempts.starting import start_or_resume
from lessons.authoring.checking import find_problems
from lessons.classes.managing import assign_lesson
from lessons.content.lesson_files import from_files, read_folder
from lessons.content.models import Lesson
from lessons.content.seeds import load_lesson, load_seeds
from lessons.demo.classroom import create_demo
from lessons.demo.habits import CAREFUL, careful, take_lesson
from lessons.demo.learners import Learner
from lessons.exercises.moves import Source
from lessons.exercises.pursuits import work_through
from lessons.exercises.questions import Choice
from tests.cast import Student, client_for, enrol, make_user

SLUGS = ["centroid", "iteration", "starts", "choosing-k", "limits"]
SEEDS = range(30)


def edition_of(slug):
    return from_files(read_folder(settings.SEEDS_DIR / slug), folder_name=slug)[1]


def learners_of(slug, classroom, seeds):
    """One student, who begins afresh on each seed."""
    load_lesson(settings.SEEDS_DIR / slug)
    assignment = assign_lesson(classroom=classroom, lesson=Lesson.objects.get(slug=slug))
    member = enrol(classroom, make_user(slug))
    for seed in seeds:
        assignment.seed, assignment.shared_data = seed, True
        attempt = start_or_resume(assignment=assignment, member=member)
        yield Learner(attempt, np.random.default_rng(seed), timezone.now() - timedelta(hours=1))
        Attempt.objects.filter(pk=attempt.pk).delete()


def unmet(learner):
    return [goal.key for goal in learner.step.goals if not learner.has_met(goal)]


@pytest.mark.parametrize("slug", SLUGS)
def test_a_built_in_lesson_is_fit_to_publish_and_whole_in_both_languages(slug):
    edition = edition_of(slug)
    assert find_problems(edition) == []
    assert set(edition.prose["en"]) == set(edition.prose["ja"])


def test_the_course_asks_every_kind_of_question_and_moves_the_right_option_about():
    questions = [q for slug in SLUGS for step in edition_of(slug).exercises.steps for q in step.questions]
    assert {question.kind for question in questions} == {"choice", "number", "prediction", "written"}
    places = [q.options.index(q.right) for q in questions if isinstance(q, Choice)]
    assert max(map(places.count, places)) < len(places) / 2


def test_every_goal_of_the_first_lesson_can_be_met(classroom):
    for learner in learners_of("centroid", classroom, SEEDS):
        for step in learner.attempt.exercises.steps:
            learner.open(step)
            if step.has_one_answer:
                learner.drag(learner.sample.centroid, miss=0.02)
            careful(learner)
            learner.send()
            assert unmet(learner) == [], (learner.attempt.seed, step.key)


@pytest.mark.parametrize("slug", SLUGS[1:])
def test_every_goal_of_a_later_lesson_can_be_met(classroom, slug):
    for learner in learners_of(slug, classroom, SEEDS):
        for step in learner.attempt.exercises.steps:
            learner.open(step)
            work_through(learner, step.goals)
            assert unmet(learner) == [], (learner.attempt.seed, step.key)
        assert learner.attempt.summary.score == 1


@pytest.mark.parametrize("slug", SLUGS)
def test_doing_nothing_meets_no_goal(classroom, slug):
    for learner in learners_of(slug, classroom, SEEDS[:6]):
        for step in learner.attempt.exercises.steps:
            learner.open(step)
            for source in (Source.CLEAR, Source.RESET, Source.ASSIGN, Source.NEW_DATA):
                if step.offers(source):
                    learner.press(source)
        assert learner.attempt.summary.goals == {}


@pytest.fixture
def opened(classroom):
    """Opens a step, given as "lesson/step"."""

    def open_step(name):
        slug, key = name.split("/")
        learner = next(learners_of(slug, classroom, [0]))
        learner.open(learner.attempt.exercises.step(key))
        return learner

    return open_step


def test_pressing_on_after_it_has_settled_does_not_make_a_start_slow(opened):
    learner = opened("iteration/pace")
    learner.drag_all(learner.sample.group_means)
    learner.iterate()
    learner.press(times=6)
    assert unmet(learner) == ["slow", "idle"]


def test_bad_luck_is_not_getting_stuck_on_purpose(opened):
    learner = opened("starts/stuck")
    learner.drag((1, 1))
    for _ in range(12):
        learner.press(Source.RANDOM_START)
        learner.press(Source.RUN)
    assert unmet(learner) == ["trapped", "escaped"]


@pytest.mark.parametrize("key", ["elbow", "silhouette"])
def test_passing_the_right_k_on_the_way_is_not_choosing_it(opened, key):
    learner = opened(f"choosing-k/{key}")
    groups = len(learner.sample.group_means)
    learner.choose_k(*range(1, 9), groups - 1, groups + 1)
    assert "chose" in unmet(learner)
    learner.choose_k(groups)
    assert "chose" not in unmet(learner)


def test_an_outlier_that_stays_near_meets_no_goal(opened):
    learner = opened("limits/outlier")
    learner.drag_outlier((5.5, 3))
    learner.press(Source.RUN)
    assert unmet(learner) == ["pulled", "captured", "returned"]


def repeat_a_good_start(learner, times):
    for _ in range(times):
        learner.drag_all(learner.sample.group_means, miss=0.2)
        learner.settle()


HISTORIES = {
    "steers-by-hand": ("iteration/phases", 9, lambda learner, n: [learner.drag((i, 5)) for i in range(n)]),
    "repeats-settled-run": ("starts/stuck", 3, lambda learner, n: [learner.settle() for _ in range(n)]),
    "only-good-starts": ("starts/stuck", 3, repeat_a_good_start),
    "chases-least-error": ("choosing-k/elbow", 2, lambda learner, n: learner.choose_k(*range(1, 8), *[8] * n)),
    "keeps-outlier-near": ("limits/outlier", 3, lambda learner, n: [learner.drag_outlier((5, i)) for i in range(n)]),
}


@pytest.mark.parametrize("short_by", [0, 1])
@pytest.mark.parametrize("rule", HISTORIES)
def test_a_diagnosis_is_made_on_its_history_and_not_on_one_move_fewer(opened, rule, short_by):
    name, enough, history = HISTORIES[rule]
    learner = opened(name)
    history(learner, enough - short_by)
    learner.send()
    assert (f"{learner.step.key}/{rule}" in learner.attempt.summary.findings) == (not short_by)


def test_the_demo_class_has_taken_every_lesson_and_answered_its_questions(db):
    load_seeds(settings.SEEDS_DIR)
    with patch("lessons.classes.models.assignment.secrets", randbits=Random(0).getrandbits):
        create_demo(students=5)
    for slug in SLUGS:
        attempts = Attempt.objects.filter(assignment__lesson__slug=slug)
        assert len({attempt.summary.score for attempt in attempts}) > 2
        assert any(attempt.summary.answers for attempt in attempts)
        assert any(attempt.summary.findings for attempt in attempts)


def test_a_run_that_ends_with_an_empty_cluster_is_stuck_too(student, classroom, settings):
    load_lesson(settings.SEEDS_DIR / "starts")
    student = Student(student.user, assign_lesson(classroom=classroom, lesson=Lesson.objects.get(slug="starts")))
    first, second, third, _fourth = student.sample("stuck").group_means
    student.move("stuck", first, second, third, third)
    with patch("lessons.exercises.acting.run", return_value=[[first, second, third, third]]):
        student.press("stuck", "run")
    assert student.met("stuck") == {"trapped"}


def test_a_finished_lesson_says_so_on_its_page_and_at_home(classroom):
    attempt = next(learners_of("limits", classroom, [0])).attempt
    client = client_for(attempt.member.user)

    def pages_that_say_so():
        lesson, home = client.get(attempt.get_absolute_url()).text, client.get("/").text
        return "You have finished this lesson" in lesson, ">Finished<" in home

    assert pages_that_say_so() == (False, False)
    take_lesson(attempt, CAREFUL, np.random.default_rng(0), timezone.now() - timedelta(hours=1))
    assert pages_that_say_so() == (True, True)


def test_a_question_that_counts_must_be_answered_to_finish():
    exercises = edition_of("centroid").exercises
    step = exercises.steps[0]
    scored = replace(exercises, steps=(replace(step, questions=(replace(step.questions[0], worth=1),)),))
    assert not scored.is_finished(step.goals, [])
    assert scored.is_finished(step.goals, ["one-group/least"])
