import uuid
from datetime import timedelta

import pytest
from django.utils import timezone

from lessons.attempts.progress import from_scratch
from tests.cast import client_for


@pytest.fixture
def question(student):
    return student.attempt.exercises.steps[0].questions[0]


@pytest.fixture
def url(student):
    return f"/api/v1/attempts/{student.id}/answers/"


@pytest.fixture
def send(student, question, url):
    def send(reply, **fields):
        body = {"step": "one-group", "question": question.key, "reply": reply, **fields}
        return student.client.post(url, body, content_type="application/json")

    return send


def wrong(question):
    return next(option for option in question.options if option != question.right)


def test_a_repeated_id_stores_nothing_and_returns_its_own_verdict(student, question, send):
    first = str(uuid.uuid4())
    assert send(wrong(question), id=first).json()["right"] is False
    assert send(question.right, id=str(uuid.uuid4())).json()["right"] is True
    assert send(question.right, id=first).json()["right"] is False
    assert student.attempt.answers.count() == 2


def test_answers_are_listed_in_order_of_arrival_with_or_without_an_id(teacher, question, send, url):
    send(question.right)
    send(question.options.index(wrong(question)))
    listed = client_for(teacher).get(url).json()["results"]
    assert [(row["step"], row["question"], row["reply"]) for row in listed] == [
        ("one-group", question.key, question.right),
        ("one-group", question.key, wrong(question)),
    ]


@pytest.mark.parametrize("reply", [-1, 6, True, 0.5, "0"])
def test_what_is_no_option_is_refused(send, reply):
    assert send(reply).json()["detail"] == "Choose one of the options."


def test_an_old_answer_that_arrives_late_is_kept_and_does_not_stand(student, question, send):
    now = timezone.now()
    send(question.right, made_at=now.isoformat())
    send(wrong(question), made_at=(now - timedelta(hours=1)).isoformat())
    (answered,) = student.attempt.summary.answers.values()
    assert (answered.tries, answered.latest.reply) == (2, question.right)
    assert "That's right" in student.client.get(f"/attempts/{student.id}/steps/one-group/").text
    assert student.attempt.summary == from_scratch(student.id).summary
