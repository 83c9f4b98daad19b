"""What all generators share."""

from collections.abc import Callable
from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta, Struct
from numpy.random import Generator as Random
from numpy.typing import NDArray

from lessons.clustering.kmeans import Floats
from lessons.clustering.sample import MOST_K, PLOT_SIZE, Sample
from lessons.clustering.titles import gettext_noop

Coordinate = Annotated[float, Meta(ge=0, le=PLOT_SIZE)]
Length = Annotated[float, Meta(gt=0, le=PLOT_SIZE)]
Place = tuple[Coordinate, Coordinate]
Range = tuple[Coordinate, Coordinate]
Count = Annotated[int, Meta(ge=2, le=500, title=gettext_noop("Number of data points"))]
CountEach = Annotated[int, Meta(ge=2, le=500, title=gettext_noop("Data points in each group"))]
GroupCount = Annotated[int, Meta(ge=2, le=MOST_K, title=gettext_noop("Number of groups"))]
GroupSize = Annotated[int, Meta(ge=5, le=60, title=gettext_noop("Data points in each group"))]
GroupSpread = Annotated[float, Meta(ge=0.05, le=2, title=gettext_noop("Spread of each group"))]
Apart = Annotated[Length, Meta(title=gettext_noop("Least distance between the groups' middles"))]

EDGE = 0.3  # data keeps this far inside the plot
TAIL = 2.5  # and within this many spreads of its group's middle
MAX_ROUNDS = 200
MAX_DRAWS = 40


class CannotGenerate(ValueError):
    """The parameters leave too little room for the points, or for what they are meant to show."""


class DataKind(Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind"):
    title: ClassVar[str]
    knows_best_error: ClassVar[bool] = False

    @property
    def group_count(self) -> int:
        return 1

    def draw(self, random: Random) -> Sample:
        raise NotImplementedError


class Checked(DataKind, frozen=True):
    """Data that must show something, and is drawn again until it does, so that every student gets a fair set."""

    def draw(self, random: Random) -> Sample:
        for _ in range(MAX_DRAWS):
            if sample := self.try_once(random):
                return sample
        raise CannotGenerate

    def try_once(self, random: Random) -> Sample | None:
        raise NotImplementedError


def draw_until(count: int, draw: Callable[[], Floats], fits: Callable[[Floats], NDArray[np.bool_]]) -> Floats:
    """Draw again whatever does not fit. Clipping instead would pile points up on the edge."""
    kept = np.empty((0, 2))
    for _ in range(MAX_ROUNDS):
        drawn = draw()
        kept = np.vstack([kept, drawn[fits(drawn).all(axis=1)]])
        if len(kept) >= count:
            return kept[:count]
    raise CannotGenerate


def groups_around(middles: Floats, count_each: int, spread: float, random: Random) -> Sample:
    """A round normal distribution about each middle, without its far tail or the edge of the plot."""

    def group(middle: Floats) -> Floats:
        return draw_until(
            count_each,
            lambda: random.normal(middle, spread, (2 * count_each, 2)),
            lambda drawn: (np.hypot(*(drawn - middle).T) < TAIL * spread)[:, None] & is_on_plot(drawn),
        )

    return Sample(np.vstack([group(middle) for middle in middles]), np.arange(len(middles)).repeat(count_each))


def is_on_plot(points: Floats) -> NDArray[np.bool_]:
    return (points > EDGE) & (points < PLOT_SIZE - EDGE)


def scatter_middles(count: int, apart: float, margin: float, random: Random) -> Floats:
    """Places at least `apart` from each other, and `margin` from the edge."""
    if 2 * margin >= PLOT_SIZE:
        raise CannotGenerate
    for _ in range(MAX_ROUNDS):
        free = random.uniform(margin, PLOT_SIZE - margin, (200, 2))
        middles: list[Floats] = []
        while len(free) and len(middles) < count:
            middles.append(free[0])
            free = free[np.hypot(*(free - free[0]).T) >= apart]
        if len(middles) == count:
            return np.array(middles)
    raise CannotGenerate
