"""Returning scores. Saving knows nothing of this: what is due is found by comparing with what was last sent."""

from collections import defaultdict
from contextlib import closing
from datetime import UTC, datetime, timedelta
from math import inf
from typing import TYPE_CHECKING, Any

from django.db import transaction
from django.db.models import Case, F, IntegerField, OuterRef, Subquery, When
from django.db.models.functions import Coalesce
from django.utils import timezone

from lessons.attempts.models import Attempt
from lessons.classes.deadlines import Deadlines
from lessons.classes.models import Classroom, Override
from lessons.lti.claims import FULL_MARKS
from lessons.lti.models import ABSENT, PENDING, Link, Platform, Score, ScoreQuerySet, SendingProblem
from lessons.reports.grade_files import scaled
from lessons.reports.gradebook import Grade, gradebook

if TYPE_CHECKING:
    from lessons.lti.protocol.grades import GradeService

# Far longer than a try can take. If a server dies in one, another takes the score up after this.
CLAIM = timedelta(minutes=5)
FIRST_WAIT, LONGEST_WAIT = timedelta(seconds=30), timedelta(hours=1)
# Moodle compares whole seconds, and refuses a score that is no later than the last.
BETWEEN_SCORES = timedelta(seconds=2)
OUTDATED, UNRELEASED = -2, -3  # revisions that no attempt has
# Or Canvas uses up one of the student's attempts. Its other flag, prioritize_non_tool_grade, would keep a grade
# that the teacher typed, but would also block our own later scores.
CANVAS_FLAGS = {"https://canvas.instructure.com/lti/submission": {"new_submission": False}}


def send_due_scores() -> None:
    for platform in Platform.objects.filter(is_active=True):
        scores = Score.objects.sendable().filter(link__course__platform=platform)
        catch_up(scores=scores)
        if due := list(scores.due().order_by("not_before").values_list("pk", flat=True)):
            _send_all(platform, due)


def catch_up(*, scores: ScoreQuerySet) -> None:
    """Copy the gradebook's score into those whose attempt, override or deadline has changed."""
    _note_deadlines(scores)
    same = {"assignment": OuterRef("link__assignment"), "member": OuterRef("member")}
    stale = scores.annotate(
        new_revision=Case(
            When(link__assignment__is_graded=True, link__assignment__released_at=None, then=UNRELEASED),
            default=Coalesce(Subquery(Attempt.objects.filter(**same).values("revision")), ABSENT),
            output_field=IntegerField(),
        ),
        new_override=Coalesce(Subquery(Override.objects.filter(**same).values("score")), float(ABSENT)),
    ).exclude(revision=F("new_revision"), override=F("new_override"))
    by_class: dict[Classroom, list[Any]] = defaultdict(list)
    for score in stale.select_related("link", "member__classroom").order_by("pk"):
        by_class[score.member.classroom].append(score)
    for classroom, changed in by_class.items():
        # Read after the revisions, so that work which arrives in between is noticed next time.
        rows = gradebook(classroom, {score.member for score in changed}).rows
        grades = {(member.pk, grade.assignment.pk): grade for member, row in rows for grade in row}
        with transaction.atomic():
            for score in changed:
                grade = grades.get((score.member_id, score.link.assignment_id))
                is_released = score.new_revision != UNRELEASED
                is_still_open = is_released and grade is not None and grade.is_being_taken
                as_read = {field: getattr(score, field) for field in ("pk", "revision", "override", "late_from")}
                Score.objects.filter(**as_read).update(
                    value=_value(grade, score.link) if is_released and not is_still_open else None,
                    # Time alone can close a check, so an open one is looked at again.
                    revision=OUTDATED if is_still_open else score.new_revision,
                    override=score.new_override,
                )


def _value(grade: Grade | None, link: Link) -> float | None:
    if grade and grade.is_pending:
        return PENDING
    return grade.for_an_lms(on_time=link.on_time_only) if grade else None


def _note_deadlines(scores: ScoreQuerySet) -> None:
    """A due time, an extension, a section, archiving and the teacher's choice can each change what counts."""
    if (switched := scores.filter(link__on_time_only=False, late_from__isnull=False)).exists():
        switched.update(late_from=None, revision=OUTDATED)
    links = Link.objects.filter(on_time_only=True, pk__in=scores.values("link"))
    for link in links.select_related("assignment__classroom").prefetch_related("assignment__extensions"):
        deadlines, changed = Deadlines(link.assignment), defaultdict(list)
        for pk, member, section, known in link.scores.values_list("pk", "member", "member__section", "late_from"):
            late_from = deadlines.late_from(member, section)
            if (time := None if late_from == inf else late_from) != known:
                changed[time].append(pk)
        for time, pks in changed.items():
            Score.objects.filter(pk__in=pks).update(late_from=time, revision=OUTDATED)


def claim(pk: int) -> bool:
    """One UPDATE on one table, so that of any number of servers exactly one is told yes."""
    return bool(Score.objects.filter(pk=pk).due().update(claimed_until=timezone.now() + CLAIM, tries=F("tries") + 1))


def _send_all(platform: Platform, due: list[int]) -> None:
    from lessons.lti.protocol.grades import GradeService

    with closing(GradeService(platform)) as service:
        for pk in due:
            # What is wrong with the LMS would be wrong for the rest too.
            if claim(pk) and _send(service, pk) in (SendingProblem.UNREACHABLE, SendingProblem.NO_ACCESS):
                return


def _send(service: GradeService, pk: int) -> SendingProblem | None:
    from lessons.lti.protocol.grades import NotDelivered

    row = Score.objects.filter(pk=pk)
    score = row.select_related("link", "identity").get()
    try:
        service.send(score.link.line_item, _report(score))
    except NotDelivered as error:
        now, wait = timezone.now(), min(FIRST_WAIT * 2 ** min(score.tries - 1, 10), LONGEST_WAIT)
        row.update(problem=error.problem, detail=error.detail, not_before=now + wait, claimed_until=now)
        return error.problem
    now = timezone.now()
    row.update(
        sent=score.value,
        sent_at=now,
        tries=0,
        problem="",
        detail="",
        not_before=now + BETWEEN_SCORES,
        claimed_until=now,
    )
    return None


def _report(score: Score) -> dict[str, Any]:
    report: dict[str, Any] = {"userId": score.identity.sub, "timestamp": _stamp(timezone.now()), **CANVAS_FLAGS}
    if score.value is None:  # an override, or a release, was taken back
        return report | {"activityProgress": "Initialized", "gradingProgress": "NotReady"}
    if score.value == PENDING:
        return report | {"activityProgress": "Submitted", "gradingProgress": "PendingManual"}
    if earned_at := _last_earned(score):
        # Or an LMS that was down at the due time would call the work late.
        report["submission"] = {"submittedAt": _stamp(earned_at)}
    is_final = score.value == 1 or score.override != ABSENT or score.link.assignment.is_graded
    return report | {
        "scoreGiven": scaled(score.value),
        "scoreMaximum": FULL_MARKS,
        "activityProgress": "Completed" if is_final else "InProgress",
        # Moodle and Canvas ignore a score that is said to be pending.
        "gradingProgress": "FullyGraded",
    }


def _last_earned(score: Score) -> datetime | None:
    attempt = (
        Attempt.objects.filter(assignment=score.link.assignment_id, member=score.member_id).defer("details").first()
    )
    if attempt is None:
        return None
    goals, answers = attempt.summary.goals.values(), attempt.summary.answers.values()
    times = [goal.at for goal in goals] + [answer.scored.at for answer in answers if answer.scored.is_right]
    counted = [time for time in times if time < (score.late_from or inf)]
    return datetime.fromtimestamp(max(counted), UTC) if counted else attempt.started_at


def _stamp(time: datetime) -> str:
    return time.isoformat(timespec="milliseconds")
