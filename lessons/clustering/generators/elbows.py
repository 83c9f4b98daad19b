"""Data for choosing k: with an answer, and without one."""

from math import pi, sqrt, tau
from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta
from numpy.random import Generator as Random

from lessons.clustering import search
from lessons.clustering.generators.kind import (
    TAIL,
    Apart,
    Checked,
    GroupSize,
    GroupSpread,
    groups_around,
    is_on_plot,
    scatter_middles,
)
from lessons.clustering.kmeans import Floats, assign
from lessons.clustering.measures import bends, silhouette
from lessons.clustering.sample import MOST_K, PLOT_SIZE, Sample
from lessons.clustering.titles import gettext_noop

GOLDEN_ANGLE = pi * (3 - sqrt(5))
# An elbow needs a k on either side of it.
ElbowK = Annotated[int, Meta(ge=2, le=MOST_K - 1)]


def sweep(points: Floats, largest_k: int, random: Random) -> tuple[dict[int, float], dict[int, float]]:
    """The bend of the elbow chart and the silhouette, by k."""
    splits = {len(best): assign(points, best) for best in search.best_for_each_k(points, largest_k, 8, random)}
    errors = np.array([split.error for split in splits.values()])
    silhouettes = {k: silhouette(points, split.labels) or 0 for k, split in splits.items()}
    return dict(enumerate(bends(errors).tolist(), start=2)), silhouettes


class ClearElbow(Checked, frozen=True, tag="clear-elbow"):
    """Both the sharpest bend and the highest silhouette are at the number of groups, by a clear margin."""

    fewest: Annotated[ElbowK, Meta(title=gettext_noop("Fewest groups"))] = 4
    most: Annotated[ElbowK, Meta(title=gettext_noop("Most groups"))] = 4
    count_each: GroupSize = 20
    spread: GroupSpread = 0.5
    apart: Apart = 4.2

    title: ClassVar[str] = gettext_noop("Groups that give a clear elbow")

    @property
    def group_count(self) -> int:
        return min(self.fewest, self.most)

    def try_once(self, random: Random) -> Sample | None:
        count = int(random.integers(self.group_count, max(self.fewest, self.most), endpoint=True))
        middles = scatter_middles(count, self.apart, TAIL * self.spread, random)
        sample = groups_around(middles, self.count_each, self.spread, random)
        bend, score = sweep(sample.points, count + 1, random)
        sharp = bend.pop(count) >= 3 * max([2, *bend.values()])
        peaked = score.pop(count) >= max(score.values()) + 0.05
        return sample if sharp and peaked else None


class NoElbow(Checked, frozen=True, tag="no-elbow"):
    """One round cloud, for which no k stands out."""

    count: Annotated[int, Meta(ge=60, le=300, title=gettext_noop("Number of data points"))] = 90
    spread: Annotated[float, Meta(ge=0.5, le=1.8, title=gettext_noop("Spread"))] = 1.7

    title: ClassVar[str] = gettext_noop("One cloud that gives no elbow")

    def try_once(self, random: Random) -> Sample | None:
        # Independent draws form chance clumps. A shaken sunflower spiral has the same bell shape and none.
        turns = np.arange(self.count)
        radii = self.spread * np.sqrt(-2 * np.log(1 - 0.96 * (turns + 0.5) / self.count))
        angles = GOLDEN_ANGLE * turns + tau * random.random()
        spiral = PLOT_SIZE / 2 + radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
        points = spiral + random.uniform(-0.16, 0.16, spiral.shape) * self.spread
        if not is_on_plot(points).all():
            return None
        bend, score = sweep(points, MOST_K, random)
        featureless = max(bend.values()) < 3 and max(score.values()) < 0.42
        return Sample(points, np.zeros(self.count, dtype=np.intp)) if featureless else None
