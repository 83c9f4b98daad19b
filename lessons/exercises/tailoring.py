"""A lesson as one teacher gives it: without some steps, and with only some tasks counting."""

from collections.abc import Collection
from typing import Any

import msgspec
from django.db import models
from django.utils.translation import gettext_lazy as _

from lessons.exercises.steps import Exercises


class Counted(models.TextChoices):
    BOTH = "both", _("Tasks on the plot and questions")
    QUESTIONS = "questions", _("Only the questions")
    GOALS = "goals", _("Only the tasks on the plot")


def tailored(exercises: Exercises, left_out: Collection[str], unscored: Collection[str], counted: str) -> Exercises:
    """`left_out` and `unscored` are keys of steps. If a new version has no other steps, none is left out."""
    definition: dict[str, Any] = msgspec.to_builtins(exercises)
    steps = [step for step in definition["steps"] if step["key"] not in left_out] or definition["steps"]
    for step in steps:
        for kind in (Counted.GOALS, Counted.QUESTIONS):
            if step["key"] in unscored or counted not in (kind, Counted.BOTH):
                for task in step.get(kind, ()):
                    task |= {"worth": 0} | ({"can_be_marked": False} if "can_be_marked" in task else {})
    data = {name: definition["data"][name] for step in steps if (name := step.get("data"))}
    return msgspec.convert(definition | {"steps": steps, "data": data}, Exercises)
