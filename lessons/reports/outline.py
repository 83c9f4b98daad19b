"""A lesson's steps and goals, in words, with how far one attempt has come."""

from dataclasses import dataclass

from lessons.content.prose import Passages
from lessons.exercises.progress import Moment, Summary
from lessons.exercises.steps import Exercises


@dataclass(frozen=True)
class GoalLine:
    id: str
    key: str
    label: str
    task: str
    met: Moment | None


@dataclass(frozen=True)
class StepLine:
    number: int
    key: str
    name: str
    goals: list[GoalLine]

    @property
    def met_count(self) -> int:
        return sum(goal.met is not None for goal in self.goals)

    @property
    def next_goal(self) -> GoalLine | None:
        return next((goal for goal in self.goals if goal.met is None), None)

    @property
    def done(self) -> bool:
        return self.met_count == len(self.goals)


def outline(exercises: Exercises, prose: Passages, summary: Summary | None = None) -> list[StepLine]:
    met = summary.goals if summary else {}
    lines = []
    for number, step in enumerate(exercises.steps, start=1):
        ids = {step.id_of(goal): goal.key for goal in step.goals}
        goals = [GoalLine(id, key, prose[f"{id}.label"], prose[f"{id}.task"], met.get(id)) for id, key in ids.items()]
        lines.append(StepLine(number, step.key, prose[f"{step.key}.name"], goals))
    return lines
