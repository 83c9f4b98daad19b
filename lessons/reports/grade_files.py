"""The gradebook as rows for a spreadsheet, for Moodle and for Canvas."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache

from django.utils.translation import gettext as _

from lessons.classes.models import Assignment, Classroom, Member
from lessons.reports.gradebook import Gradebook, gradebook

Row = list[str | float | None]


@lru_cache(maxsize=4096)  # a class has few different scores
def scaled(score: float | None, out_of: float = 100) -> float | None:
    """The one figure that pages, files and an LMS all get."""
    if score is None:
        return None
    return float((Decimal(str(score)) * Decimal(str(out_of))).quantize(Decimal("0.01"), ROUND_HALF_UP))


def full_rows(book: Gradebook, classroom: Classroom) -> Iterator[Row]:
    parts = [_("score (%)"), _("on time (%)"), f"{_('due')} ({classroom.time_zone})", _("reason for override")]
    yield [_("Student ID"), _("Name"), _("Section"), *(f"{a}: {part}" for a in book.assignments for part in parts)]
    for member, grades in book.rows:
        row: Row = [member.shown_id, member.name, member.section]
        for grade in grades:
            due = f"{grade.due.astimezone(classroom.zone):%Y-%m-%d %H:%M}" if grade.due else None
            reason = grade.override.reason if grade.override else None
            scores: Row = [_("pending")] * 2 if grade.is_pending else [scaled(grade.final), scaled(grade.on_time)]
            row += [*scores, due, reason]
        yield row


@dataclass(frozen=True)
class LmsFile:
    """One assignment. Both LMSs erase a grade at a blank, and Moodle gives up at an id that it does not know."""

    title: str
    out_of: float
    scores: list[tuple[Member, float | None]]
    without_id: list[Member]
    without_score: list[Member]

    def moodle_rows(self) -> Iterator[Row]:
        yield ["ID number", "Name", self.title]
        for member, score in self.scores:
            yield [member.shown_id, member.name, score]

    def canvas_rows(self) -> Iterator[Row]:
        """Canvas reads these headers in English only, and in this order."""
        yield ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", self.title]
        yield ["Points Possible", None, None, None, None, int(self.out_of) if self.out_of % 1 == 0 else self.out_of]
        for member, score in self.scores:
            user_id, login_id = (None, member.shown_id) if "@" in member.shown_id else (member.shown_id, None)
            yield [member.name, member.canvas_id, user_id, login_id, member.section, score]


def lms_file(
    assignment: Assignment, *, section: str, title: str = "", out_of: float = 100, on_time: bool = False
) -> LmsFile:
    classroom = assignment.classroom
    # Canvas finds a column by its exact title, so this one does not change with the language or the wording.
    file = LmsFile(title or f"k-means: {assignment.lesson.slug}", out_of, [], [], [])
    for member, (grade,) in gradebook(classroom, classroom.members.students().in_section(section), assignment).rows:
        score = grade.for_an_lms(on_time=on_time)
        if score is None:
            file.without_score.append(member)
        elif not member.has_school_id:
            file.without_id.append(member)
        else:
            file.scores.append((member, scaled(score, out_of)))
    return file
