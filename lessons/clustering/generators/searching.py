"""Data for watching k-means search: slowly, or into a dead end."""

from dataclasses import replace
from math import sqrt, tau
from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta
from numpy.random import Generator as Random

from lessons.clustering import search
from lessons.clustering.generators.kind import (
    TAIL,
    Apart,
    Checked,
    GroupCount,
    GroupSize,
    GroupSpread,
    groups_around,
    scatter_middles,
)
from lessons.clustering.kmeans import assign
from lessons.clustering.measures import keeps_apart
from lessons.clustering.sample import PLOT_SIZE, STUCK_EXCESS, Sample
from lessons.clustering.titles import gettext_noop

Fraction = Annotated[float, Meta(ge=0, le=1)]


class OverlappingGroups(Checked, frozen=True, tag="overlapping-groups"):
    """Groups in a circle that run into each other, though not so far that k-means cannot tell them apart."""

    groups: GroupCount = 3
    count_each: GroupSize = 30
    spread: GroupSpread = 1.1
    radius: Annotated[float, Meta(ge=0.5, le=4, title=gettext_noop("Distance from the middle of the plot"))] = 2.2

    title: ClassVar[str] = gettext_noop("Groups that overlap")
    knows_best_error: ClassVar[bool] = True

    @property
    def group_count(self) -> int:
        return self.groups

    def try_once(self, random: Random) -> Sample | None:
        angles = tau * (random.random() + np.arange(self.groups) / self.groups)
        middles = PLOT_SIZE / 2 + self.radius * np.column_stack([np.cos(angles), np.sin(angles)])
        sample = groups_around(middles, self.count_each, self.spread, random)
        best = assign(sample.points, search.best_of(sample.points, self.groups, 20, random))
        overlap = not keeps_apart(sample.groups, best.labels, share=1)
        recognisable = keeps_apart(sample.groups, best.labels, share=0.75)
        return replace(sample, best_error=best.error) if overlap and recognisable else None


class TrickyGroups(Checked, frozen=True, tag="tricky-groups"):
    """Clear groups, on which a given share of random starts gets stuck, and k-means++ does so half as often at most."""

    groups: GroupCount = 4
    count_each: GroupSize = 16
    spread: GroupSpread = 0.45
    apart: Apart = 3.8
    stuck: Annotated[
        tuple[Fraction, Fraction], Meta(title=gettext_noop("The share of random starts that get stuck lies between"))
    ] = (0.25, 0.65)

    title: ClassVar[str] = gettext_noop("Groups on which random starts often get stuck")
    knows_best_error: ClassVar[bool] = True
    TRIAL_RUNS: ClassVar = (100, 130, 170)  # each lot is run only if those before it leave doubt

    @property
    def group_count(self) -> int:
        return self.groups

    def try_once(self, random: Random) -> Sample | None:
        middles = scatter_middles(self.groups, self.apart, TAIL * self.spread, random)
        sample = groups_around(middles, self.count_each, self.spread, random)
        points, k = sample.points, self.groups
        careful, lucky = search.settle(points, search.plus_plus_starts(points, k, 30, random)).errors, np.empty(0)
        for runs in self.TRIAL_RUNS:
            # Much quicker than `search.random_starts`, which must keep its draws for stored analyses' seeds.
            rows = random.random((runs, len(points))).argpartition(k)[:, :k]
            lucky = np.append(lucky, search.settle(points, points[rows]).errors)
            best = float(min(lucky.min(), careful.min()))
            share, careful_share = (np.mean(errors >= best * (1 + STUCK_EXCESS)) for errors in (lucky, careful))
            # The share is only an estimate, so it has to clear each bound by four standard errors.
            doubt = 4 * sqrt(share * (1 - share) / len(lucky))
            if self.stuck[0] + doubt <= share <= self.stuck[1] - doubt:
                return replace(sample, best_error=best) if careful_share <= share / 2 else None
        return None
