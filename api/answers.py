from typing import Any

from django.db.models import F, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.response import Response

from api.attempts import News, news
from api.errors import Problem
from api.positions import DeviceTimeField
from api.request import SignedInRequest
from lessons.attempts.answering import answer
from lessons.attempts.loading import own_attempt
from lessons.attempts.models import Answer, Attempt
from lessons.attempts.sittings import shows_results


class NewAnswer(serializers.Serializer[Any]):
    id = serializers.UUIDField(default=None, help_text="Made by the client. Sending it again stores nothing.")
    step = serializers.CharField(max_length=40)
    question = serializers.CharField(max_length=40)
    reply = serializers.JSONField(
        help_text="An option's key or its index from 0, a number, a point, a text or an item's list."
    )
    made_at = DeviceTimeField(default=None, help_text="The answer made last is the one that stands.")


class Verdict(News):
    """The verdicts and the score are null while a graded check's results are withheld."""

    right = serializers.BooleanField(allow_null=True)
    first_right = serializers.BooleanField(allow_null=True, help_text="Of the answer that counts towards the score.")
    mistake = serializers.CharField(allow_null=True, allow_blank=True)
    score = serializers.FloatField(allow_null=True)
    late = serializers.BooleanField(help_text="It came after the check closed, and waits for a teacher to accept it.")


class AnswerSerializer(serializers.Serializer[Answer]):
    id = serializers.UUIDField(source="client_id", allow_null=True)
    step = serializers.CharField(source="step_key")
    question = serializers.CharField(source="question_key")
    reply = serializers.JSONField()
    right = serializers.BooleanField(source="shown_right", allow_null=True)
    mistake = serializers.CharField(source="shown_mistake", allow_null=True, allow_blank=True)
    late = serializers.BooleanField(source="is_held")
    made_at = serializers.DateTimeField(allow_null=True)
    received_at = serializers.DateTimeField()


class Answers(generics.ListAPIView[Answer]):
    """An attempt's answers in order of arrival, for its owner and the class's staff."""

    request: SignedInRequest
    serializer_class = AnswerSerializer

    def get_queryset(self) -> QuerySet[Answer]:
        attempt = Attempt.objects.visible_to(self.request.user).get(pk=self.kwargs["pk"])
        if shows_results(attempt) or attempt.member.user_id != self.request.user.pk:
            return attempt.answers.annotate(shown_right=F("is_right"), shown_mistake=F("mistake"))
        return attempt.answers.all()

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
        verdict: dict[str, object] = dict.fromkeys(("right", "first_right", "mistake", "score"))
        if shows_results(attempt):
            answered = attempt.summary.answers.get(stored.question)
            verdict = {"right": stored.is_right, "mistake": stored.mistake, "score": attempt.summary.score}
            verdict["first_right"] = answered is not None and answered.scored.is_right
        return Response({**verdict, "late": stored.is_held, **news(attempt)})
