"""Staff's marks for written answers."""

from collections.abc import Collection, Iterable

from django.db import transaction

from lessons.accounts.models import User
from lessons.attempts.models import Answer, Criterion, Mark, scored_among
from lessons.attempts.progress import recount_answers
from lessons.attempts.sittings import open_sittings
from lessons.classes.models import Assignment, Classroom


class MarkedMeanwhile(Exception):
    pass


def set_marking(*, assignment: Assignment, is_on: bool) -> None:
    """Marks are kept while it is off."""
    Assignment.objects.filter(pk=assignment.pk).update(marks_writing=is_on)
    # One by one, so that others' saves get their turn.
    for attempt in list(assignment.attempts.values_list("pk", flat=True)):
        recount_answers(attempt)


def to_mark(assignment: Assignment, question: str, section: str = "") -> list[Answer]:
    """Each student's scored answer, with any mark. One that they can still change is left for later."""
    students = assignment.students().in_section(section)
    answers = Answer.objects.filter(attempt__assignment=assignment, attempt__member__in=students, question=question)
    still_open = open_sittings(assignment)
    scored = scored_among(answers.select_related("mark"), assignment)
    return sorted((answer for answer in scored if answer.attempt_id not in still_open), key=lambda answer: answer.pk)


@transaction.atomic
def give_mark(*, answer: Answer, met: Collection[int], comment: str, seen_revision: int, by: User) -> None:
    """Raises MarkedMeanwhile rather than replace a mark that the marker has not seen."""
    rubric = _locked_rubric(answer.attempt.assignment, answer.question)
    mark = Mark.objects.filter(answer=answer).first() or Mark(answer=answer)
    if mark.revision != seen_revision:
        raise MarkedMeanwhile
    mark.met, mark.share, mark.comment, mark.marked_by = sorted(met), _share(rubric, met), comment, by
    mark.revision += 1
    mark.save()
    recount_answers(answer.attempt_id)


@transaction.atomic
def change_rubric(*, assignment: Assignment, question: str, criteria: Collection[Criterion]) -> None:
    """Those with an id replace the stored ones. The marks already given change with it."""
    _locked_rubric(assignment, question)
    assignment.criteria.filter(question=question).exclude(pk__in=[each.pk for each in criteria if each.pk]).delete()
    for criterion in criteria:
        criterion.assignment, criterion.question = assignment, question
        criterion.save()
    marks = Mark.objects.filter(answer__attempt__assignment=assignment, answer__question=question)
    for pk, attempt, met, share in list(marks.values_list("pk", "answer__attempt", "met", "share")):
        if share != _share(criteria, met):
            Mark.objects.filter(pk=pk).update(share=_share(criteria, met))
            recount_answers(attempt)


def copy_rubrics(*, original: Classroom, copy: Classroom) -> None:
    twins = dict(copy.assignments.values_list("lesson", "pk"))
    criteria = Criterion.objects.filter(assignment__classroom=original, assignment__lesson__in=twins).order_by("pk")
    Criterion.objects.bulk_create(
        Criterion(assignment_id=twins[lesson], question=question, text=text, points=points)
        for lesson, question, text, points in criteria.values_list("assignment__lesson", "question", "text", "points")
    )


def _locked_rubric(assignment: Assignment, question: str) -> list[Criterion]:
    """Markers of one assignment take turns, until the transaction ends."""
    Assignment.objects.select_for_update(no_key=True).get(pk=assignment.pk)
    return list(assignment.criteria.filter(question=question))


def _share(rubric: Iterable[Criterion], met: Collection[int]) -> float:
    return sum(each.points for each in rubric if each.pk in met) / (sum(each.points for each in rubric) or 1)
