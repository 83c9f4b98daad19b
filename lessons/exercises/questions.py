"""The kinds of question that a step can ask. Each has a partial of its name in templates/lesson/question.html."""

from math import dist
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from lessons.clustering.measures import silhouettes
from lessons.clustering.sample import MOST_K, Point
from lessons.clustering.titles import gettext_noop
from lessons.exercises.acting import updated
from lessons.exercises.items import ITEMS, ItemName
from lessons.exercises.items.kind import Item, Numbers
from lessons.exercises.keys import Key, Worth
from lessons.exercises.measures import RULES, Measure, OwnWork
from lessons.exercises.needs import Need, a_way_to_settle, any_tool, named_points
from lessons.exercises.tools import Tool

Reply = str | float | Point | Numbers


class QuestionKind(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="kind"):
    key: Key
    worth: Worth = 0
    before: Annotated[bool, Meta(title=gettext_noop("Ask before the experiment"))] = False
    after: Annotated[Key | None, Meta(title=gettext_noop("Ask straight after this goal"))] = None

    title: ClassVar[str]
    # The student's data that it is about. The first stays as it is, so new data cannot change the question.
    about: ClassVar[Literal["first data", "data in use"] | None] = None

    @property
    def needs(self) -> tuple[Need, ...]:
        return ()

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    def passages(self) -> list[str]:
        """What must be written for it, as endings of its id. `why` is shown once it is answered, or answered right."""
        return [".prompt", ".why"]

    def is_ready(self, own: OwnWork | None) -> bool:
        """Whether the student has done what it asks about."""
        return True

    def judge(self, reply: Reply, own: OwnWork | None) -> bool:
        raise NotImplementedError


class Choice(QuestionKind, frozen=True, tag="choice"):
    options: Annotated[tuple[Key, ...], Meta(min_length=2, max_length=6, title=gettext_noop("Options"))]
    right: Annotated[str, Meta(title=gettext_noop("Right option"))]

    title: ClassVar[str] = gettext_noop("Multiple choice")

    def passages(self) -> list[str]:
        return [".prompt", *(f"/{option}.{part}" for option in self.options for part in ("option", "why"))]

    def judge(self, reply: Reply, own: OwnWork | None) -> bool:
        return reply == self.right


class Numeric(QuestionKind, frozen=True, kw_only=True):
    tolerance: Annotated[float, Meta(ge=0, title=gettext_noop("Allowed difference"))] = 0

    least_tolerance: ClassVar[float] = 0

    def passages(self) -> list[str]:
        return [".prompt", ".why", ".nudge"]

    def right_values(self, own: OwnWork | None) -> list[float]:
        raise NotImplementedError

    def is_ready(self, own: OwnWork | None) -> bool:
        return bool(self.right_values(own))

    def judge(self, reply: Reply, own: OwnWork | None) -> bool:
        # The margin keeps 0.4 within 0.1 of 0.3, which binary fractions would not.
        reach = max(self.tolerance, self.least_tolerance) + 1e-9
        return isinstance(reply, float) and any(abs(reply - right) <= reach for right in self.right_values(own))


class Number(Numeric, frozen=True, kw_only=True, tag="number"):
    right: Annotated[float, Meta(title=gettext_noop("Right answer"))]
    percent: Annotated[bool, Meta(title=gettext_noop("It asks for a percentage"))] = False

    title: ClassVar[str] = gettext_noop("A number")

    def right_values(self, own: OwnWork | None) -> list[float]:
        return [self.right]


class Measurement(Numeric, frozen=True, tag="measurement"):
    of: Annotated[Measure, Meta(title=gettext_noop("Right answer"))] = Measure.MEAN_SQUARE

    title: ClassVar[str] = gettext_noop("A number from the student's own work")
    about: ClassVar = "data in use"
    least_tolerance: ClassVar[float] = 0.01  # the page's figures have two decimals

    @property
    def needs(self) -> tuple[Need, ...]:
        return RULES[self.of].needs

    def right_values(self, own: OwnWork | None) -> list[float]:
        assert own
        return RULES[self.of].values(own)


class Prediction(QuestionKind, frozen=True, tag="prediction"):
    """Where the first update from the step's start will take one center."""

    center: Annotated[int, Meta(ge=1, le=MOST_K, title=gettext_noop("Number of the representative point"))] = 1
    within: Annotated[float, Meta(gt=0, title=gettext_noop("Allowed distance"))] = 0.6

    title: ClassVar[str] = gettext_noop("A prediction on the plot")
    about: ClassVar = "first data"

    def target(self, own: OwnWork | None) -> Point:
        """In the unit that the step opens in, which decides whose each point is."""
        assert own
        return updated(own.sample, own.start, own.setting)[self.center - 1]

    def judge(self, reply: Reply, own: OwnWork | None) -> bool:
        return isinstance(reply, tuple) and dist(reply, self.target(own)) <= self.within


class Misfit(QuestionKind, frozen=True, tag="misfit"):
    below: Annotated[float, Meta(ge=-1, le=1, title=gettext_noop("Right if its silhouette is below"))] = 0.3

    title: ClassVar[str] = gettext_noop("The name of a dot that fits its cluster badly")
    about: ClassVar = "data in use"

    @property
    def needs(self) -> tuple[Need, ...]:
        return (named_points, any_tool(Tool.SILHOUETTE), a_way_to_settle)

    def is_ready(self, own: OwnWork | None) -> bool:
        return own is not None and own.work.revealed

    def judge(self, reply: Reply, own: OwnWork | None) -> bool:
        assert own
        scores = silhouettes(own.measured, own.labels)
        return scores is not None and any(
            scores[names.index(reply)] < self.below for names in own.names if reply in names
        )


class Written(QuestionKind, frozen=True, tag="written"):
    """Any answer is accepted. It has points only where the teacher marks it."""

    can_be_marked: Annotated[bool, Meta(title=gettext_noop("It counts when the teacher turns Marking on"))] = True

    title: ClassVar[str] = gettext_noop("A written explanation")

    def judge(self, reply: Reply, own: OwnWork | None) -> bool:
        return True


class Drawn(QuestionKind, frozen=True, tag="item"):
    """An item. It brings its own words, and is judged on the student's stored variant."""

    of: Annotated[ItemName, Meta(title=gettext_noop("Item"))] = ItemName("place-centroid")
    worth: Worth = 1

    title: ClassVar[str] = gettext_noop("An item drawn for each student")

    @property
    def item(self) -> Item:
        return ITEMS[self.of]

    def passages(self) -> list[str]:
        return []


Question = Choice | Number | Measurement | Prediction | Misfit | Written | Drawn
