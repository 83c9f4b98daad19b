from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.response import Response

from api.attempts import News, news
from api.errors import Problem
from api.positions import DeviceTimeField
from api.request import SignedInRequest
from lessons.attempts.answering import answer
from lessons.attempts.models import Answer, Attempt
from lessons.attempts.recording import own_attempt


class NewAnswer(serializers.Serializer[Any]):
    id = serializers.UUIDField(default=None, help_text="Made by the client. Sending it again stores nothing.")
    step = serializers.CharField(max_length=40)
    question = serializers.CharField(max_length=40)
    reply = serializers.JSONField(help_text="An option's key or its index from 0, a number, a point or a text.")
    made_at = DeviceTimeField(default=None, help_text="The answer made last is the one that stands.")


class Verdict(News):
    right = serializers.BooleanField()
    first_right = serializers.BooleanField(help_text="Only the first answer to arrive counts towards the score.")
    score = serializers.FloatField()


class AnswerSerializer(serializers.Serializer[Answer]):
    id = serializers.UUIDField(source="client_id", allow_null=True)
    step = serializers.CharField(source="step_key")
    question = serializers.CharField(source="question_key")
    reply = serializers.JSONField()
    right = serializers.BooleanField(source="is_right")
    made_at = serializers.DateTimeField(allow_null=True)
    received_at = serializers.DateTimeField()


class Answers(generics.ListAPIView[Answer]):
    """An attempt's answers in order of arrival, for its owner and the class's staff."""

    request: SignedInRequest
    serializer_class = AnswerSerializer

    def get_queryset(self) -> QuerySet[Answer]:
        return Attempt.objects.visible_to(self.request.user).get(pk=self.kwargs["pk"]).answers.all()

    @extend_schema(request=NewAnswer, responses={200: Verdict, 400: Problem, 404: Problem})
    def post(self, request: SignedInRequest, pk: int) -> Response:
        """Answer a question of your own attempt."""
        own_attempt(pk, request.user)  # someone else's attempt is a 404, whatever the body
        given = NewAnswer().run_validation(request.data)
        attempt, stored = answer(
            attempt_id=pk,
            user=request.user,
            step_key=given["step"],
            question_key=given["question"],
            reply=given["reply"],
            client_id=given["id"],
            made_at=given["made_at"],
        )
        first, score = attempt.summary.answers[stored.question].first, attempt.summary.score
        return Response({"right": stored.is_right, "first_right": first.is_right, "score": score, **news(attempt)})
