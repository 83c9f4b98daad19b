"""A task done as written always ticks, and clicking alone does not earn a lesson."""

from datetime import timedelta

import numpy as np
import pytest
from django.conf import settings
from django.utils import timezone

from lessons.attempts.starting import start_or_resume
from lessons.classes.assigning import assign_lesson
from lessons.content.models import Lesson
from lessons.content.seeds import load_lesson
from lessons.demo.learners import Learner
from lessons.exercises.folding import present_faults
from lessons.exercises.goals.kind import GoalKind
from lessons.exercises.measures import OwnWork
from lessons.exercises.moves import Source
from lessons.exercises.progress import Moment, Summary
from lessons.exercises.questions import Written
from lessons.exercises.rehearsal import Rehearsal
from lessons.exercises.scoring import score
from tests.course import AS_WRITTEN, SLUGS, edition_of

STEPS = {
    step.key: (step, exercises)
    for slug in SLUGS
    for exercises in [edition_of(slug).exercises]
    for step in exercises.experiments
}


def do(hand, goal):
    AS_WRITTEN[hand.step.id_of(goal)](hand, goal)
    hand.send()


@pytest.mark.parametrize("key", STEPS)
@pytest.mark.thorough
def test_on_200_seeds_each_task_ticks_with_no_hint_and_each_question_can_then_be_answered(key):
    step, exercises = STEPS[key]
    for seed in range(0, 20_000, 100):
        hand = Rehearsal(step, exercises.data[step.data], seed)
        for task in step.tasks:
            if isinstance(task, GoalKind):
                do(hand, task)
                assert hand.has_met(task), (seed, task.key)
                assert present_faults(hand.summary, step, float("inf")) == [], (seed, task.key)
            else:
                assert task.is_ready(OwnWork(hand.sample, hand.start, hand.setting, hand.work)), (seed, task.key)


@pytest.mark.parametrize("slug", SLUGS)
def test_each_task_ticks_on_new_data_too(slug, classroom, owner):
    load_lesson(settings.SEEDS_DIR / slug)
    assignment = assign_lesson(classroom=classroom, lesson=Lesson.objects.get(slug=slug))
    assignment.seed, assignment.shared_data = 1, True
    attempt = start_or_resume(assignment=assignment, member=owner.memberships.get())
    hand = Learner(attempt, np.random.default_rng(0), timezone.now() - timedelta(hours=2))
    for step in attempt.exercises.experiments:
        for goal in step.goals if step.offers(Source.NEW_DATA) else ():
            hand.open(step)
            hand.press(Source.NEW_DATA)
            hand.open(step)
            do(hand, goal)
            assert hand.has_met(goal), step.id_of(goal)


@pytest.mark.parametrize("slug", SLUGS)
def test_goals_alone_earn_at_most_40_percent_and_do_not_finish_a_lesson(slug):
    exercises = edition_of(slug).exercises
    goals = {step.id_of(goal) for step in exercises.steps for goal in step.goals}
    assert score(exercises, Summary(goals=dict.fromkeys(goals, Moment(0, 0)))) <= 0.4
    assert not exercises.is_finished(goals, [])
    questions = [question for step in exercises.steps for question in step.questions]
    assert all(bool(question.worth) != isinstance(question, Written) for question in questions)


@pytest.mark.parametrize("slug", SLUGS)
def test_no_task_asks_a_question_that_has_nowhere_to_be_answered(slug):
    for passages in edition_of(slug).prose.values():
        assert [name for name, text in passages.items() if name.endswith(".task") and {*text} & {*"?？"}] == []
