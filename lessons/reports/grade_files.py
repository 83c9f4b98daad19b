"""The gradebook as rows for a spreadsheet, for Moodle and for Canvas. Scores are out of 100."""

from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal

from django.utils.translation import gettext as _

from lessons.classes.models import Classroom
from lessons.reports.gradebook import Grade, Gradebook

Row = list[str | float | None]


def out_of_100(score: float | None) -> float | None:
    return None if score is None else float((Decimal(str(score)) * 100).quantize(Decimal("0.01"), ROUND_HALF_UP))


def full_rows(book: Gradebook, classroom: Classroom) -> Iterator[Row]:
    parts = [_("score (%)"), _("on time (%)"), f"{_('due')} ({classroom.time_zone})", _("reason for override")]
    yield [_("Student ID"), _("Name"), _("Section"), *(f"{a}: {part}" for a in book.assignments for part in parts)]
    for member, grades in book.rows:
        row: Row = [member.shown_id, member.name, member.section]
        for grade in grades:
            due = f"{grade.due.astimezone(classroom.zone):%Y-%m-%d %H:%M}" if grade.due else None
            reason = grade.override.reason if grade.override else None
            row += [out_of_100(grade.final), out_of_100(grade.on_time), due, reason]
        yield row


def moodle_rows(book: Gradebook, *, on_time: bool) -> Iterator[Row]:
    """No other rows: one unknown user would abort Moodle's import."""
    yield ["ID number", "Name", *map(str, book.assignments)]
    for member, grades in book.rows:
        yield [member.shown_id, member.name, *_scores(grades, on_time)]


def canvas_rows(book: Gradebook, *, on_time: bool) -> Iterator[Row]:
    """Canvas reads these headers in English only, and in this order."""
    yield ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *map(str, book.assignments)]
    yield ["Points Possible", None, None, None, None, *(100 for _assignment in book.assignments)]
    for member, grades in book.rows:
        user_id, login_id = (None, member.shown_id) if "@" in member.shown_id else (member.shown_id, None)
        yield [member.name, member.canvas_id, user_id, login_id, member.section, *_scores(grades, on_time)]


def _scores(grades: list[Grade], on_time: bool) -> list[float | None]:
    return [out_of_100(grade.on_time if on_time else grade.final) for grade in grades]
