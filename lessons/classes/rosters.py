"""What a school's roster would change in a class. Only this class's members are ever looked at."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from lessons.classes.claims import is_same_name
from lessons.classes.models import ClassRole, Classroom, Member, Status
from lessons.tables.roster import Student

Outcome = Literal["new", "changed", "joined", "unchanged", "removed"]


@dataclass(frozen=True)
class Change:
    student: Student
    outcome: Outcome
    member: Member | None


def plan_import(classroom: Classroom, students: Sequence[Student]) -> list[Change]:
    """What an import would do to each student. Nothing is written."""
    by_id = {member.school_id: member for member in classroom.members.holding_ids()}
    # Someone who joined by code and was removed stays out, unless the row is plainly another person's.
    removed = {
        m.school_id: m
        for m in classroom.members.filter(class_role=ClassRole.STUDENT, status=Status.REMOVED, on_roster=False)
    }
    for student in students:
        if (member := removed.get(student.id)) and is_same_name(member.name, student.name):
            by_id.setdefault(student.id, member)
    students = _with_lost_zeros(students, by_id)
    return [Change(student, _outcome(student, by_id.get(student.id)), by_id.get(student.id)) for student in students]


def _with_lost_zeros(students: Sequence[Student], by_id: dict[str, Member]) -> list[Student]:
    """A spreadsheet turns 00101 into 101. With the same name, that is the same student."""
    missing = by_id.keys() - {student.id for student in students}
    shortened = {id.lstrip("0"): by_id[id] for id in missing if by_id[id].on_roster}

    def restored(student: Student) -> Student:
        member = None if student.id in by_id else shortened.get(student.id)
        if member and is_same_name(member.name, student.name):
            return replace(student, id=member.school_id, written_id=member.shown_id)
        return student

    return list(map(restored, students))


def _outcome(student: Student, member: Member | None) -> Outcome:
    if member is None:
        return "new"
    if member.status == Status.REMOVED:
        return "removed"
    if not member.on_roster:
        return "joined"
    same = all(getattr(member, field) == value for field, value in roster_values(student).items())
    return "unchanged" if same else "changed"


def roster_values(student: Student) -> dict[str, str]:
    """A file without a section column leaves the sections as they are."""
    values = {
        "name": student.name,
        "section": student.section,
        "written_id": student.written_id,
        "canvas_id": student.canvas_id[:50],
    }
    return {field: value for field, value in values.items() if value}
