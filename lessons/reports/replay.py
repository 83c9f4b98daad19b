"""Everything that a replay needs, from the positions alone."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from msgspec import to_builtins

from lessons.attempts.models import Attempt
from lessons.exercises.moves import Source
from lessons.reports.outline import StepLine

GOAL, REVEAL, NEW_DATA, FINDING = "✓", "◆", "↻", "!"


@dataclass(frozen=True)
class Marker:
    number: int
    symbol: str
    label: str


def recorded_positions(attempt: Attempt, step: str = "", last: int | None = None) -> list[dict[str, Any]]:
    fields = ["number", "step", "dataset", "source", "centers", "setting", "trail", "made_at"]
    positions = attempt.positions.filter(step=step) if step else attempt.positions.all()
    rows: list[Any] = list(positions.order_by("-number").values(*fields)[:last])[::-1]
    for row in rows:
        row["at"], row["setting"] = row.pop("made_at").timestamp(), to_builtins(row["setting"])
    return rows


def marks(positions: list[dict[str, Any]], steps: list[StepLine]) -> list[Marker]:
    names = {step.key: step.name for step in steps}
    found = [Marker(goal.met.number, GOAL, goal.label) for step in steps for goal in step.goals if goal.met]
    revealed = set()
    for position in positions:
        state = (position["step"], position["dataset"])
        if position["source"] == Source.CENTROID and state not in revealed:
            revealed.add(state)
            found.append(Marker(position["number"], REVEAL, _("First press in “%(step)s”") % {"step": names[state[0]]}))
        elif position["source"] in (Source.NEW_DATA, Source.FIRST_DATA, Source.OWN_PHOTO):
            found.append(Marker(position["number"], NEW_DATA, _("Changed to other data")))
    return found


def finding_marks(attempt: Attempt, now: float) -> list[Marker]:
    rules = {step.id_of(rule): rule for step in attempt.exercises.steps for rule in step.diagnoses}
    findings = attempt.summary.findings.items()
    return [
        Marker(found.number, FINDING, str(rules[name].label)) for name, found in findings if found.first_from <= now
    ]
