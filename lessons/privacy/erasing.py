"""Erasing a person, rows of a roster or a class for good."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.db import connection, transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from lessons.accounts import throttle
from lessons.accounts.models import Event, User
from lessons.attempts.models import Attempt
from lessons.classes import membership
from lessons.classes.models import Classroom, Member, Override
from lessons.lab.tables import delete_table, delete_unused
from lessons.privacy.records import records_of

# Someone with an account, a student who never arrived, or a class.
Subject = User | Member | Classroom


def what_will_go(subject: Subject) -> list[tuple[str, int]]:
    kinds = [rows for rows in records_of(subject, with_mentions=False) if not rows.model._meta.auto_created]
    if isinstance(subject, User):
        kinds.append(subject.tables.all())
    return [(str(rows.model._meta.verbose_name_plural), count) for rows in kinds if (count := rows.count())]


def possible_rows(subject: Subject) -> list[Member]:
    """Rows of rosters that may be this person too. Only someone who knows them can tell: ids and names repeat."""
    if isinstance(subject, Classroom):
        return []
    if isinstance(subject, User):
        known_as = [(subject.username, subject.name), *subject.memberships.values_list("school_id", "name")]
        rows = Q(user=subject, on_roster=True, verified=False)
    else:
        known_as, rows = [(subject.school_id, subject.name)], Q()
    ids, names = zip(*known_as, strict=True)
    rows |= Q(user=None) & (Q(school_id__in=ids) | Q(name__in=names))
    found = Member.objects.filter(rows).select_related("classroom").order_by("classroom", "pk")
    return [row for row in found if row != subject]


def erase(*, subject: Subject, by: User, with_rows: Collection[int] = ()) -> list[Member]:
    """`with_rows` are the ids of those possible rows that are this person. Returns the others, which stay."""
    with _erasing(f"{subject._meta.model_name} {subject.pk}", by):
        rows = possible_rows(subject)
        for row in rows:
            if row.pk in with_rows:
                membership.delete_empty_places(classroom=row.classroom, member_ids=[row.pk])
            elif row.user_id:
                membership.leave_unconfirmed_place(member=row)
        _delete(subject)
    return [row for row in rows if row.pk not in with_rows]


def erase_places(*, classroom: Classroom, member_ids: Collection[int], by: User) -> int:
    with _erasing("rows of a roster", by, classroom):
        return membership.delete_empty_places(classroom=classroom, member_ids=member_ids)


def holds_work(classroom: Classroom) -> bool:
    return (
        Attempt.objects.by_students().filter(assignment__classroom=classroom).exists()
        or Override.objects.filter(assignment__classroom=classroom).exists()
        or classroom.analyses.exists()
    )


def erase_unused_class(*, classroom: Classroom, by: User) -> None:
    with _erasing(f"classroom {classroom.pk}", by):
        # The strongest locks, which also keep out a student who is just starting.
        list(Classroom.objects.select_for_update().filter(pk=classroom.pk))
        list(classroom.assignments.select_for_update())
        if holds_work(classroom):
            raise ValidationError(_("This class holds work or grades, so it cannot be deleted. Archive it instead."))
        _delete(classroom)


def _stop_their_work(subject: User | Classroom) -> None:
    """A save or a start that is under way finishes first. Later ones wait, and then find nothing to add to."""
    if isinstance(subject, Classroom):
        subject.lock()
    places = subject.members.all() if isinstance(subject, Classroom) else subject.memberships.all()
    list(places.select_for_update().order_by("pk").values_list("pk"))
    list(Attempt.objects.filter(member__in=places).select_for_update().order_by("pk").values_list("pk"))


def _delete(subject: Subject) -> None:
    if not isinstance(subject, Member):
        _stop_their_work(subject)
    LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(subject), object_id=subject.pk).delete()
    if isinstance(subject, User):
        throttle.unlock(subject.username)
        for table in subject.tables.only("pk", "owner"):
            delete_table(table)
    elif isinstance(subject, Classroom):
        _take_out_of_the_log(subject)
        elsewhere = Member.objects.exclude(classroom=subject).exclude(user=None).values("user")
        User.objects.filter(return_code__isnull=False, memberships__classroom=subject).exclude(
            pk__in=elsewhere
        ).delete()
    else:
        subject.classroom.lock()
        Member.objects.get(pk=subject.pk, user=None)  # raises if they have arrived meanwhile
    subject.delete()
    delete_unused()


def _take_out_of_the_log(classroom: Classroom) -> None:
    """Release 0.1.0 wrote a class's name into an entry's text, as in "positions: NAME - centroid"."""
    named = re.compile(rf": {re.escape(classroom.name)}( - [a-z0-9-]+)?$")
    for event in Event.objects.filter(detail__contains=f": {classroom.name}"):
        event.detail = named.sub("", event.detail)
        event.save(update_fields=["detail"])


@contextmanager
def _erasing(what: str, by: User, classroom: Classroom | None = None) -> Iterator[None]:
    """`what` names nobody: the log must not keep what was erased."""
    _sqlite("PRAGMA secure_delete=ON")  # or the rows would stay readable in the file's free pages
    with transaction.atomic():
        Event.objects.create(action=Event.Action.ERASED, actor=by, detail=what, classroom=classroom)
        yield
    _sqlite("PRAGMA wal_checkpoint(TRUNCATE)")


def _sqlite(pragma: str) -> None:
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        with connection.cursor() as cursor:
            cursor.execute(pragma)
