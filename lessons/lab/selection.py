"""The rows and columns of a table that go into the arithmetic."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from lessons.clustering.kmeans import Floats
from lessons.lab.models import Column, Table
from lessons.weight import weigh

DOUBTS = {
    "ambiguous_separator": _("In row %(row)d, “%(value)s” could have a decimal mark or a thousands separator."),
    "mixed_separators": _("In row %(row)d, “%(value)s” writes its decimals differently from the other rows."),
    "mixed_units": _("In row %(row)d, “%(value)s” has another unit than most rows."),
    "brackets": _("In row %(row)d, the brackets in “%(value)s” may or may not mean minus."),
    "not_a_number": _("In row %(row)d, “%(value)s” is not a number."),
}


@dataclass(frozen=True)
class Selection:
    names: list[str]
    points: Floats
    is_logged: list[bool]  # for each column, whether `points` has its logarithm to base 10
    rows: list[int]  # the spreadsheet's numbers of the rows used
    missing: list[int]  # and of those left out for a missing value

    @property
    def logged_names(self) -> list[str]:
        return list(compress(self.names, self.is_logged))


def explain_doubt(column: Column) -> str:
    return DOUBTS[column.doubt["code"]] % column.doubt if column.doubt else ""


def select(
    table: Table, indexes: Sequence[int], excluded: Collection[int] = (), logged: Collection[int] = ()
) -> Selection:
    weigh(table.row_count * len(indexes), heavy=100_000, huge=500_000)
    points, places, found = np.empty((table.row_count, len(indexes))), np.array(indexes), {}
    # Column by column, so that a huge table is in memory once.
    for column in table.columns.filter(index__in=indexes).iterator(chunk_size=10):
        if not column.is_numeric:
            problem = _("The column “%(name)s” is not numeric.") % {"name": column.name}
            raise ValidationError(f"{problem} {explain_doubt(column)}".strip())
        if len(column.values) == len(points):
            points[:, places == column.index], found[column.index] = column.values[:, None], column.label
    if not found.keys() >= set(indexes):
        raise Column.DoesNotExist  # the table has been deleted, or read again
    names, numbers = [found[index] for index in indexes], np.array(table.row_numbers)
    wanted, whole = ~np.isin(numbers, list(excluded)), np.isfinite(points).all(axis=1)
    if not (wanted & whole).any():
        raise ValidationError(
            _("No row has a value in every chosen column. Choose fewer columns. Numbers beyond 1e100 count as missing.")
        )
    rows, is_logged = numbers[wanted & whole].tolist(), [index in logged for index in indexes]
    if len(rows) < len(points):
        points = points[wanted & whole]
    for name, values in compress(zip(names, points.T, strict=True), is_logged):
        if (values <= 0).any():
            reason = _("“%(name)s” has no logarithm, as row %(row)d is zero or less. Leave that row out, or untick it.")
            raise ValidationError(reason % {"name": name, "row": rows[(values <= 0).argmax()]})
        np.log10(values, out=values)
    return Selection(names, points, is_logged, rows, numbers[wanted & ~whole].tolist())
