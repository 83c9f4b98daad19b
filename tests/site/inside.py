"""Functions for `tests.server.call`, which runs them on a real data folder."""

from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from lessons.accounts.models import User
from lessons.attempts.commenting import send_comment
from lessons.attempts.models import Answer, Attempt
from lessons.attempts.progress import from_scratch
from lessons.classes.models import Classroom, Override
from lessons.content.models import Wording
from tests.attempts.rebuilding import survives_rebuilding
from tests.cast import make_analysis


def furnish():
    """Add to the demo class the kinds of record that it lacks."""
    attempt, teacher = Attempt.objects.earliest("pk"), User.objects.get(username="teacher")
    send_comment(author=teacher, text="よい見立てです。", moments={attempt.pk: 1})
    Override.objects.create(
        assignment=attempt.assignment, member=attempt.member, score=0.42, reason="Oral exam", set_by=teacher
    )
    analysis = make_analysis(attempt.member.user, handed_in_to=attempt.member.classroom)
    Classroom.with_previews.create(name="Preview", is_preview=True)
    assert Answer.objects.exists()
    return {"attempt": attempt.pk, "analysis": analysis.pk}


def what_to_erase():
    """Each one's page, and what must be typed there."""
    student, classroom = User.objects.get(username="student"), Classroom.objects.get()
    return {
        "the student": [f"/accounts/{student.pk}/erase/", student.username],
        "the class": [f"/classes/{classroom.pk}/erase/", classroom.name],
    }


def count_rows():
    ours = [model for model in apps.get_models() if model.__module__.startswith("lessons.")]
    return {model._meta.label: model._base_manager.count() for model in ours}


def changed_by_rebuilding():
    return [attempt.pk for attempt in Attempt.objects.all() if not survives_rebuilding(attempt)]


def lowered_by_rebuilding():
    """Goals may have become easier to meet since a release, so its progress need not come out the same."""
    return [each.pk for each in Attempt.objects.all() if from_scratch(each.pk).summary.score < each.summary.score]


def unfinished_with_full_marks():
    full = [attempt for attempt in Attempt.objects.all() if attempt.summary.score == 1]
    assert full
    return [attempt.pk for attempt in full if not attempt.summary.finished]


def japanese_wording():
    return "".join(text for wording in Wording.objects.filter(language="ja") for text in wording.rendered.values())


def age_sessions():
    """The next request of each has to renew it."""
    for session in Session.objects.all():
        Session.objects.save(session.pk, session.get_decoded() | {"renewed": 0}, session.expire_date)


def undo_a_migration():
    call_command("migrate", "admin", "0002", verbosity=0)


def record_a_later_migration():
    MigrationRecorder(connection).record_applied("attempts", "9999_later")


def break_invitations():
    """Every code that is tried then ends in a 500."""
    with connection.cursor() as cursor:
        cursor.execute("DROP TABLE accounts_invitation")
