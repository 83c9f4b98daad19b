"""Goals for trying a button, where what matters is to see what it does."""

from typing import Annotated, ClassVar

from msgspec import Meta

from lessons.clustering.titles import gettext_noop
from lessons.exercises.goals.kind import GoalKind, Memory
from lessons.exercises.moves import Move, Source
from lessons.exercises.needs import any_tool
from lessons.exercises.tools import Tool


class Button(GoalKind, frozen=True):
    times: Annotated[int, Meta(ge=1, le=30, title=gettext_noop("Number of times"))] = 1

    source: ClassVar[Source]
    excuses: ClassVar = ("empty-cluster",)  # that is the button's doing

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        if move.source == self.source:
            memory.add(str(len(memory)))
        return len(memory) >= self.times


class SteppedBack(Button, frozen=True, tag="stepped-back"):
    title: ClassVar[str] = gettext_noop("Step back")
    needs: ClassVar = (any_tool(Tool.PHASES),)
    source: ClassVar = Source.BACK


class Ran(Button, frozen=True, tag="ran"):
    title: ClassVar[str] = gettext_noop("Run until it settles")
    needs: ClassVar = (any_tool(Tool.RUN),)
    source: ClassVar = Source.RUN


class RandomStarts(Button, frozen=True, tag="random-starts"):
    title: ClassVar[str] = gettext_noop("Run from random starts")
    needs: ClassVar = (any_tool(Tool.RANDOM_START),)
    source: ClassVar = Source.RANDOM_START


class PlusPlusStarts(Button, frozen=True, tag="plus-plus-starts"):
    title: ClassVar[str] = gettext_noop("Run from k-means++ starts")
    needs: ClassVar = (any_tool(Tool.PLUS_PLUS),)
    source: ClassVar = Source.PLUS_PLUS


class Restarts(Button, frozen=True, tag="restarts"):
    title: ClassVar[str] = gettext_noop("Keep the best of ten starts")
    needs: ClassVar = (any_tool(Tool.RESTARTS),)
    source: ClassVar = Source.RESTARTS
