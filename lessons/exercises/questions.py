"""The kinds of question that a step can ask. Each has a partial of its name in templates/lesson/question.html."""

from math import dist
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from lessons.clustering.sample import MOST_K, Point, Sample
from lessons.clustering.titles import gettext_noop
from lessons.exercises.acting import updated
from lessons.exercises.keys import Key, Worth
from lessons.exercises.moves import Setting

Reply = str | float | Point


class QuestionKind(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="kind"):
    key: Key
    worth: Worth = 0
    before: Annotated[bool, Meta(title=gettext_noop("Ask before the experiment"))] = False

    title: ClassVar[str]

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    def passages(self) -> list[str]:
        """What must be written for it, as endings of its id. `why` is shown once it is answered, or answered right."""
        return [".prompt", ".why"]

    def judge(self, reply: Reply, sample: Sample, start: list[Point], setting: Setting) -> bool:
        raise NotImplementedError


class Choice(QuestionKind, frozen=True, tag="choice"):
    options: Annotated[tuple[Key, ...], Meta(min_length=2, max_length=6, title=gettext_noop("Options"))]
    right: Annotated[str, Meta(title=gettext_noop("Right option"))]

    title: ClassVar[str] = gettext_noop("Multiple choice")

    def passages(self) -> list[str]:
        return [".prompt", *(f"/{option}.{part}" for option in self.options for part in ("option", "why"))]

    def judge(self, reply: Reply, sample: Sample, start: list[Point], setting: Setting) -> bool:
        return reply == self.right


class Number(QuestionKind, frozen=True, tag="number"):
    right: Annotated[float, Meta(title=gettext_noop("Right answer"))]
    tolerance: Annotated[float, Meta(ge=0, title=gettext_noop("Allowed difference"))] = 0

    title: ClassVar[str] = gettext_noop("A number")

    def passages(self) -> list[str]:
        return [".prompt", ".why", ".nudge"]

    def judge(self, reply: Reply, sample: Sample, start: list[Point], setting: Setting) -> bool:
        # The margin keeps 0.4 within 0.1 of 0.3, which binary fractions would not.
        return isinstance(reply, float) and abs(reply - self.right) <= self.tolerance + 1e-9


class Prediction(QuestionKind, frozen=True, tag="prediction"):
    """Where the first update from the step's start will take one center."""

    center: Annotated[int, Meta(ge=1, le=MOST_K, title=gettext_noop("Number of the representative point"))] = 1
    within: Annotated[float, Meta(gt=0, title=gettext_noop("Allowed distance"))] = 0.6

    title: ClassVar[str] = gettext_noop("A prediction on the plot")

    def target(self, sample: Sample, start: list[Point], setting: Setting) -> Point:
        """In the unit that the step opens in, which decides whose each point is."""
        return updated(sample, start, setting)[self.center - 1]

    def judge(self, reply: Reply, sample: Sample, start: list[Point], setting: Setting) -> bool:
        return isinstance(reply, tuple) and dist(reply, self.target(sample, start, setting)) <= self.within


class Written(QuestionKind, frozen=True, tag="written"):
    """The teacher reads it. Any answer earns its points."""

    title: ClassVar[str] = gettext_noop("A written explanation")

    def judge(self, reply: Reply, sample: Sample, start: list[Point], setting: Setting) -> bool:
        return True


Question = Choice | Number | Prediction | Written
