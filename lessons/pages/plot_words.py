"""The names of a plot's axes, units and dots, in the reader's language."""

import re
from typing import Any

from django.utils.translation import gettext as _

from lessons.content.prose import UNIT_PASSAGES, Passages, by_preference
from lessons.exercises.steps import Exercises, Experiment, Step
from lessons.exercises.tools import STANDARDISED, Tool, Unit


def worded_units(step: Step, prose: Passages) -> list[dict[str, str]]:
    def words(unit: Unit) -> dict[str, str]:
        label, x, y = (prose[f"{step.id_of(unit)}.{part}"] for part in UNIT_PASSAGES)
        return {"key": unit.key, "label": label, "x": x, "y": y}

    units = [words(unit) for unit in step.units]
    if units and isinstance(step, Experiment) and Tool.STANDARDISE in step.tools:
        # An axis is written as a name with its unit in brackets.
        x, y = (re.sub(r"\s*[(（].*", "", units[0][axis]) for axis in "xy")
        name = _("%(axis)s, in standard deviations")
        units.append(
            {"key": STANDARDISED, "label": _("Standardised"), "x": name % {"axis": x}, "y": name % {"axis": y}}
        )
    return units


def worded_table(exercises: Exercises, step: Experiment, prose: Passages) -> dict[str, Any] | None:
    """For the page's script: the real axes, and the names in the reader's language."""
    if not (table := exercises.table_of(step)):
        return None
    return {
        "axes": {
            "real": [axis._asdict() for axis in table.axes],
            "names": [prose.get(f"{step.key}.{axis}-axis", axis) for axis in "xy"],
        },
        "names": next((table.names[column] for column in by_preference(table.names)), []),
        "group_names": table.group_names,
        "groups": table.sample.groups.tolist() if table.group_names else [],
    }
