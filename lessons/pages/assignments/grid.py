"""Students by steps."""

from uuid import UUID

from django.http import HttpResponse
from django.utils.safestring import mark_safe

from lessons.accounts.middleware import SignedInRequest
from lessons.classes.deadlines import Deadlines
from lessons.exercises.progress import Summary
from lessons.pages.checks.running import check_progress
from lessons.pages.classes.access import chosen_section, reviewed_assignment, staff_page
from lessons.pages.fragments import Fragment
from lessons.reports.outline import outline
from lessons.reports.standings import standings
from lessons.reports.versions import every_step, versions_in_use


def grid(request: SignedInRequest, pk: int) -> HttpResponse:
    assignment = reviewed_assignment(request, pk)
    if assignment.lesson.is_check:
        return check_progress(request, assignment)
    students = standings(assignment, chosen_section(request))
    versions = versions_in_use(assignment, (student.version for student in students))
    columns = every_step(versions)
    deadlines, overrides = Deadlines(assignment), dict(assignment.overrides.values_list("member", "score"))

    dots, cells = Fragment("assignments/grid.html#dots"), dict[object, str]()

    def steps_of(version: UUID, summary: Summary) -> str:
        # Many students have come as far as one another, and they are outlined once.
        pattern = version, frozenset(summary.goals), *((id, got.scored.is_right) for id, got in summary.answers.items())
        if pattern not in cells:
            lines = outline(versions[version].exercises, versions[version].prose, summary)
            by_key = {line.key: line.dots for line in lines}
            cells[pattern] = mark_safe("".join(dots(dots=by_key.get(column.key)) for column in columns))
        return cells[pattern]

    rows, scored = [], Fragment("assignments/grid.html#score")
    for row in students:
        summary = row.summary or Summary()
        is_late = summary.earned_after(deadlines.late_from(row.member, row.section))
        earned = summary.score if row.attempt else None
        score = scored(earned=earned, override=overrides.get(row.member), is_pending=summary.is_pending)
        rows.append((row, is_late, row.version and steps_of(row.version, summary), score, str(row.positions or "")))
    context = {"assignment": assignment, "columns": columns, "rows": rows, "has_moves": not assignment.is_lab_task}
    return staff_page(request, assignment.classroom, "assignments/grid.html", context)
