"""A class's lessons, as one of its students sees them."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from uuid import UUID

from lessons.attempts.models import Attempt, Comment
from lessons.attempts.sittings import shows_results, sitting_of
from lessons.attempts.starting import is_too_late
from lessons.classes.deadlines import Deadlines
from lessons.classes.models import Assignment, Member, Status
from lessons.content.models import exercises_of, latest_version_ids, prose_of_each
from lessons.exercises.steps import Exercises
from lessons.pages.pictures import Still, cover_of


@dataclass
class Card:
    number: int  # among the lessons. A check has none of its own.
    member: Member
    assignment: Assignment
    attempt: Attempt | None
    version_id: UUID
    summary: str
    due: datetime | None
    unread: list[Comment]
    override: float | None

    @property
    def exercises(self) -> Exercises:
        return exercises_of(self.version_id)

    @property
    def picture(self) -> Still | None:
        return cover_of(self.version_id)

    @property
    def tasks_done(self) -> int:
        return len(self.attempt.summary.goals) + len(self.attempt.summary.answers) if self.attempt else 0

    @cached_property
    def is_finished(self) -> bool:
        if self.attempt and self.assignment.is_graded:
            return sitting_of(self.attempt).is_closed
        return self.attempt is not None and self.attempt.summary.finished

    @cached_property
    def shows_score(self) -> bool:
        if self.attempt:
            return shows_results(self.attempt)
        return not self.assignment.is_graded or self.assignment.released_at is not None

    @cached_property
    def is_missed(self) -> bool:
        return self.attempt is None and is_too_late(self.assignment, self.member)

    @property
    def needs_an_account(self) -> bool:
        return self.assignment.is_graded and self.member.user is not None and self.member.user.is_guest

    @property
    def is_open(self) -> bool:
        return self.attempt is not None or (
            self.assignment.has_opened and not (self.is_missed or self.needs_an_account)
        )


def cards_of(member: Member) -> list[Card]:
    if member.status != Status.ACTIVE:
        return []
    attempts = {attempt.assignment_id: attempt for attempt in member.attempts.defer("details")}
    overrides = dict(member.overrides.values_list("assignment", "score"))
    unread = Comment.objects.filter(attempt__member=member, is_read=False).select_related("attempt")
    assignments = member.classroom.assignments.in_course_order().prefetch_related("extensions")
    latest = latest_version_ids(each.lesson_id for each in assignments)
    versions = [
        attempts[each.pk].version_id if each.pk in attempts else each.as_tailored(latest[each.lesson_id])
        for each in assignments
    ]
    cards, number, prose = [], 0, prose_of_each(versions)
    for assignment, version in zip(assignments, versions, strict=True):
        number += not assignment.lesson.is_check
        if attempt := attempts.get(assignment.pk):
            attempt.assignment = assignment
        due = Deadlines(assignment).due(member.pk, member.section)
        comments = [comment for comment in unread if comment.attempt.assignment_id == assignment.pk]
        summary, override = prose[version].get("summary", ""), overrides.get(assignment.pk)
        cards.append(Card(number, member, assignment, attempt, version, summary, due, comments, override))
    return cards


def next_up(cards: list[Card]) -> Card | None:
    """The lesson last worked on or, if that is finished, the next that is not."""
    latest = max(cards, key=lambda card: card.attempt.summary.active_at if card.attempt else -1, default=None)
    start = cards.index(latest) if latest else 0
    return next((card for card in cards[start:] + cards[:start] if card.is_open and not card.is_finished), None)
