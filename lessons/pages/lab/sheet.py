"""A table shown as its sheet, with how each row and cell was read."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from django.db.models import BinaryField
from django.db.models.functions import Substr
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy as _

from lessons.lab.models import Column, Table
from lessons.pages.lab.forms import RowNumbersField
from lessons.tables.data import letters
from lessons.tables.numerals import fold, parse

MOST_ROWS, MOST_CELLS, CELL_WIDTH = 100, 15_000, 40
REASONS = {
    "title": _("Above the header"),
    "units": _("Units"),
    "heading": _("The header again"),
    "summary": _("A total or summary"),
    "below_summary": _("Below the totals"),
    "note": _("A note"),
    "outside": _("Outside the data rows"),
    "by_hand": _("Left out by hand"),
}


@dataclass(frozen=True)
class Line:
    number: int
    kind: str  # header, data, left-out or empty
    reason: str
    cells: SafeString

    @property
    def can_switch(self) -> bool:
        return self.kind in ("data", "left-out") and self.reason != str(REASONS["outside"])


class Sheet:
    """One page of it, with the row that is asked for."""

    def __init__(self, table: Table, columns: list[Column], wanted: str) -> None:
        self.table, self.height, self.width = table, len(table.rows), len(table.rows[0])
        self._by_index = {column.index: column for column in columns}
        self.size = min(MOST_ROWS, MOST_CELLS // self.width)
        row = min(self.height, max(1, int(wanted[:9]))) if wanted.isdecimal() else 1
        self.first = row - (row - 1) % self.size
        self.last = min(self.height, self.first + self.size - 1)

    @property
    def headings(self) -> list[tuple[int, str, Column | None]]:
        return [(index, letters(index), self._by_index.get(index)) for index in range(self.width)]

    @property
    def left_out(self) -> list[tuple[str, int, str]]:
        """Each reason, its first row and all of its rows."""
        rows: dict[str, list[int]] = {}
        for number, reason in sorted((int(number), reason) for number, reason in self.table.left_out.items()):
            rows.setdefault(reason, []).append(number)
        return [(str(REASONS[reason]), each[0], RowNumbersField().prepare_value(each)) for reason, each in rows.items()]

    def lines(self) -> Iterator[Line]:
        table, numbers = self.table, range(self.first, self.last + 1)
        places = {number: place for place, number in enumerate(table.row_numbers) if number in numbers}
        before, corrections = min(places.values(), default=0), table.choices.corrections
        part = Substr("packed", 8 * before + 1, 8 * len(places), output_field=BinaryField())
        numeric = table.columns.filter(is_numeric=True).values_list("index", part)
        values = {index: np.frombuffer(packed or b"", "<f8").tolist() for index, packed in numeric}
        for number in numbers:
            row, reason, corrected = table.rows[number - 1], "", corrections.get(number, {})
            if number in table.header:
                kind, reason = "header", str(_("Header"))
            elif number in places or not any(map(str.strip, row)):
                kind = "data" if number in places else "empty"
            else:
                kind, reason = "left-out", str(REASONS.get(table.left_out.get(str(number)), _("Not data")))
            read = {index: each[places[number] - before] for index, each in values.items()} if kind == "data" else {}
            # A template would take a tenth of a second over this many cells.
            cells = (_cell(text, read.get(index), index in corrected) for index, text in enumerate(row))
            yield Line(number, kind, reason, mark_safe("".join(cells)))


def _cell(text: str, value: float | None, is_corrected: bool) -> str:
    shown = escape(text if len(text) <= CELL_WIDTH else f"{text[:CELL_WIDTH]}…")
    if is_corrected:
        shown = format_html("<mark>{}</mark>", shown or "–")
    if value is None:
        return f"<td>{shown}</td>"
    if math.isnan(value):
        return f'<td class="figure missing">{shown}</td>'
    is_plain = text.replace(".", "").isdigit() or ("(" not in fold(text) and parse(fold(text).strip()))
    return f'<td class="figure">{shown}{"" if is_plain else f" <b>→ {value:.15g}</b>"}</td>'
