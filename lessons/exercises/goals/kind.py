"""What all goals share."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from lessons.clustering.generators import Generator, Range
from lessons.clustering.titles import gettext_noop
from lessons.exercises.keys import Key, Worth
from lessons.exercises.moves import Move
from lessons.exercises.needs import Need, Setup, first_unmet

# What a goal keeps of the moves so far, on one dataset.
Memory = set[str]
Share = Annotated[float, Meta(gt=0, le=10)]


class GoalKind(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="kind"):
    key: Key
    worth: Worth = 1
    after: Annotated[Key | None, Meta(title=gettext_noop("Only after this goal"))] = None  # on the same data

    title: ClassVar[str]
    needs: ClassVar[tuple[Need, ...]] = ()
    forfeited_by_reveal: ClassVar[bool] = False
    rivals_a_button: ClassVar[bool] = False  # one that reaches its figure, and does not meet it
    # The keys of diagnoses that mean nothing while this is the student's task, since it asks for just that.
    excuses: ClassVar[tuple[str, ...]] = ()

    @property
    def area(self) -> tuple[Range, Range] | None:
        """A rectangle to draw on the plot while this is the student's task."""
        return None

    def is_met_by(self, move: Move, memory: Memory) -> bool:
        raise NotImplementedError

    def is_close(self, move: Move) -> bool:
        """Whether to tell the learner that they have nearly met it."""
        return False

    def misfit(self, step: Setup, generator: Generator) -> str | None:
        """Why nobody could meet it in this step, if that is so."""
        return first_unmet(self.needs, step, generator)
