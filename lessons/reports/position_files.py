"""An assignment's positions as tidy rows: one for each center of each position."""

import secrets
from collections.abc import Iterator

from lessons.attempts.models import Position
from lessons.classes.deadlines import Deadlines
from lessons.classes.models import Assignment
from lessons.reports.grade_files import Row
from lessons.reports.standings import standings

COLUMNS = ["position", "step", "dataset", "source", "center", "x", "y", "error", "made_at", "received_at", "late"]


def position_rows(assignment: Assignment, *, section: str, with_names: bool) -> Iterator[Row]:
    deadlines, zone = Deadlines(assignment), assignment.classroom.zone
    students = [(secrets.token_hex(4), row) for row in standings(assignment, section) if row.attempt]
    if not with_names:
        students.sort()  # by the random id, since the roster's order would give the names away
    yield [*(["student", "name", "section"] if with_names else ["student"]), *COLUMNS]

    # A query a student keeps memory small.
    for random_id, student in students:
        who = [student.shown_id, student.name, student.section] if with_names else [f"s{random_id}"]
        late_from = deadlines.late_from(student.member, student.section)
        positions = Position.objects.filter(attempt=student.attempt).order_by("number")
        for number, step, dataset, source, centers, error, made_at, received_at in positions.values_list(
            "number", "step", "dataset__number", "source", "centers", "error", "made_at", "received_at"
        ):
            times = [time.astimezone(zone).isoformat(timespec="milliseconds") for time in (made_at, received_at)]
            late = int(received_at.timestamp() >= late_from)
            for center, (x, y) in enumerate(centers):
                yield [*who, number, step, dataset, source, center, x, y, error, *times, late]
