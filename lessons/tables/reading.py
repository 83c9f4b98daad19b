"""An uploaded file or pasted cells as rows of text.

All rows have the same length, and empty rows keep their place, so a row's index plus one is the
number that a spreadsheet shows beside it.
"""

import re
from collections.abc import Iterable

from charset_normalizer import from_bytes

from .delimited import split_rows
from .errors import TableError
from .limits import Limits
from .workbooks import is_workbook, read_workbook

__all__ = ["Limits", "read_table", "read_text"]

# These decode as text, and some school systems do save a web page under the name roster.xls.
OTHER_DOCUMENT = re.compile(r"\s*(%PDF-|\{\\rtf|<(\?xml|!doctype|html|head|meta|table)\b)", re.IGNORECASE)


def read_table(data: bytes, *, language: str, limits: Limits) -> list[list[str]]:
    """Read CSV, TSV, xlsx, xls or ods. The uploader's language decides which encodings are likely."""
    limits.check(size=len(data))
    rows = read_workbook(data, limits) if is_workbook(data) else split_rows(_decode(data, language))
    return _rectangle(rows, limits)


def read_text(text: str, *, limits: Limits) -> list[list[str]]:
    """Read cells pasted from a spreadsheet, or CSV typed by hand."""
    limits.check(size=len(text.encode(errors="replace")))
    # Spreadsheets copy with tabs, and leave the commas in "Baker, Tom" unquoted.
    return _rectangle(split_rows(text, delimiter="\t" if "\t" in text.strip() else None), limits)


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
    return [row + [""] * (width - len(row)) for row in table[:height]]
