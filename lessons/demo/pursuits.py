"""How a simulated student goes about each kind of goal: by what its task suggests, and by what the plot shows."""

from collections.abc import Iterable
from math import dist

import numpy as np

from lessons.clustering.sample import MOST_K, Point
from lessons.demo.learners import Learner
from lessons.exercises.goals import Goal, buttons, choosing, iterating, misleading, placing
from lessons.exercises.moves import Source
from lessons.exercises.tools import Tool

MOST_TRIES = 16
CORNERS = [(0.1, 0.1), (0.1, 9.9), (9.9, 0.1), (9.9, 9.9)]


def work_through(learner: Learner, goals: Iterable[Goal]) -> None:
    for goal in goals:
        for _ in range(MOST_TRIES):
            if learner.has_met(goal):
                break
            _try(goal, learner)
            learner.send()


def blunder(learner: Learner) -> None:
    """Make the mistake that the step's tools invite."""
    tools = learner.step.tools
    if Tool.CHOOSE_K in tools:
        learner.choose_k(*range(1, MOST_K + 1), MOST_K)
    elif Tool.RUN in tools:
        for _ in range(3):
            learner.settle()
    else:
        for miss in (0.9, 0.6, 0.3):
            learner.drag_all(learner.sample.group_means, miss=miss)


def _try(goal: Goal, learner: Learner) -> None:
    match goal:
        case buttons.SteppedBack():
            learner.step_back()
        case buttons.Button():
            learner.press(goal.source, times=goal.times)
        case iterating.SawBothEnds():
            learner.press(Source.RANDOM_START, times=2)
        case placing.Pressed() | iterating.Reassigned():
            learner.iterate(rounds=1)
        case placing.InsideBox():
            learner.drag((sum(goal.x) / 2, sum(goal.y) / 2), miss=0.2)
        case iterating.LeftEmpty():
            x, y = max(CORNERS, key=learner.sample.distance_to_nearest)
            learner.drag_all([(x, y), ((x + 5) / 2, (y + 5) / 2)])
            learner.iterate(rounds=1)
        case _:
            _try_a_start(goal, learner)
            _try_a_k(goal, learner)
            _try_to_mislead(goal, learner)


def _try_a_start(goal: Goal, learner: Learner) -> None:
    means = learner.sample.group_means
    shuffled = [means[index] for index in learner.random.permutation(len(means))]
    match goal:
        case placing.Settled():
            pass
        case iterating.SettledAgain():
            learner.drag(learner.sample.centroid, miss=1)
        case iterating.SettledQuickly() | iterating.ReachedBest():
            learner.drag_all(shuffled, miss=0.25)
        case iterating.SettledSlowly():
            learner.drag_all(shuffled[:1] * len(learner.centers), miss=0.6)
        case iterating.GotStuck():
            learner.drag_all([shuffled[0], *shuffled[:-1]], miss=0.3)
        case _:
            return
    learner.settle()


def _try_a_k(goal: Goal, learner: Learner) -> None:
    match goal:
        case choosing.TriedK():
            tried = {run.k for run in learner.attempt.work(learner.step, learner.dataset).runs}
            learner.choose_k(*(k for k in range(goal.first, goal.last + 1) if k not in tried))
        case choosing.ChoseElbow():
            learner.choose_k(len(learner.sample.group_means))
        case choosing.ChoseBestSilhouette():
            chart = learner.attempt.work(learner.step, learner.dataset).by_k
            learner.choose_k(max(chart, key=lambda run: run.silhouette or 0).k)
        case choosing.SawSilhouetteFall():
            learner.choose_k(len(learner.centers) % MOST_K + 1)


def _try_to_mislead(goal: Goal, learner: Learner) -> None:
    means = learner.sample.group_means
    match goal:
        case misleading.TriedUnit():
            learner.choose_unit(goal.unit)
        case misleading.OutlierPulled():
            learner.drag_outlier(_near(max(CORNERS, key=lambda corner: dist(corner, means[0])), learner))
        case misleading.OutlierAlone():
            learner.press(Source.PLUS_PLUS)
        case misleading.OutlierReturned():
            learner.drag_outlier(_near(means[-1], learner))
            learner.press(Source.PLUS_PLUS)
        case misleading.KeptApart():
            pair = [goal.one - 1, goal.other - 1]
            others = [mean for group, mean in enumerate(means) if group not in pair]
            learner.drag_all([means[group] for group in pair] + others, miss=0.08)


def _near(place: Point, learner: Learner) -> Point:
    x, y = np.clip(learner.random.normal(place, 0.3), 0.5, 9.5).tolist()
    return x, y
