"""Goals for the way to a settled split, and for where it ends."""

from typing import Annotated, ClassVar

from msgspec import Meta

from lessons.clustering.titles import gettext_noop
from lessons.exercises.goals.kind import GoalKind, Memory
from lessons.exercises.goals.placing import InsideBox
from lessons.exercises.moves import Move, Source
from lessons.exercises.needs import a_press, a_run_from_here, any_tool, dead_ends, known_best, several_centers
from lessons.exercises.tools import Tool

# These carry on from where the centers stand. Any other button puts them somewhere that the learner did not choose.
CARRYING_ON = frozenset({Source.CENTROID, Source.ASSIGN, Source.BACK, Source.RUN, Source.CLEAR, Source.HELD})


def from_own_start(move: Move, memory: Memory) -> bool:
    """Whether this move is a button that carries on from a start that the learner set by hand."""
    if move.by_hand:
        memory.add("placed")
    elif move.source not in CARRYING_ON:
        memory.discard("placed")
    return "placed" in memory and not move.by_hand


class Reassigned(GoalKind, frozen=True, tag="reassigned"):
    title: ClassVar[str] = gettext_noop("Update, then see data change cluster on assigning")
    needs: ClassVar = (several_centers, any_tool(Tool.PHASES))
    excuses: ClassVar = ("stopped-early",)

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        if move.source == Source.ASSIGN:
            return "due" in memory
        if move.is_press and move.changed_labels:
            memory.add("due")
        elif move.moved:
            memory.clear()
        return False


class SettledAgain(GoalKind, frozen=True, tag="settled-again"):
    title: ClassVar[str] = gettext_noop("Upset the clusters by hand, and let them settle again")
    needs: ClassVar = (several_centers, a_run_from_here)

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        if move.by_hand and move.changed_labels:
            memory.add("upset")
        return "upset" in memory and move.settled


class SettledQuickly(GoalKind, frozen=True, tag="settled-quickly"):
    updates: Annotated[int, Meta(ge=1, le=20, title=gettext_noop("Most updates until it settles"))] = 3

    title: ClassVar[str] = gettext_noop("Choose a start that settles quickly")
    needs: ClassVar = (a_press,)

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        return from_own_start(move, memory) and move.ends_round and move.settled and move.updates <= self.updates


class SettledSlowly(GoalKind, frozen=True, tag="settled-slowly"):
    updates: Annotated[int, Meta(ge=2, le=8, title=gettext_noop("Fewest updates until it settles"))] = 5

    title: ClassVar[str] = gettext_noop("Choose a start that settles slowly")
    needs: ClassVar = (several_centers, a_press)

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        # Pressing on after it has settled moves nothing, and does not count.
        is_last_update = move.ends_round and move.settled and move.moved
        return from_own_start(move, memory) and is_last_update and move.updates >= self.updates


class SettledFromBox(InsideBox, frozen=True, tag="settled-from-box"):
    title: ClassVar[str] = gettext_noop("Start every point inside a rectangle, and update until nothing changes")
    needs: ClassVar = (a_press,)
    excuses: ClassVar = ("empty-cluster",)

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        if move.by_hand:
            memory.clear()
            memory.update(["inside"] if all(map(self.holds, move.centers)) else [])
        return from_own_start(move, memory) and "inside" in memory and move.came_to_rest


class LeftEmpty(GoalKind, frozen=True, tag="left-empty"):
    title: ClassVar[str] = gettext_noop("Update while a point has no data")
    needs: ClassVar = (several_centers, a_press)
    excuses: ClassVar = ("empty-cluster", "stopped-early")

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        return move.is_press and len(set(move.partition_before.labels)) < len(move.centers)


class GotStuck(GoalKind, frozen=True, tag="got-stuck"):
    title: ClassVar[str] = gettext_noop("Choose a start that gets stuck")
    needs: ClassVar = (dead_ends, a_run_from_here)
    excuses: ClassVar = ("empty-cluster",)

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        return from_own_start(move, memory) and move.came_to_rest and move.sample.is_stuck(move.partition.error)


class ReachedBest(GoalKind, frozen=True, tag="reached-best"):
    title: ClassVar[str] = gettext_noop("Choose a start that reaches the least error")
    needs: ClassVar = (known_best, a_run_from_here)

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        return from_own_start(move, memory) and move.settled and move.sample.is_best(move.partition.error)


class SawBothEnds(GoalKind, frozen=True, tag="saw-both-ends"):
    title: ClassVar[str] = gettext_noop("See one random start get stuck and another succeed")
    needs: ClassVar = (dead_ends, any_tool(Tool.RANDOM_START))

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        if move.source == Source.RANDOM_START:
            if move.sample.is_stuck(move.partition.error):
                memory.add("stuck")
            if move.sample.is_best(move.partition.error):
                memory.add("best")
        return memory == {"stuck", "best"}
