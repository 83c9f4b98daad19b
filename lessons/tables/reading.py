"""An uploaded file or pasted cells as rows of text.

All rows have the same length, and empty rows keep their place, so a row's index plus one is the
number that a spreadsheet shows beside it.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from charset_normalizer import from_bytes

from .delimited import split_rows
from .errors import TableError
from .layout import SAMPLE_ROWS
from .limits import Limits
from .spaced import is_spaced, split_at_spaces
from .workbooks import Sheet, is_workbook, read_workbook

__all__ = ["Limits", "read_measurements", "read_table", "read_text"]

# These decode as text, and some school systems do save a web page under the name roster.xls.
OTHER_DOCUMENT = re.compile(r"\s*(%PDF-|\{\\rtf|<(\?xml|!doctype|html|head|meta|table)\b)", re.IGNORECASE)


def read_table(data: bytes, *, language: str, limits: Limits) -> list[list[str]]:
    """Read CSV, TSV, xlsx, xls or ods. The uploader's language decides which encodings are likely."""
    limits.check(size=len(data))
    rows = read_workbook(data, limits).rows if is_workbook(data) else split_rows(_decode(data, language))
    return _rectangle(rows, limits)


def read_text(text: str, *, limits: Limits) -> list[list[str]]:
    """Read cells pasted from a spreadsheet, or CSV typed by hand."""
    limits.check(size=len(text.encode(errors="replace")))
    return _rectangle(_pasted_rows(text), limits)


def read_measurements(content: bytes | str, *, language: str, limits: Limits, sheet: int | None = None) -> Sheet:
    """A file or pasted text that should hold numbers. Knowing that, it reads more shapes than the other two."""
    is_pasted = isinstance(content, str)
    limits.check(size=len(content.encode(errors="replace") if isinstance(content, str) else content))
    if isinstance(content, bytes) and is_workbook(content):
        found = read_workbook(content, limits, "numbers" if sheet is None else str(sheet))
        return found._replace(rows=_rectangle(found.rows, limits))
    text = content if isinstance(content, str) else _decode(content, language)
    rows = _pasted_rows(text) if is_pasted else split_rows(text)
    first = list(islice(rows, SAMPLE_ROWS))
    if is_spaced(text, first):
        limits.check(rows=text.strip().count("\n"), columns=max(len(line.split()) for line in text.split("\n")) // 2)
        return Sheet(_rectangle(split_at_spaces(text), limits))
    # R writes a name for each row, and no heading above those names.
    below = [row for row in first[1:] if row]
    if below and len(first[0]) > 1 and all(len(row) == len(first[0]) + 1 for row in below) and below[0][-1]:
        first[0].insert(0, "")
    return Sheet(_rectangle(chain(first, rows), limits))


def _pasted_rows(text: str) -> Iterator[list[str]]:
    # Spreadsheets copy with tabs, and leave the commas in "Baker, Tom" unquoted.
    return split_rows(text, delimiter="\t" if "\t" in text.strip() else None)


def _decode(data: bytes, language: str) -> str:
    # Almost any bytes are valid cp1252, so offering it makes short CP932 files ambiguous.
    candidates = ["utf_8", "utf_16", "cp932", "euc_jp" if language.startswith("ja") else "cp1252"]
    matches = from_bytes(data, cp_isolation=candidates, threshold=10)
    # They come best first, but valid UTF-8 is no accident: a short "Noël" also reads well as CP932.
    match = min(matches, key=lambda found: found.encoding != "utf_8", default=None)
    if match is None or "\0" in str(match) or OTHER_DOCUMENT.match(str(match)):
        raise TableError("unreadable")
    return str(match)


def _rectangle(rows: Iterable[list[str]], limits: Limits) -> list[list[str]]:
    """Drop the empty cells to the right and below, which count against no limit, and pad the rest."""
    table = []
    height = width = 0
    for number, row in enumerate(rows, start=1):
        while row and not row[-1]:
            row.pop()
        if row:
            height, width = number, max(width, len(row))
            limits.check(rows=height, columns=width)
        if number <= limits.rows:
            table.append(row)
    if not height:
        raise TableError("empty")
    del table[height:]
    for row in table:
        row += [""] * (width - len(row))
    return table
