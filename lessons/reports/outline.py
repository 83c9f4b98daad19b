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
    met: Moment | None


@dataclass(frozen=True)
class Dots:
    """A step's progress at a glance."""

    goals: tuple[tuple[str, bool], ...]  # each label, and whether it is met
    answers: tuple[bool | None, ...]

    @property
    def met_count(self) -> int:
        return sum(is_met for _label, is_met in self.goals)

    @property
    def right_count(self) -> int:
        return self.answers.count(True)


@dataclass(frozen=True)
class StepLine:
    number: int
    key: str
    name: str
    goals: list[GoalLine]
    answers: list[bool | None]  # for each question, whether its scored answer is right
    done: bool  # every goal is met and every question answered

    @property
    def dots(self) -> Dots:
        return Dots(tuple((goal.label, goal.met is not None) for goal in self.goals), tuple(self.answers))


def outline(exercises: Exercises, prose: Passages, summary: Summary | None = None) -> list[StepLine]:
    met, answered = (summary.goals, summary.answers) if summary else ({}, {})
    lines = []
    for number, step in enumerate(exercises.steps, start=1):
        ids = {step.id_of(goal): goal.key for goal in step.goals}
        goals = [GoalLine(id, key, prose[f"{id}.label"], met.get(id)) for id, key in ids.items()]
        answers = [answered[id].scored.is_right if id in answered else None for id in map(step.id_of, step.questions)]
        done = step.has_met_goals(met) and step.has_answers(answered)
        lines.append(StepLine(number, step.key, prose[f"{step.key}.name"], goals, answers, done))
    return lines
