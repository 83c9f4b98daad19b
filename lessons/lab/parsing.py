"""From a file to what the lab stores."""

import zlib
from dataclasses import dataclass

import msgspec

from lessons.tables.data import DATA_LIMITS, MAX_DATA_ROWS, Data, DecimalMark, find_header, read_data
from lessons.tables.errors import TableError

Rows = list[list[str]]
HEAD_ROWS, HEAD_WIDTH = 25, 40


@dataclass(frozen=True)
class Parsed:
    cells: bytes
    head: Rows
    header_row: int | None
    decimal_mark: DecimalMark | None
    data: Data


def unpack(cells: bytes) -> Rows:
    return msgspec.json.decode(zlib.decompress(cells), type=Rows)


def parse_file(content: bytes | str, language: str, decimal_mark: DecimalMark | None = None) -> Parsed:
    # Loaded on first use, as a server that sees no table can spare the readers' memory.
    from lessons.tables.reading import read_table, read_text

    try:
        if isinstance(content, str):
            rows = read_text(content, limits=DATA_LIMITS)
        else:
            rows = read_table(content, language=language, limits=DATA_LIMITS)
    except TableError as error:
        if error.code == "too_many_rows":  # the reader's own limit leaves room for empty rows
            error.details = {"limit": MAX_DATA_ROWS}
        raise
    return _parsed(zlib.compress(msgspec.json.encode(rows), 1), rows, find_header(rows), decimal_mark)


def parse_again(cells: bytes, header_row: int | None, decimal_mark: DecimalMark | None) -> Parsed:
    return _parsed(cells, unpack(cells), header_row, decimal_mark)


def _parsed(cells: bytes, rows: Rows, header_row: int | None, decimal_mark: DecimalMark | None) -> Parsed:
    head = [[cell[:HEAD_WIDTH] for cell in row] for row in rows[: (header_row or 0) + HEAD_ROWS]]
    return Parsed(cells, head, header_row, decimal_mark, read_data(rows, header_row, decimal_mark=decimal_mark))


def column_of(cells: bytes, index: int, row_numbers: list[int]) -> list[str]:
    rows = unpack(cells)
    return [rows[number - 1][index][:HEAD_WIDTH] for number in row_numbers]
