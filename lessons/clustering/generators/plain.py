"""Data whose shape is given, so that any draw will do."""

from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta
from numpy.random import Generator as Random

from lessons.clustering.generators.kind import (
    CannotGenerate,
    Count,
    CountEach,
    DataKind,
    Length,
    Place,
    Range,
    draw_until,
)
from lessons.clustering.sample import MOST_K, PLOT_SIZE, Sample
from lessons.clustering.titles import gettext_noop

Spread = Annotated[tuple[Length, Length], Meta(title=gettext_noop("Spread in x and y"))]
Within = Annotated[Range, Meta(title=gettext_noop("Keep the points between"))]


class OneGroup(DataKind, frozen=True, tag="one-group"):
    """One tilted normal distribution, whose middle differs from seed to seed."""

    count: Count = 40
    middle: Annotated[Range, Meta(title=gettext_noop("The middle lies between"))] = (4.6, 5.8)
    spread: Spread = (1.2, 1.0)
    correlation: Annotated[float, Meta(gt=-1, lt=1, title=gettext_noop("Correlation of x and y"))] = 0.35
    within: Within = (0.4, 9.6)

    title: ClassVar[str] = gettext_noop("One group")

    def draw(self, random: Random) -> Sample:
        middle = random.uniform(min(self.middle), max(self.middle), size=2)
        tilt = np.array([[1, self.correlation], [0, np.sqrt(1 - self.correlation**2)]])
        points = draw_until(
            self.count,
            lambda: middle + random.standard_normal((self.count, 2)) @ tilt * self.spread,
            lambda drawn: (drawn >= self.within[0]) & (drawn <= self.within[1]),
        )
        return Sample(points, np.zeros(self.count, dtype=np.intp))


class SeparateGroups(DataKind, frozen=True, tag="separate-groups"):
    """Normal distributions with their tails cut off, so that the space between them stays empty."""

    count_each: CountEach = 30
    middles: Annotated[
        tuple[Place, ...], Meta(min_length=2, max_length=MOST_K, title=gettext_noop("Middles of the groups"))
    ] = ((2.6, 5.7), (7.4, 4.3))
    spread: Spread = (0.45, 0.55)
    cut: Annotated[tuple[Length, Length], Meta(title=gettext_noop("Farthest from the middle in x and y"))] = (1.0, 1.4)

    title: ClassVar[str] = gettext_noop("Separate groups, in places that you choose")

    @property
    def group_count(self) -> int:
        return len(self.middles)

    def draw(self, random: Random) -> Sample:
        middles = np.array(self.middles)
        # Refused on every seed, and not only on those where a point happens to fall off the plot.
        if (middles < self.cut).any() or (middles + self.cut > PLOT_SIZE).any():
            raise CannotGenerate
        groups = np.repeat(np.arange(len(middles)), self.count_each)
        offsets = draw_until(
            len(groups),
            lambda: random.standard_normal((len(groups), 2)) * self.spread,
            lambda drawn: np.abs(drawn) < self.cut,
        )
        return Sample(middles[groups] + offsets, groups)
