"""The students in a table, and what is wrong with the rows that give none."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from . import headers
from .canvas import Gradebook
from .cells import cell_at, id_at
from .columns import Columns, Rows, find_columns
from .errors import TableError
from .identifiers import as_written, normalise_id
from .limits import Limits

__all__ = [
    "MAX_STUDENTS",
    "ROSTER_LIMITS",
    "Columns",
    "Roster",
    "RowProblem",
    "Student",
    "find_columns",
    "read_roster",
]

MAX_STUDENTS = 5_000
# Room for titles and an empty row after every student, and for a gradebook's column per assignment.
ROSTER_LIMITS = Limits(bytes=5 * 2**20, rows=12_000, columns=500)
LONGEST = {"id": 150, "name": 150, "section": 50}

# Controls, line breaks, changes of writing direction, and the marks of a failed decoding.
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffd]")
FORMULA_ERROR = re.compile(r"#(N/A|NAME\?|(REF|VALUE|NUM|NULL|DIV/0|SPILL|CALC)!)", re.IGNORECASE)
# 2.03E+11, a float too long to be exact, and 20,270,001. Without its sign, 26E001 is an ordinary id.
MANGLED_ID = re.compile(r"\d([.,]\d+)?e\+\d+|\d+\.0|\d{1,3}(,\d{3})+|\d{1,3}( \d{3}){2,}")
BARE_HOMEROOM = re.compile(r"(\d+|\w)組?")

ProblemCode = Literal[
    "missing_id",
    "missing_name",
    "duplicate_id",  # id, first_row
    "mangled_id",  # id
    "too_long",  # field, limit
    "control_characters",  # field
    "formula_error",  # field, value
]


@dataclass(frozen=True)
class Student:
    row: int  # as a spreadsheet numbers it
    id: str
    name: str
    section: str = ""
    canvas_id: str = ""
    written_id: str = field(default="", compare=False)  # in the file's own case, which an LMS may insist on


@dataclass(frozen=True)
class RowProblem:
    row: int
    code: ProblemCode
    details: dict[str, int | str] = field(default_factory=dict)


@dataclass(frozen=True)
class Roster:
    students: list[Student]
    problems: list[RowProblem]


def read_roster(rows: Rows, columns: Columns) -> Roster:
    """Each row gives a student or problems. Someone listed twice under one name counts once."""
    students: dict[str, Student] = {}
    problems: list[RowProblem] = []
    for student in _entries(rows, columns):
        if found := list(_problems(student)):
            problems += found
            continue
        first = students.setdefault(student.id, student)
        if first.name.split() != student.name.split():
            problems.append(RowProblem(student.row, "duplicate_id", {"id": student.id, "first_row": first.row}))
        if len(students) > MAX_STUDENTS:
            raise TableError("too_many_students", limit=MAX_STUDENTS)
    if not (students or problems):
        raise TableError("no_students")
    return Roster(list(students.values()), problems)


def _entries(rows: Rows, columns: Columns) -> Iterator[Student]:
    """Every row that is meant as a student, unchecked."""
    start = 0 if columns.header_row is None else columns.header_row + 1
    header = rows[start - 1] if 0 < start <= len(rows) else []
    keys = [headers.header_key(cell) for cell in header]
    gradebook = Gradebook.from_header(keys)
    year = _year_column(keys, columns.section)
    # Lists made for printing have spare rows with only a seat number, and repeat their header.
    nobody = {("", ""), (_id(header, columns), _name(header, columns))}
    for number, row in enumerate(rows[start:], start=start + 1):
        student_id, name = _id(row, columns), _name(row, columns)
        if (student_id, name) in nobody or (gradebook and not gradebook.is_student(row)):
            continue
        if not (student_id and name) and _is_total(row):
            continue
        section = _section(id_at(row, year), id_at(row, columns.section))
        canvas_id = gradebook.canvas_id(row) if gradebook else ""
        written_id = as_written(id_at(row, columns.id))
        yield Student(number, student_id, name, section, canvas_id, written_id)


def _id(row: Sequence[str], columns: Columns) -> str:
    return normalise_id(id_at(row, columns.id))


def _name(row: Sequence[str], columns: Columns) -> str:
    return " ".join(filter(None, (cell_at(row, column) for column in columns.name)))


def _is_total(row: Sequence[str]) -> bool:
    return headers.header_key(next(filter(None, row))) in headers.TOTAL


def _year_column(keys: list[str], section: int | None) -> int | None:
    if cell_at(keys, section) not in headers.HOMEROOM:
        return None
    return next((column for column, key in enumerate(keys) if key in headers.YEAR), None)


def _section(year: str, section: str) -> str:
    # Every year has a 3組, so 2年 3組 becomes 2-3.
    if year and BARE_HOMEROOM.fullmatch(section):
        return f"{year.removesuffix('年')}-{section.removesuffix('組')}"
    return section


def _problems(student: Student) -> Iterator[RowProblem]:
    row = student.row
    if not student.id:
        yield RowProblem(row, "missing_id")
    if not student.name:
        yield RowProblem(row, "missing_name")
    for name, text in (("id", student.id), ("name", student.name), ("section", student.section)):
        if len(text) > LONGEST[name]:
            yield RowProblem(row, "too_long", {"field": name, "limit": LONGEST[name]})
        # Some scripts need joiners in names, but nobody could type an id with one.
        elif CONTROL.search(text) or (name == "id" and not text.isprintable()):
            yield RowProblem(row, "control_characters", {"field": name})
        elif FORMULA_ERROR.fullmatch(text):
            yield RowProblem(row, "formula_error", {"field": name, "value": text.upper()})
        elif name == "id" and MANGLED_ID.fullmatch(text):
            yield RowProblem(row, "mangled_id", {"id": text.upper()})
