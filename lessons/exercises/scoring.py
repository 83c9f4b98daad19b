"""From progress to a score."""

from math import inf

from lessons.exercises.progress import Summary
from lessons.exercises.questions import Written
from lessons.exercises.steps import Exercises


def score(exercises: Exercises, summary: Summary, before: float = inf) -> float:
    """The share of the points earned before a time. An answer that awaits its mark is left out, and so is no zero."""
    earned, got, possible = summary.earned_before(before), 0.0, 0.0
    for id, task in exercises.tasks.items():
        given = summary.answers[id].scored if id in summary.answers else None
        if not isinstance(task, Written) or id in summary.granted:
            got, possible = got + task.worth * (id in earned), possible + task.worth
        elif summary.is_marked and task.can_be_marked and not summary.awaits_mark(id):
            share = given.mark if given and given.mark and given.at < before else 0
            got, possible = got + (task.worth or 1) * share, possible + (task.worth or 1)
    return got / (possible or 1)


def is_pending(exercises: Exercises, summary: Summary) -> bool:
    return summary.is_marked and any(map(summary.awaits_mark, to_be_marked(exercises)))


def to_be_marked(exercises: Exercises) -> dict[str, Written]:
    return {id: question for id, question in exercises.questions(Written).items() if question.can_be_marked}
