"""Rows as CSV or xlsx, in which text stays text and numbers stay numbers. The first row is the header."""

import codecs
import csv
import io
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from unicodedata import east_asian_width

Cell = str | int | float | None

CHUNK_LENGTH = 32_768
# Japanese Excel also starts a formula at the full-width signs.
FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")

NOT_IN_SHEET_NAME = re.compile(r"[\[\]:*?/\\\x00-\x1f]")
NARROWEST, WIDEST_HEADING, WIDEST = 8, 20, 50


def csv_lines(rows: Iterable[Sequence[Cell]]) -> Iterator[bytes]:
    """UTF-8, in chunks of whole lines. Without the BOM, Japanese Excel takes the file for CP932."""
    yield codecs.BOM_UTF8
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    for row in rows:
        writer.writerow([_defuse(cell) if isinstance(cell, str) else _finite(cell) for cell in row])
        # A server flushes its socket for every chunk, which is slow with one line in each.
        if buffer.tell() >= CHUNK_LENGTH:
            yield buffer.getvalue().encode()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue().encode()


def xlsx_bytes(rows: Iterable[Sequence[Cell]], *, title: str, frozen_columns: int = 0) -> bytes:
    from xlsxwriter import Workbook  # loaded on first use, to spare a server's memory

    output = io.BytesIO()
    with Workbook(output, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet(_sheet_name(title))
        # The text format keeps 00123 and =1+1 as they are even after someone edits the cell.
        text = workbook.add_format({"num_format": "@"})
        heading = workbook.add_format({"num_format": "@", "bold": True, "text_wrap": True, "valign": "top"})
        widths: dict[int, int] = defaultdict(lambda: NARROWEST)
        for y, row in enumerate(rows):
            for x, cell in enumerate(row):
                if not isinstance(cell, str):
                    if _finite(cell) is not None:
                        sheet.write_number(y, x, cell)
                        widths[x] = max(widths[x], len(f"{cell:.10g}"))
                elif cell:
                    style = text if y else heading
                    if cell.startswith("<r>"):
                        # XlsxWriter would take this for its own markup and write it unescaped.
                        sheet.write_rich_string(y, x, "<", "r", cell[2:], style)
                    else:
                        sheet.write_string(y, x, cell, style)
                    widths[x] = max(widths[x], _width(cell) if y else min(_width(cell), WIDEST_HEADING))
        for x, width in widths.items():
            sheet.set_column(x, x, min(width + 2, WIDEST))
        sheet.freeze_panes(1, frozen_columns)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    return output.getvalue()


def _defuse(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) and not NEGATIVE_NUMBER.fullmatch(text) else text


def _finite(number: float | None) -> float | None:
    return number if number is not None and math.isfinite(number) else None


def _width(text: str) -> int:
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text[:WIDEST])


def _sheet_name(title: str) -> str | None:
    # Excel allows 31 UTF-16 units, of which an emoji or a rare kanji takes two.
    units = NOT_IN_SHEET_NAME.sub(" ", title).encode("utf-16-le")
    return units[: 2 * 31].decode("utf-16-le", errors="ignore").strip("' ") or None
