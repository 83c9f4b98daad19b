"""Text with commas, semicolons or tabs between its cells."""

import csv
import re
from collections.abc import Iterator

from clevercsv.consistency import ConsistencyDetector
from clevercsv.dialect import SimpleDialect

from .errors import TableError

DELIMITERS = "\t;,"  # A tie goes to the one that is least likely to be part of a cell.
SAMPLE_LENGTH = 8_000
EXCEL_HINT = re.compile(r'"?sep=([^\r\n"])"?(\r\n?|\n)', re.IGNORECASE)
LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")


def split_rows(text: str, *, delimiter: str | None = None) -> Iterator[list[str]]:
    text = text.removeprefix("\ufeff")
    if hint := EXCEL_HINT.match(text):
        # Excel obeys this line and does not show it, so it has no row number.
        delimiter, text = hint[1], text[hint.end() :]
    delimiter = delimiter or _find_delimiter(text)
    text = _with_quotations_kept(text.rstrip(f"{delimiter} \r\n\x1a"), delimiter)
    lines = (line[0] for line in LINE.finditer(text))  # a StringIO would copy the text, at four bytes a letter
    # Unless the reader is strict, one stray quote silently swallows the rows after it.
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 1
    try:
        for row in reader:
            if reader.line_num > number and _has_swallowed_rows(row, delimiter):
                raise TableError("broken_quotes", row=number)
            yield row
            number += 1
    except csv.Error as error:
        if '"' in text:
            raise TableError("broken_quotes", row=number) from error
        raise TableError("unreadable") from error


def _has_swallowed_rows(row: list[str], delimiter: str) -> bool:
    """Two stray quotes, such as ditto marks, make one cell of the end of a row and the start of a later one."""
    for index, cell in enumerate(row):
        first, *others = re.split(r"\r\n?|\n", cell)
        ends_a_row = first.count(delimiter) == len(row) - 1 - index > 0 and first[-1].isdigit()
        if others and ends_a_row and others[-1].count(delimiter) == index:
            return True
    return False


def _with_quotations_kept(text: str, delimiter: str) -> str:
    """Spreadsheets copy a cell such as `"Big" one` as it is, and the reader would take it for a broken quoted cell."""
    plain = rf"[^{re.escape(delimiter)}\r\n]"
    quoted, quotation = rf'"(?:[^"]++|"")*+"(?!{plain})', rf'"(?:(?!"){plain})*+"{plain}++'

    def kept(cell: re.Match[str]) -> str:
        return '"' + cell[1].replace('"', '""') + '"' if cell[1] else cell[0]

    return re.sub(rf"(?<!{plain}) *+(?:{quoted}|({quotation}))", kept, text) if '"' in text else text


def _find_delimiter(text: str) -> str:
    sample = text.lstrip("\r\n")[:SAMPLE_LENGTH]
    # Left to itself, the detector may also take the apostrophe of O'Neill for a quote.
    dialects = [SimpleDialect(delimiter, '"', "") for delimiter in DELIMITERS if delimiter in sample]
    if len(dialects) < 2:
        return next((delimiter for delimiter in DELIMITERS if delimiter in sample), ",")
    scores = ConsistencyDetector(skip=False).compute_consistency_scores(sample, dialects)
    return str(max(dialects, key=lambda dialect: scores[dialect].Q or 0).delimiter)
