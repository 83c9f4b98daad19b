from typing import Any

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.views import APIView

from api.errors import Problem
from api.request import SignedInRequest
from lessons.attempts.commenting import first_unread
from lessons.attempts.loading import own_attempt
from lessons.attempts.models import Attempt
from lessons.attempts.progress import feedback_token
from lessons.attempts.serializers import AttemptSerializer, ExperimentWithHistorySerializer, any_step, step_json
from lessons.attempts.sittings import hand_in
from lessons.surveys.models import survey_of


class StepDetail(APIView):
    @extend_schema(responses={200: any_step("AnyStepWithHistory", ExperimentWithHistorySerializer), 404: Problem})
    def get(self, request: SignedInRequest, pk: int, key: str) -> Response:
        """One step of your own attempt, as you left it."""
        attempt = Attempt.objects.owned_by(request.user).get(pk=pk)
        if (step := attempt.exercises.step(key)) is None:
            raise Http404
        return Response(step_json(attempt, step, ExperimentWithHistorySerializer))


class HandIn(APIView):
    @extend_schema(request=None, responses={200: AttemptSerializer, 404: Problem})
    def post(self, request: SignedInRequest, pk: int) -> Response:
        """Close your own attempt at a graded check. On anything else, or a second time, it changes nothing."""
        hand_in(attempt=own_attempt(pk, request.user))
        return Response(AttemptSerializer(own_attempt(pk, request.user)).data)


class Controls(serializers.Serializer[Any]):
    paused = serializers.BooleanField()
    hold_centroid = serializers.BooleanField()
    closed_steps = serializers.ListField(child=serializers.CharField())


class News(serializers.Serializer[Any]):
    controls = Controls(help_text="How the teacher is leading the lesson.")
    feedback = serializers.CharField(help_text="Changes whenever goals or hints do.")
    unread_comment = serializers.CharField(allow_null=True, help_text="The page of the first one.")


def news(attempt: Attempt) -> dict[str, object]:
    unread = first_unread(attempt)
    return {
        "controls": attempt.assignment.controls,
        "feedback": feedback_token(attempt),
        "unread_comment": unread and unread.get_absolute_url(),
    }


class IdleNews(News):
    survey = serializers.CharField(allow_null=True, help_text="Its page, while the class is asked for its dots.")


class AttemptNews(APIView):
    @extend_schema(responses={200: IdleNews, 404: Problem})
    def get(self, request: SignedInRequest, pk: int) -> Response:
        """What an idle lesson page polls for. Send `X-Poll: 1`, or the poll keeps the session alive."""
        attempt = own_attempt(pk, request.user)
        survey = survey_of(attempt.assignment.classroom_id)
        return Response(
            {**news(attempt), "survey": survey.get_absolute_url() if survey and survey.is_running else None}
        )
