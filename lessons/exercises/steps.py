"""A lesson without its words: its data, steps, goals and questions, as `lesson.toml` gives them."""

from collections.abc import Container, Sized
from typing import Annotated

from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from lessons.clustering.generators import Generator, Range
from lessons.clustering.starts import Start
from lessons.exercises.diagnoses import Diagnosis
from lessons.exercises.goals import Goal
from lessons.exercises.keys import Key
from lessons.exercises.moves import RUNS, Setting, Source
from lessons.exercises.questions import Question
from lessons.exercises.tools import STANDARDISED, Tool, Unit


class Step(Struct, frozen=True, forbid_unknown_fields=True):
    key: Key
    data: Key  # steps that name the same data share their points
    start: Start
    goals: tuple[Goal, ...]
    tools: tuple[Tool, ...] = (Tool.UPDATE,)
    units: tuple[Unit, ...] = ()  # the step opens in the first
    questions: tuple[Question, ...] = ()
    diagnoses: tuple[Diagnosis, ...] = ()
    gap: Range | None = None  # the stretch of x that the reveal shades

    def id_of(self, part: Goal | Question | Diagnosis | Unit) -> str:
        """Keys repeat from step to step; this does not."""
        return f"{self.key}/{part.key}"

    @property
    def parts(self) -> list[Goal | Question | Unit]:
        """They share one set of keys."""
        return [*self.goals, *self.questions, *self.units]

    def question(self, key: str) -> Question | None:
        return next((question for question in self.questions if question.key == key), None)

    def is_done(self, met: Container[str]) -> bool:
        return all(self.id_of(goal) in met for goal in self.goals)

    def offers(self, source: Source) -> bool:
        if source == Source.CENTROID:
            return Tool.UPDATE in self.tools or Tool.PHASES in self.tools
        if source in (Source.ASSIGN, Source.BACK):
            return Tool.PHASES in self.tools
        if source == Source.UNIT:
            return bool(self.units)
        # The other runs have a tool of their own name.
        return source not in RUNS or source.value in self.tools

    def allows(self, setting: Setting) -> bool:
        return (
            setting.unit in ("", *self.unit_keys)
            and (setting.outlier is None or Tool.OUTLIER in self.tools)
            and (setting.assigned_to is None or Tool.PHASES in self.tools)
        )

    @property
    def unit_keys(self) -> list[str]:
        return [unit.key for unit in self.units] + ([STANDARDISED] if Tool.STANDARDISE in self.tools else [])

    @property
    def has_one_answer(self) -> bool:
        """Whether the centroid button reveals the best place, as it does for one center on data that holds still."""
        return self.start.k == 1 and not (self.units or Tool.CHOOSE_K in self.tools or Tool.OUTLIER in self.tools)


class Exercises(Struct, frozen=True, forbid_unknown_fields=True):
    data: dict[Key, Generator]
    steps: Annotated[tuple[Step, ...], Meta(min_length=1)]

    def __post_init__(self) -> None:
        for step in self.steps:
            if step.data not in self.data:
                problem = _("The step %(step)s uses the data %(data)s, which is not defined.")
                raise ValueError(problem % {"step": step.key, "data": step.data})

    def step(self, key: str) -> Step | None:
        return next((step for step in self.steps if step.key == key), None)

    @property
    def ids(self) -> set[str]:
        """Of every step, goal, question, option and unit. Once published, an id is never another part's."""
        ids = {step.key for step in self.steps}
        for step in self.steps:
            for part in step.parts:
                ids |= {step.id_of(part), *(f"{step.id_of(part)}/{key}" for key in getattr(part, "options", ()))}
        return ids

    @property
    def points(self) -> float:
        return sum(self._worths.values())

    @property
    def _worths(self) -> dict[str, float]:
        worths = {step.id_of(goal): goal.worth for step in self.steps for goal in step.goals}
        return worths | {step.id_of(question): question.worth for step in self.steps for question in step.questions}

    def is_finished(self, met: Sized, answered: Container[str]) -> bool:
        """Every goal is met, and every question that counts has been answered, rightly or not."""
        counting = (step.id_of(question) for step in self.steps for question in step.questions if question.worth)
        return len(met) == sum(len(step.goals) for step in self.steps) and all(id in answered for id in counting)

    def score(self, earned: Container[str]) -> float:
        """The share of the lesson's points that the goals and questions with these ids earn."""
        return sum(worth for part, worth in self._worths.items() if part in earned) / (self.points or 1)
