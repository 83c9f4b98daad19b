"""Goals for placing points by hand and pressing the centroid button."""

from colorsys import rgb_to_hsv
from math import dist
from typing import Annotated, ClassVar

import numpy as np
from django.utils.translation import gettext as _
from msgspec import Meta

from lessons.clustering.generators import Generator
from lessons.clustering.generators.kind import Length, Range
from lessons.clustering.kmeans import is_below, squared_distances
from lessons.clustering.sample import PLOT_SIZE, Point
from lessons.clustering.search import best_known
from lessons.clustering.titles import gettext_noop
from lessons.exercises.goals.kind import GoalKind, Memory, Share
from lessons.exercises.moves import Move
from lessons.exercises.needs import (
    Setup,
    a_group_for_each_center,
    a_press,
    a_way_to_settle,
    one_center,
    several_centers,
    several_groups,
)


class FarAndNear(GoalKind, frozen=True, tag="far-and-near"):
    far: Annotated[Length, Meta(title=gettext_noop("Far means at least"))] = 3.0
    near: Annotated[Length, Meta(title=gettext_noop("Near means at most"))] = 1.5

    title: ClassVar[str] = gettext_noop("Place the point far from the centroid, and near it")
    needs: ClassVar = (one_center,)

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        if move.by_hand:
            before, now = (dist(centers[0], move.sample.centroid) for centers in (move.before, move.centers))
            if max(before, now) >= self.far:
                memory.add("far")
            if now <= self.near:
                memory.add("near")
        return memory == {"far", "near"}


class NearMinimum(GoalKind, frozen=True, tag="near-minimum"):
    within: Annotated[Share, Meta(title=gettext_noop("Allowed excess over the least error (0.02 is 2 in 100)"))] = 0.02
    close: Annotated[Share, Meta(title=gettext_noop("Excess at which to say “close”"))] = 0.2

    title: ClassVar[str] = gettext_noop("Come close to the least error by hand")
    needs: ClassVar = (one_center,)
    forfeited_by_reveal: ClassVar[bool] = True

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        return self._guessed_within(move, self.within)

    def is_close(self, move: Move) -> bool:
        return self._guessed_within(move, self.close)

    def _guessed_within(self, move: Move, share: float) -> bool:
        return move.by_hand and not move.revealed and move.partition.error <= move.sample.minimum * (1 + share)


class NearBest(GoalKind, frozen=True, tag="near-best"):
    within: Annotated[Share, Meta(title=gettext_noop("Allowed excess over the least error (0.02 is 2 in 100)"))] = 0.25

    title: ClassVar[str] = gettext_noop("Place several points by hand nearly as well as k-means can")
    needs: ClassVar = (several_centers,)
    rivals_a_button: ClassVar[bool] = True

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        if not move.by_hand:
            return False
        _centers, least = best_known(move.setting.measured(move.sample.points), len(move.centers))
        return move.partition.error <= least * (1 + self.within)


class RiseAfterReveal(GoalKind, frozen=True, tag="rise-after-reveal"):
    title: ClassVar[str] = gettext_noop("Press the centroid button, then move away")
    needs: ClassVar = (one_center, a_press)
    excuses: ClassVar = ("pressed-without-searching",)

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        return move.by_hand and move.revealed and is_below(move.partition_before.error, move.partition.error)


class VisitEveryGroup(GoalKind, frozen=True, tag="visit-every-group"):
    title: ClassVar[str] = gettext_noop("Place point 1 in every group in turn")
    needs: ClassVar = (several_groups,)

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        if move.by_hand:
            groups = (move.group_of(centers[0]) for centers in (move.before, move.centers))
            memory.update(str(group) for group in groups if group is not None)
        return len(memory) == len(move.sample.group_means)


class InsideBox(GoalKind, frozen=True, tag="inside-box"):
    x: Annotated[Range, Meta(title=gettext_noop("x lies between"))] = (3.6, 6.4)
    y: Annotated[Range, Meta(title=gettext_noop("y lies between"))] = (3.0, 7.0)

    title: ClassVar[str] = gettext_noop("Place point 1 inside a rectangle")

    @property
    def area(self) -> tuple[Range, Range]:
        return self.x, self.y

    def holds(self, place: Point) -> bool:
        return self.x[0] <= place[0] <= self.x[1] and self.y[0] <= place[1] <= self.y[1]

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        return move.by_hand and self.holds(move.centers[0])

    def misfit(self, step: Setup, generator: Generator) -> str | None:
        return (
            super().misfit(step, generator)
            if all(low < high for low, high in self.area)
            else _("Give the smaller number first.")
        )


class Pressed(GoalKind, frozen=True, tag="pressed"):
    title: ClassVar[str] = gettext_noop("Make one update")
    needs: ClassVar = (a_press,)
    excuses: ClassVar = ("pressed-without-searching", "stopped-early")

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        return move.is_press


class OnePerGroup(GoalKind, frozen=True, tag="one-per-group"):
    title: ClassVar[str] = gettext_noop("Place each point in a group of its own")
    needs: ClassVar = (a_group_for_each_center,)

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        groups = {move.group_of(center) for center in move.centers} - {None}
        return move.by_hand and len(groups) == len(move.centers)


class PickedEveryGroup(GoalKind, frozen=True, tag="picked-every-group"):
    title: ClassVar[str] = gettext_noop("Choose a drawing of another digit for each point")
    needs: ClassVar = (a_group_for_each_center,)

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        # A start is rounded to two decimals, and is on its drawing all the same.
        _centers, drawings = (squared_distances(move.sample.points, np.array(move.centers)) < 0.01).nonzero()
        return move.by_hand and len(set(move.sample.groups[drawings])) == len(move.centers)


class HasHue(GoalKind, frozen=True, tag="has-hue"):
    first: Annotated[int, Meta(ge=0, le=360, title=gettext_noop("From this hue (red 0, green 120, blue 240)"))] = 90
    last: Annotated[int, Meta(ge=0, le=360, title=gettext_noop("To this hue"))] = 150

    title: ClassVar[str] = gettext_noop("Put a colour of a given hue in the palette")
    excuses: ClassVar = ("empty-cluster",)

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        # Near grey or black, nobody could tell the hue.
        colours = (rgb_to_hsv(*(amount / PLOT_SIZE for amount in center)) for center in move.centers)
        hues = (360 * hue for hue, saturation, value in colours if min(saturation, value) >= 0.25)
        return move.by_hand and any((hue - self.first) % 360 <= self.breadth for hue in hues)

    @property
    def breadth(self) -> int:
        """Hues go round, so red is from 340 to 20."""
        return self.last - self.first + 360 * (self.last < self.first)


class LabelChanged(GoalKind, frozen=True, tag="label-changed"):
    title: ClassVar[str] = gettext_noop("Make data change cluster by hand")
    needs: ClassVar = (several_centers,)
    excuses: ClassVar = ("empty-cluster",)

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        return move.by_hand and move.changed_labels


class Settled(GoalKind, frozen=True, tag="settled"):
    title: ClassVar[str] = gettext_noop("Go on until it settles")
    needs: ClassVar = (a_way_to_settle,)

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        return move.settled
