"""Running k-means to the end, from one start or many. `starts` is (runs, k, d)."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.random import Generator as Random

from lessons.clustering.kmeans import Floats, Labels, first_least, nearest, rounding_of, squared_distances, update
from lessons.clustering.wide import GIANT, LONG, WIDE, Cloud, LongCloud

MAX_UPDATES = 300
# Runs go together in batches of about this many distances, which bounds the memory and suits the cache.
BATCH_DISTANCES = 60_000
LONG_BATCH_DISTANCES = 400_000  # these are in single precision, and are read fewer times


@dataclass(frozen=True)
class Outcomes:
    centers: Floats  # (runs, k, d)
    errors: Floats  # (runs,)
    updates: Labels  # (runs,), counting those that moved something

    @property
    def best(self) -> Floats:
        centers: Floats = self.centers[first_least(self.errors)]
        return centers


class _Columns:
    """The arithmetic of a single update, in the form that `wide.Cloud` has, so a lesson's run ends where steps do."""

    def __init__(self, points: Floats) -> None:
        self.points = np.asfortranarray(points)  # it goes column by column

    def updated(self, centers: Floats) -> Floats:
        return update(self.points, nearest(self.points, centers)[0], centers)


def trajectory_from(points: Floats, start: Floats) -> list[Floats]:
    """The start, and the centers after each update that moved them."""
    cloud = Cloud(points) if points.shape[1] >= WIDE or len(points) >= LONG else _Columns(points)
    centers = start[None].astype(np.float64)
    return [start, *(centers[0].copy() for _ in _keep_updating(cloud, centers, rounding_of(points)))]


def settle(points: Floats, starts: Floats) -> Outcomes:
    """Errors serve to rank the runs. `kmeans.assign` gives their last digits."""
    is_long = len(points) >= LONG and points.size <= GIANT
    cloud, rounding = (LongCloud if is_long else Cloud)(points), rounding_of(points)
    centers, errors, updates = starts.astype(np.float64), np.empty(len(starts)), np.zeros(len(starts), dtype=np.intp)
    most = LONG_BATCH_DISTANCES if is_long else BATCH_DISTANCES
    for batch in _batches(len(starts), starts.shape[1] * len(points), most):
        for moved in _keep_updating(cloud, centers[batch], rounding):
            updates[batch][moved] += 1
        errors[batch] = cloud.squared_distances(centers[batch]).min(axis=1).sum(axis=1)
    return Outcomes(centers, errors, updates)


def best_start(points: Floats, starts: Floats) -> Floats:
    """The first of the starts that end with the least error."""
    start: Floats = starts[first_least(settle(points, starts).errors) if len(starts) > 1 else 0]
    return start


def random_starts(points: Floats, k: int, runs: int, random: Random) -> Floats:
    """Each start is k different rows of the data, as long as it has that many."""
    rows: Labels = np.array([random.choice(len(points), k, replace=k > len(points)) for _ in range(runs)])
    return points[rows]


def plus_plus_starts(points: Floats, k: int, runs: int, random: Random) -> Floats:
    """Greedy k-means++: draw a few points, favouring those far from every center so far, and keep the most useful."""
    cloud, candidates = Cloud(points), 2 + int(np.log(k))
    starts = points[random.integers(len(points), size=(runs, k))]
    for batch in _batches(runs, candidates * len(points), BATCH_DISTANCES):
        chosen = starts[batch]
        each = np.arange(len(chosen))
        least = cloud.squared_distances(chosen[:, 0])
        for index in range(1, k):
            drawn = points[_draw_by_weight(least, candidates, random)]
            remaining = np.minimum(cloud.squared_distances(drawn), least[:, None])
            best = first_least(remaining.sum(axis=2))
            chosen[:, index], least = drawn[each, best], remaining[each, best]
    return starts


def best_of(points: Floats, k: int, runs: int, random: Random) -> Floats:
    """The centers with the least error, after some runs from k-means++ starts."""
    return settle(points, plus_plus_starts(points, k, runs, random)).best


def best_for_each_k(points: Floats, largest_k: int, runs: int, random: Random) -> list[Floats]:
    """`best_of` for k from 1 up, in one search. The centers that a smaller k lacks wait out of every point's reach."""
    is_used = np.tri(largest_k, dtype=bool)[:, None, :, None]
    out_of_reach = points.max(axis=0) + 2 * np.ptp(points)
    starts = np.where(is_used, plus_plus_starts(points, largest_k, runs, random), out_of_reach)
    ends = settle(points, starts.reshape(largest_k * runs, largest_k, -1))
    best = first_least(ends.errors.reshape(largest_k, runs))
    return [ends.centers[index * runs + run, : index + 1] for index, run in enumerate(best)]


def best_known(points: Floats, k: int) -> tuple[Floats, float]:
    """The best centers that a thorough search finds, and their error. Every process finds the same."""
    return _best_known(points.astype(np.float64).tobytes(), points.shape[1], k)


@lru_cache(maxsize=256)
def _best_known(packed: bytes, width: int, k: int) -> tuple[Floats, float]:
    points = np.frombuffer(packed).reshape(-1, width)
    centers = best_of(points, k, 50, np.random.default_rng(0))
    return centers, float(squared_distances(points, centers).min(axis=0).sum())


def _keep_updating(cloud: Cloud | _Columns, centers: Floats, rounding: Floats) -> Iterator[Labels]:
    """Update each run's centers in place until they rest. After each round, yield the runs that moved."""
    moving = np.arange(len(centers))
    for _ in range(MAX_UPDATES):
        before = centers[moving]
        after = cloud.updated(before)
        moved = (np.abs(after - before) > rounding).any(axis=(1, 2))
        moving = moving[moved]
        if not len(moving):
            return
        centers[moving] = after[moved]
        yield moving


def _batches(runs: int, distances_each: int, most: int) -> Iterator[slice]:
    size = max(1, most // distances_each)
    return (slice(first, first + size) for first in range(0, runs, size))


def _draw_by_weight(weights: Floats, count: int, random: Random) -> Labels:
    """`count` indexes for each row of weights. A row of zeros gives index 0."""
    totals = weights.cumsum(axis=1)
    targets = random.random((len(weights), count)) * totals[:, -1:]
    indexes: Labels = (totals[:, None] >= targets[..., None]).argmax(axis=2)
    return indexes
