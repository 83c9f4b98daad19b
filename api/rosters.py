from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.response import Response
from rest_framework.views import APIView

from api.errors import Problem
from api.request import SignedInRequest
from lessons.classes.models import Classroom
from lessons.classes.rosters import plan_import
from lessons.classes.table_messages import explain_problem
from lessons.classes.uploads import read_upload
from lessons.tables.roster import ROSTER_LIMITS, find_columns, read_roster


class Upload(serializers.Serializer[Any]):
    file = serializers.FileField()


class RosterStudent(serializers.Serializer[Any]):
    username = serializers.CharField(source="student.id")
    student_id = serializers.CharField(source="student.written_id", help_text="As the file writes it.")
    name = serializers.CharField(source="student.name")
    section = serializers.CharField(source="student.section", allow_blank=True)
    outcome = serializers.ChoiceField(["new", "changed", "joined", "unchanged", "removed"])


class RosterPreview(serializers.Serializer[Any]):
    students = RosterStudent(many=True)
    problems = serializers.ListField(child=serializers.CharField(), help_text="Each names its row.")


class PreviewRoster(APIView):
    parser_classes = [MultiPartParser]

    @extend_schema(request=Upload, responses={200: RosterPreview, 400: Problem, 404: Problem, 413: Problem})
    def post(self, request: SignedInRequest, pk: int) -> Response:
        """What importing this roster would do, for the class's teachers. Nothing is changed."""
        classroom = Classroom.objects.managed_by(request.user).get(pk=pk)
        rows = read_upload(Upload().run_validation(request.data)["file"], ROSTER_LIMITS)
        if (columns := find_columns(rows)) is None:
            problem = _("No header row names both a student ID and a name. Choose the columns on the roster page.")
            return Response({"students": [], "problems": [problem]})
        roster = read_roster(rows, columns)
        preview = {
            "students": plan_import(classroom, roster.students),
            "problems": map(explain_problem, roster.problems),
        }
        return Response(RosterPreview(preview).data)
