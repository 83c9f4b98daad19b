"""An assignment's positions and answers, as tidy rows."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import batched
from operator import attrgetter, itemgetter
from typing import Any

from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from lessons.attempts.models import Answer, Position, scored_among
from lessons.classes.deadlines import Deadlines
from lessons.classes.models import Assignment
from lessons.content.models import exercises_of
from lessons.exercises.questions import Drawn, Written
from lessons.reports.grade_files import Row
from lessons.reports.standings import Standing, standings

OF_A_POSITION = ["position", "step", "dataset", "source", "center", "x", "y", "error", "made_at", "received_at", "late"]
OF_A_POSITION += ["unit", "outlier_x", "outlier_y", "further"]
OF_AN_ANSWER = ["step", "question", "kind", "item", "concept", "reply", "right", "mistake", "mark", "comment"]
OF_AN_ANSWER += ["scored", "made_at", "received_at", "late"]


def pseudonym(member: int) -> str:
    """The same in every file of one class, and unrelated to that person's in another. It needs the secret key."""
    return "s" + salted_hmac("pseudonym", str(member), algorithm="sha256").hexdigest()[:12]


def _students(assignment: Assignment, section: str, with_names: bool) -> tuple[Row, list[tuple[Row, Standing]]]:
    """The first columns, and what each student has in them."""
    begun = [student for student in standings(assignment, section) if student.attempt]
    if with_names:
        return ["student", "name", "section"], [([each.shown_id, each.name, each.section], each) for each in begun]
    # Sorted, since the roster's order would give the names away.
    return ["student"], [([name], each) for name, each in sorted((pseudonym(each.member), each) for each in begun)]


def _with_own_rows[R](
    students: list[tuple[Row, Standing]], rows: QuerySet[Any, R], attempt_of: Callable[[R], int]
) -> Iterator[tuple[Row, Standing, list[R]]]:
    """A few students a query: all at once would take much memory, and one at a time much longer."""
    most_positions = max((student.positions or 1 for _who, student in students), default=1)
    for some in batched(students, max(1, min(50, 20_000 // most_positions)), strict=False):
        own = defaultdict[int | None, list[R]](list)
        for row in rows.filter(attempt__in=[student.attempt for _who, student in some]):
            own[attempt_of(row)].append(row)
        yield from ((who, student, own[student.attempt]) for who, student in some)


def _local(assignment: Assignment, time: datetime | None) -> str | None:
    return time.astimezone(assignment.classroom.zone).isoformat(timespec="milliseconds") if time else None


def position_rows(assignment: Assignment, *, section: str, with_names: bool) -> Iterator[Row]:
    """One for each center of each position."""
    deadlines, (header, students) = Deadlines(assignment), _students(assignment, section, with_names)
    yield [*header, *OF_A_POSITION]
    positions = Position.objects.order_by("attempt", "number").values_list(
        *("attempt", "number", "step", "dataset__number", "source"),
        *("centers", "setting", "error", "made_at", "received_at"),
    )
    for who, student, own in _with_own_rows(students, positions, itemgetter(0)):
        late_from = deadlines.late_from(student.member, student.section)
        for _attempt, number, step, dataset, source, centers, setting, error, made_at, received_at in own:
            times = [_local(assignment, time) for time in (made_at, received_at)]
            late = int(received_at.timestamp() >= late_from)
            rest = [error, *times, late, setting.unit, *(setting.outlier or (None, None))]
            for center, (x, y, *further) in enumerate(centers):
                yield [*who, number, step, dataset, source, center, x, y, *rest, " ".join(map(str, further))]


def answer_rows(assignment: Assignment, *, section: str, with_names: bool) -> Iterator[Row]:
    deadlines, (header, students) = Deadlines(assignment), _students(assignment, section, with_names)
    yield [*header, *OF_AN_ANSWER]
    every_answer = Answer.objects.select_related("mark").order_by("pk")
    for who, student, answers in _with_own_rows(students, every_answer, attrgetter("attempt_id")):
        assert student.version
        tasks, late_from = exercises_of(student.version).tasks, deadlines.late_from(student.member, student.section)
        scored = {each.question: each for each in scored_among(answers, assignment)}
        for answer in answers:
            question = tasks[answer.question]
            item = [question.of.value, question.item.concept.value] if isinstance(question, Drawn) else [None, None]
            reply = json.dumps(answer.reply) if isinstance(answer.reply, list) else answer.reply
            right = None if isinstance(question, Written) else int(answer.is_right)
            mark = answer.given_mark
            is_late = answer.is_held if assignment.is_graded else answer.received_at.timestamp() >= late_from
            yield [
                *(*who, answer.step_key, answer.question_key, str(question.__struct_config__.tag), *item, reply),
                *(right, answer.mistake, *([mark.share, mark.comment] if mark else [right, None])),
                int(scored.get(answer.question) is answer),
                *(_local(assignment, answer.made_at), _local(assignment, answer.received_at), int(is_late)),
            ]
