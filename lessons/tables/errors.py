"""Why a whole table is refused. Callers turn the code and its details into a sentence."""

from typing import Literal

ErrorCode = Literal[
    "too_large",  # limit, in bytes
    "unpacks_too_large",
    "too_many_rows",  # limit
    "too_many_columns",  # limit
    "too_many_students",  # limit
    "empty",
    "no_students",
    "unreadable",
    "encrypted",
    "broken_quotes",  # row
    "uneven_row",  # row
]


class TableError(Exception):
    def __init__(self, code: ErrorCode, **details: int | str) -> None:
        super().__init__(code, details)
        self.code = code
        self.details = details
