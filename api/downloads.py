"""Grades, positions, answers and clusters as files."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from math import inf
from typing import Any

from django.db.models import Sum
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotAuthenticated
from rest_framework.views import APIView

from api.errors import Problem
from api.request import SignedInRequest
from lessons.accounts.models import Event
from lessons.attempts.models import Answer
from lessons.classes.models import Assignment, Classroom
from lessons.lab import exports
from lessons.lab.analyses import selection_of
from lessons.lab.models import Analysis
from lessons.posting.refusing import refuse, sign_in_first, wants_a_page
from lessons.reports import grade_files
from lessons.reports.gradebook import gradebook
from lessons.reports.work_files import answer_rows, position_rows
from lessons.tables.writing import csv_lines, xlsx_bytes
from lessons.weight import weigh

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
A_FILE = {(200, "*/*"): OpenApiTypes.BINARY, 400: Problem, 404: Problem}


def csv_response(rows: Iterable[grade_files.Row], name: str) -> HttpResponseBase:
    return file_response(csv_lines(rows), f"{name}.csv", "text/csv; charset=utf-8")


def file_response(content: bytes | Iterable[bytes], name: str, media_type: str) -> HttpResponseBase:
    kind = HttpResponse if isinstance(content, bytes) else StreamingHttpResponse
    return kind(content, media_type, headers={"Content-Disposition": content_disposition_header(True, name)})


class Download(APIView):
    def handle_exception(self, exc: Exception) -> Any:
        """A person who pressed a button gets a page, and a program gets JSON."""
        response = super().handle_exception(exc)
        if not wants_a_page(self.request._request):
            return response
        if isinstance(exc, NotAuthenticated):
            return sign_in_first(self.request._request)
        if response.status_code == 404:
            return render(self.request._request, "404.html", status=404)
        return refuse(self.request._request, response.data["detail"])


class GradeOptions(serializers.Serializer[Any]):
    section = serializers.CharField(default="", allow_blank=True)
    shape = serializers.ChoiceField(["full", "moodle", "canvas"], default="full")
    assignment = serializers.IntegerField(
        default=None, min_value=0, max_value=2**62, help_text="An LMS's file has one."
    )
    out_of = serializers.DecimalField(
        7, 2, default=Decimal(100), min_value=Decimal("0.01"), help_text="That assignment's points in the LMS."
    )
    title = serializers.CharField(default="", allow_blank=True, max_length=255, help_text="Its title in the LMS.")
    on_time = serializers.BooleanField(default=False, help_text="Leave late work out of an LMS's scores.")


class Grades(Download):
    @extend_schema(parameters=[GradeOptions], responses=A_FILE)
    def get(self, request: SignedInRequest, pk: int, extension: str) -> HttpResponseBase:
        """The gradebook out of 100, or one assignment in an LMS's shape, for the class's staff."""
        classroom = Classroom.objects.reviewed_by(request.user).get(pk=pk)
        options = GradeOptions().run_validation(request.query_params)
        weigh(classroom.members.count(), heavy=500, huge=inf)
        shape, chosen = options.pop("shape"), options.pop("assignment")
        if shape == "full":
            book = gradebook(classroom, classroom.members.students().in_section(options["section"]))
            rows, name = grade_files.full_rows(book, classroom), f"{classroom} - {_('Grades')}"
        elif chosen is None:
            raise serializers.ValidationError({"assignment": _("A file for an LMS holds one assignment. Say which.")})
        else:
            assignment = classroom.assignments.get(pk=chosen)
            file = grade_files.lms_file(assignment, **options | {"out_of": float(options["out_of"])})
            rows = file.moodle_rows() if shape == "moodle" else file.canvas_rows()
            name = f"{classroom} - {assignment.lesson.slug} - {shape.title()}"
        Event.objects.create(action=Event.Action.EXPORTED, actor=request.user, classroom=classroom, detail="grades")
        if extension == "xlsx":
            return file_response(xlsx_bytes(rows, title=name, frozen_columns=2), f"{name}.xlsx", XLSX)
        return csv_response(list(rows), name)


class StudentOptions(serializers.Serializer[Any]):
    section = serializers.CharField(default="", allow_blank=True)
    names = serializers.BooleanField(default=False, help_text="Otherwise students have pseudonyms.")


def _logged_rows[R](request: SignedInRequest, assignment: Assignment, what: str, rows_of: Callable[..., R]) -> R:
    options = StudentOptions().run_validation(request.query_params)
    detail = f"{what} of {assignment.lesson.slug}"
    Event.objects.create(
        action=Event.Action.EXPORTED, actor=request.user, classroom=assignment.classroom, detail=detail
    )
    return rows_of(assignment, section=options["section"], with_names=options["names"])


class PositionsFile(Download):
    @extend_schema(parameters=[StudentOptions], responses=A_FILE)
    def get(self, request: SignedInRequest, pk: int) -> HttpResponseBase:
        """Every student's positions, one row for each center of each, for the class's staff."""
        assignment = Assignment.objects.reviewed_by(request.user).get(pk=pk)
        weigh(assignment.attempts.aggregate(count=Sum("position_count", default=0))["count"], heavy=500, huge=50_000)
        rows = _logged_rows(request, assignment, "positions", position_rows)
        return csv_response(rows, f"{assignment.classroom} - {assignment.lesson.slug}")


class AnswersFile(Download):
    @extend_schema(parameters=[StudentOptions], responses=A_FILE)
    def get(self, request: SignedInRequest, pk: int) -> HttpResponseBase:
        """Every student's answers, one row for each, for the class's staff."""
        assignment = Assignment.objects.reviewed_by(request.user).get(pk=pk)
        weigh(Answer.objects.filter(attempt__assignment=assignment).count(), heavy=500, huge=50_000)
        rows = _logged_rows(request, assignment, "answers", answer_rows)
        return csv_response(rows, f"{assignment.classroom} - {assignment.lesson.slug} - answers")


class ClusteredTable(Download):
    @extend_schema(responses=A_FILE)
    def get(self, request: SignedInRequest, pk: int, extension: str) -> HttpResponseBase:
        """An analysis's table with a cluster column, or the lines of scikit-learn that read its CSV file."""
        analysis = Analysis.objects.visible_to(request.user).with_tables().get(pk=pk)
        if extension == "xlsx":
            exports.refuse_a_huge_workbook(analysis)
        if extension != "py":
            weigh(analysis.table.size)
        selection = selection_of(analysis)
        if extension == "py":
            return file_response(exports.script(analysis, selection).encode(), "clusters.py", "text/x-python")
        if extension == "xlsx":
            return file_response(exports.workbook(analysis, selection), "clusters.xlsx", XLSX)
        return csv_response(exports.clustered_rows(analysis, selection), "clusters")
