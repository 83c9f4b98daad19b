"""Clustering a whole table: any number of columns, in any units."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from lessons.clustering import search
from lessons.clustering.kmeans import Floats, Labels, assign
from lessons.clustering.measures import silhouette

MOST_LAB_K, MOST_ROWS, MOST_COLUMNS, MOST_RESTARTS = 20, 20_000, 300, 1000
# Rows × k × (columns + 2) × restarts, for one request.
MOST_WORK = 250_000_000
# Small tables need many restarts to reach their best split reliably, and can afford them.
USUAL_WORK, USUAL_RESTARTS = 4_000_000, (10, 300)
SILHOUETTE_ROWS = 3000

Start = Literal["plus-plus", "random", "hand"]


class TooFewPoints(Exception):
    """k is above the number of distinct points, which is the argument."""


@dataclass(frozen=True)
class Plan:
    k: int
    start: Start = "plus-plus"
    restarts: int | None = None
    seed: int = 0
    standardise: bool = False
    centers: Floats | None = None  # for a start by hand, in the table's units

    def restarts_for(self, points: Floats) -> int:
        if self.start == "hand":
            return 1
        each, (fewest, most) = self._work_each(points), USUAL_RESTARTS
        return self.restarts or max(1, min(max(USUAL_WORK // each, fewest), most, MOST_WORK // each))

    def work(self, points: Floats) -> int:
        return self._work_each(points) * self.restarts_for(points)

    def _work_each(self, points: Floats) -> int:
        return max(1, points.size + 2 * len(points)) * self.k


@dataclass(frozen=True)
class Clustering:
    trajectory: Floats  # (updates + 1, k, d): the start, then the centers after each update, in the table's units
    labels: Labels
    error: float  # in the units clustered


def spreads(points: Floats, standardise: bool) -> Floats:
    """What each column is divided by. One that never varies is left alone."""
    if not standardise:
        return np.ones(points.shape[1])
    span = np.ptp(points, axis=0)
    # Taken over the range first, so that the squares of very small or large values stay representable.
    # In place, as `std` would copy a huge table once more.
    shares = points - points[0]
    shares /= np.where(span > 0, span, 1)
    shares -= shares.mean(axis=0)
    return np.asarray(np.where(span > 0, np.sqrt(np.square(shares, out=shares).mean(axis=0)) * span, 1.0))


def cluster(points: Floats, plan: Plan) -> Clustering:
    _check_distinct(points, plan.k)
    spread = spreads(points, plan.standardise)
    measured = points / spread if plan.standardise else points
    random, runs = np.random.default_rng(plan.seed), plan.restarts_for(points)
    if plan.centers is not None:
        starts = (plan.centers / spread)[None]
    elif plan.start == "plus-plus":
        starts = search.plus_plus_starts(measured, plan.k, runs, random)
    else:
        starts = search.random_starts(measured, plan.k, runs, random)
    trajectory = np.array(search.trajectory_from(measured, search.best_start(measured, starts)))
    partition = assign(measured, trajectory[-1])
    return Clustering(trajectory * spread, partition.labels, partition.error)


def score(points: Floats, plan: Plan) -> tuple[float, float | None]:
    """The error and the silhouette for one k. A long table's silhouette is that of a random sample."""
    found = cluster(points, plan)
    sample = np.random.default_rng(plan.seed).permutation(len(points))[:SILHOUETTE_ROWS]
    return found.error, silhouette(points[sample] / spreads(points, plan.standardise), found.labels[sample])


def count_distinct(points: Floats, enough: int) -> int:
    """Stops counting at `enough`."""
    seen = set()
    for row in points:
        seen.add(tuple(row.tolist()))
        if len(seen) >= enough:
            break
    return len(seen)


def _check_distinct(points: Floats, k: int) -> None:
    if (distinct := count_distinct(points, k)) < k:
        raise TooFewPoints(distinct)
