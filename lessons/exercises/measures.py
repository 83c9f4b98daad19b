"""Figures that differ from student to student, which a question can ask for."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from lessons.clustering.kmeans import Floats, Labels, assign
from lessons.clustering.sample import BEST_EXCESS, MOST_K, Point, Sample
from lessons.exercises.goals.choosing import ChoseBestSilhouette
from lessons.exercises.moves import Setting, Source
from lessons.exercises.needs import Need, a_press, a_way_to_settle, an_elbow, any_tool, one_center, several_groups
from lessons.exercises.progress import StepWork
from lessons.exercises.tools import Tool


@dataclass(frozen=True)
class OwnWork:
    """One student's data in a step, and what they have done on it."""

    sample: Sample
    start: list[Point]
    setting: Setting  # the one that the step opens in
    work: StepWork
    names: Collection[Sequence[str]] = ()  # of the points, in each language

    @property
    def measured(self) -> Floats:
        return (self.work.setting or self.setting).measured(self.sample.points)

    @property
    def labels(self) -> Labels:
        """As the student left it."""
        return assign(self.measured, (self.work.setting or self.setting).measured(self.work.centers)).labels


class Measure(TextChoices):
    MEAN_SQUARE = "mean-square", _("The least error, divided by the number of data points")
    NEAREST = "nearest", _("The distance from the centroid to the nearest data point")
    CHANGED = "changed", _("How many data points changed cluster in the last round")
    UPDATE_SAVING = "update-saving", _("How much the last update lowered the error")
    UPDATES = "updates", _("How many updates it took to settle")
    WORST_TO_BEST = "worst-to-best", _("The largest error of a run, divided by the smallest")
    BEST_RANDOM_RUNS = "best-random-runs", _("How many random starts ended at the smallest error")
    BEST_PLUS_PLUS_RUNS = "best-plus-plus-runs", _("How many k-means++ starts ended at the smallest error")
    SMALLEST_CLUSTER = "smallest-cluster", _("How many data points the smallest cluster has, after a run")
    STRANGERS = "strangers", _("How many data points are in a cluster that another group leads, after a run")
    ELBOW = "elbow", _("The k at the elbow")
    PEAK = "peak", _("The k with the highest silhouette")
    PEAK_SILHOUETTE = "peak-silhouette", _("The highest silhouette")


class Rule(NamedTuple):
    # The right values, the best first. There are none until the student has done what it takes to find one.
    values: Callable[[OwnWork], list[float]]
    needs: tuple[Need, ...]


def _once_revealed(value: Callable[[Sample], float]) -> Rule:
    return Rule(lambda own: [value(own.sample)] if own.work.revealed else [], (one_center, a_press))


def _after_a_run(value: Callable[[OwnWork], float], *needs: Need) -> Rule:
    return Rule(lambda own: [value(own)] if own.work.revealed else [], (a_way_to_settle, *needs))


def _worst_to_best(own: OwnWork) -> list[float]:
    errors = [run.error for run in own.work.runs]
    return [max(errors) / min(errors)] if len(errors) > 1 and min(errors) else []


def _best_runs(source: Source) -> Rule:
    def values(own: OwnWork) -> list[float]:
        least = min((run.error for run in own.work.runs), default=0)
        errors = [run.error for run in own.work.runs if run.source == source]
        return [sum(error <= least * (1 + BEST_EXCESS) for error in errors)] if errors else []

    return Rule(values, (any_tool(Tool(source)), any_tool(Tool.RUNS)))


def _peaks(own: OwnWork) -> list[tuple[float, int]]:
    """The highest silhouettes, with their k."""
    scores = sorted(((run.silhouette, run.k) for run in own.work.by_k if run.silhouette is not None), reverse=True)
    if len(scores) < MOST_K - 1:
        return []
    return [(score, k) for score, k in scores if score >= scores[0][0] - ChoseBestSilhouette.AS_GOOD]


RULES = {
    Measure.MEAN_SQUARE: _once_revealed(lambda sample: sample.minimum / len(sample.points)),
    Measure.NEAREST: _once_revealed(lambda sample: sample.distance_to_nearest(sample.centroid)),
    Measure.CHANGED: Rule(lambda own: [last.changed] if (last := own.work.round) else [], (a_press,)),
    Measure.UPDATE_SAVING: Rule(
        lambda own: [last.before - last.updated] if (last := own.work.round) else [], (any_tool(Tool.PHASES),)
    ),
    Measure.UPDATES: Rule(lambda own: [own.work.updates_to_rest] if own.work.updates_to_rest else [], (a_press,)),
    Measure.WORST_TO_BEST: Rule(_worst_to_best, (a_way_to_settle, any_tool(Tool.RUNS))),
    Measure.BEST_RANDOM_RUNS: _best_runs(Source.RANDOM_START),
    Measure.BEST_PLUS_PLUS_RUNS: _best_runs(Source.PLUS_PLUS),
    Measure.SMALLEST_CLUSTER: _after_a_run(
        lambda own: np.bincount(own.labels, minlength=len(own.work.centers)).min().item()
    ),
    Measure.STRANGERS: _after_a_run(lambda own: own.sample.misplaced(own.labels), several_groups),
    Measure.ELBOW: Rule(lambda own: [len(own.sample.group_means)], (an_elbow, any_tool(Tool.CHOOSE_K))),
    Measure.PEAK: Rule(
        lambda own: [k for _score, k in _peaks(own)], (any_tool(Tool.SILHOUETTE), any_tool(Tool.CHOOSE_K))
    ),
    Measure.PEAK_SILHOUETTE: Rule(
        lambda own: [score for score, _k in _peaks(own)[:1]], (any_tool(Tool.SILHOUETTE), any_tool(Tool.CHOOSE_K))
    ),
}
