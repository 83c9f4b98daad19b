"""Compiled queries use Django's inner workings, so they are held to what the ORM gives."""

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from lessons.accounts.sessions import ACTIVE_USER, LIVE_SESSION, SessionStore
from lessons.attempts import loading, recording
from lessons.attempts.models import Attempt, Position
from lessons.compiled import Compiled


def fields(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def test_every_compiled_query_gives_the_row_that_the_orm_does(student, classmate):
    student.move("one-group", [1.5, 2])
    attempt, position, session = Attempt.objects.get(), Position.objects.get(), Session.objects.first()
    pairs = [
        (loading.OWN_ATTEMPT.first(pk=attempt.pk, user=student.user.pk), attempt),
        (loading.ASSIGNMENT.first(pk=attempt.assignment_id), attempt.assignment),
        (recording.OWN_DATASET.first(attempt=attempt.pk, pk=position.dataset_id), position.dataset),
        (recording.KNOWN_POSITION.first(attempt=attempt.pk, id=position.client_id), position),
        (ACTIVE_USER.first(pk=student.user.pk), attempt.member.user),
        (LIVE_SESSION.first(key=session.pk, now=timezone.now()), session),
    ]
    assert [fields(compiled) for compiled, _row in pairs] == [fields(row) for _compiled, row in pairs]
    assert loading.OWN_ATTEMPT.first(pk=attempt.pk, user=classmate.pk) is None
    assert LIVE_SESSION.first(key=session.pk, now=session.expire_date) is None


def test_django_loads_a_session_through_the_private_method_that_we_replace(student, monkeypatch):
    key = Session.objects.first().pk
    assert SessionStore(key).load()
    monkeypatch.setattr(LIVE_SESSION, "first", lambda **values: None)
    store = SessionStore(key)
    assert (store.load(), store.session_key) == ({}, None)


def test_a_query_cannot_freeze_the_time(db):
    with pytest.raises(TypeError, match="Placeholder"):
        Compiled(lambda: Session.objects.filter(expire_date__gt=timezone.now())).first()


def test_a_batch_takes_no_more_queries_than_one_position(student):
    def queries(count):
        positions = [student.position("one-group", [1, 1]) for _ in range(count)]
        with CaptureQueriesContext(connection) as captured:
            reply = student.client.post(
                f"/api/v1/attempts/{student.id}/positions/", {"positions": positions}, "application/json"
            )
        assert reply.status_code == 200
        return len(captured)

    assert queries(1) >= queries(50)
