"""Goals for seeing k-means misled by units, outliers and shapes."""

from math import dist
from typing import Annotated, ClassVar

from django.utils.translation import gettext as _
from msgspec import Meta

from lessons.clustering.generators import Generator
from lessons.clustering.measures import keeps_apart
from lessons.clustering.sample import MOST_K
from lessons.clustering.titles import gettext_noop
from lessons.exercises.goals.kind import GoalKind, Memory
from lessons.exercises.moves import Move, Source
from lessons.exercises.needs import Setup, a_stray, a_way_to_settle, several_centers, several_groups
from lessons.exercises.tools import STANDARDISED


class TriedUnit(GoalKind, frozen=True, tag="tried-unit"):
    unit: Annotated[str, Meta(max_length=40, title=gettext_noop("Short name of the unit"))] = STANDARDISED

    title: ClassVar[str] = gettext_noop("Change to a unit")

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        return move.source == Source.UNIT and move.setting.unit == self.unit

    def misfit(self, step: Setup, generator: Generator) -> str | None:
        if self.unit in step.unit_keys:
            return None
        return _("This step offers no unit called “%(unit)s”.") % {"unit": self.unit}


class OutlierPulled(GoalKind, frozen=True, tag="outlier-pulled"):
    """The outlier alone accounts for this much of where its cluster's center stands."""

    by: Annotated[float, Meta(gt=0, le=0.6, title=gettext_noop("Least distance that it pulls the point"))] = 0.5

    title: ClassVar[str] = gettext_noop("Drag the outlier until it pulls a point along")
    needs: ClassVar = (a_stray,)

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        if move.source != Source.OUTLIER:
            return False
        labels = move.partition.labels
        mates = move.sample.points[:-1][labels[:-1] == labels[-1]]
        return len(mates) > 0 and dist(move.centers[labels[-1]], mates.mean(axis=0)) >= self.by


class OutlierAlone(GoalKind, frozen=True, tag="outlier-alone"):
    title: ClassVar[str] = gettext_noop("Settle with the outlier in a cluster of its own")
    needs: ClassVar = (a_stray, a_way_to_settle)

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        *others, outlier = move.partition.labels
        return move.settled and outlier not in others


class OutlierReturned(GoalKind, frozen=True, tag="outlier-returned"):
    excuses: ClassVar = ("empty-cluster",)
    title: ClassVar[str] = gettext_noop("Drag the outlier into a group, and find the groups again")
    needs: ClassVar = (a_stray, a_way_to_settle)

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        outlier = move.setting.outlier
        is_home = outlier is not None and move.group_of(outlier) is not None
        return is_home and move.settled and keeps_apart(move.sample.groups[:-1], move.partition.labels[:-1], 0.75)


class KeptApart(GoalKind, frozen=True, tag="kept-apart"):
    """Nine in ten of each group's points share a cluster, and the two clusters differ."""

    one: Annotated[int, Meta(ge=1, le=MOST_K, title=gettext_noop("Number of one group"))] = 1
    other: Annotated[int, Meta(ge=1, le=MOST_K, title=gettext_noop("Number of the other group"))] = 2

    title: ClassVar[str] = gettext_noop("Give two groups a cluster each, by hand")
    needs: ClassVar = (several_centers, several_groups)

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        groups = move.sample.groups + 1
        both = (groups == self.one) | (groups == self.other)
        return move.by_hand and keeps_apart(groups[both], move.partition.labels[both])

    def misfit(self, step: Setup, generator: Generator) -> str | None:
        if self.one == self.other or max(self.one, self.other) > generator.group_count:
            return _("Name two different groups of this step's data.")
        return super().misfit(step, generator)
