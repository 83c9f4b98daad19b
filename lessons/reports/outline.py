"""A lesson's steps and goals, in words, with how far one attempt has come."""

from dataclasses import dataclass

from lessons.content.prose import Passages
from lessons.exercises.progress import Moment, Summary
from lessons.exercises.questions import Written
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
    answers: tuple[bool | None, ...]  # whether each scored answer is right
    writings: tuple[bool, ...]  # whether each written question, which is neither right nor wrong, is answered

    @property
    def met_count(self) -> int:
        return sum(is_met for _label, is_met in self.goals)

    @property
    def right_count(self) -> int:
        return self.answers.count(True)

    @property
    def written_count(self) -> int:
        return sum(self.writings)


@dataclass(frozen=True)
class StepLine:
    number: int
    key: str
    name: str
    goals: list[GoalLine]
    dots: Dots
    done: bool  # every goal is met and every question answered


def outline(exercises: Exercises, prose: Passages, summary: Summary | None = None) -> list[StepLine]:
    met, answered = (summary.goals, summary.answers) if summary else ({}, {})
    lines = []
    for number, step in enumerate(exercises.steps, start=1):
        ids = {step.id_of(goal): goal.key for goal in step.goals}
        goals = [GoalLine(id, key, prose[f"{id}.label"], met.get(id)) for id, key in ids.items()]
        written = [step.id_of(each) for each in step.questions if isinstance(each, Written)]
        judged = [id for id in map(step.id_of, step.questions) if id not in written]
        dots = Dots(
            tuple((goal.label, goal.met is not None) for goal in goals),
            tuple(answered[id].scored.is_right if id in answered else None for id in judged),
            tuple(id in answered for id in written),
        )
        done = step.has_met_goals(met) and step.has_answers(answered)
        lines.append(StepLine(number, step.key, prose[f"{step.key}.name"], goals, dots, done))
    return lines
