"""A lesson's data, and the facts about it that goals are judged on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lessons.clustering.kmeans import Floats, Labels, assign, squared_distances, update

Pair = tuple[float, float]
# Two coordinates on a plot, three for a colour, and one for each pixel of a drawing.
Point = tuple[float, ...]

# Every coordinate of a lesson's data runs from 0 to this.
PLOT_SIZE = 10.0
# The plot has this many colours and shapes.
MOST_K = 8
# A run is stuck if it ends at least this much above the best error, and as good as the best within this much.
STUCK_EXCESS, BEST_EXCESS = 0.2, 0.02


def as_points(array: Floats) -> list[Point]:
    return list(map(tuple, array.tolist()))


@dataclass(frozen=True)
class Sample:
    points: Floats
    groups: Labels  # the distribution that each point was drawn from
    best_error: float | None = None  # the least found with one center a group, where the generator looked for it

    @cached_property
    def centroid(self) -> Point:
        return tuple(self.points.mean(axis=0).tolist())

    @cached_property
    def minimum(self) -> float:
        """The least error that one center can have."""
        return self.error([self.centroid])

    @cached_property
    def group_means(self) -> list[Point]:
        return as_points(update(self.points, self.groups, np.zeros((self.groups.max() + 1, self.points.shape[1]))))

    def misplaced(self, labels: Labels) -> int:
        """How many points are in a cluster that another group leads."""
        return len(labels) - sum(int(np.bincount(self.groups[labels == label]).max()) for label in np.unique(labels))

    def error(self, centers: Sequence[Point]) -> float:
        return assign(self.points, np.array(centers)).error

    def is_stuck(self, error: float) -> bool:
        return self.best_error is not None and error >= self.best_error * (1 + STUCK_EXCESS)

    def is_best(self, error: float) -> bool:
        return self.best_error is not None and error <= self.best_error * (1 + BEST_EXCESS)

    def distance_to_nearest(self, place: Point) -> float:
        return float(np.sqrt(squared_distances(self.points, np.array([place])).min()))
