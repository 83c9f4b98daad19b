"""A lab task: the teacher's form for it, the student's page, and the report."""

import zlib
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from lessons.accounts.middleware import SignedInRequest
from lessons.accounts.models import User
from lessons.attempts.models import Attempt, Criterion
from lessons.attempts.starting import start_or_resume
from lessons.classes.deadlines import Deadlines
from lessons.classes.models import Assignment
from lessons.lab import tasks
from lessons.lab.analyses import name_clusters
from lessons.lab.models import LARGE, Analysis, Table, Task
from lessons.lab.profiles import Description
from lessons.lab.tables import delete_unused
from lessons.pages.assignments.forms import AssignmentForm
from lessons.pages.checks.rubrics import RubricForms
from lessons.pages.classes.access import managed_assignment, managed_class, refuse_more_work, staff_page
from lessons.pages.forms import posted
from lessons.pages.lab.forms import NamesForm
from lessons.pages.lab.refusals import refusals_into
from lessons.pages.privacy import after_the_notice
from lessons.tables.cells import one_line

MOST_PROMPTS, LONGEST_PROMPT = 5, 300
RUBRIC = [
    _("The columns and their scales suit the question"),
    _("The reason for k rests on evidence"),
    _("The names fit the clusters' profiles"),
    _("The conclusion follows from the result, and says what it cannot show"),
]


class TaskForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=100)
    instructions = forms.CharField(
        label=_("Instructions"), max_length=2000, required=False, widget=forms.Textarea({"rows": 3})
    )
    table = forms.ModelChoiceField(
        Table.objects.none(),
        label=_("Table"),
        required=False,
        empty_label=_("Students bring their own"),
        help_text=_("To give one of your own, add it in the lab first. Students see all of its sheet."),
    )
    prompts = forms.CharField(
        label=_("Further questions, one to a line"),
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("Every report already names its clusters, gives a reason for k and draws a conclusion."),
    )

    def __init__(self, data: QueryDict | None, user: User, task: Task | None = None) -> None:
        super().__init__(data)
        # Another teacher of the class may have given the present one.
        tables = Table.objects.usable_by(user) | Table.objects.filter(
            pk__in=[task.table_id] if task and task.table_id else []
        )
        self.fields["table"].queryset = tables.defer(*LARGE)  # type: ignore[attr-defined]
        if task:
            self.initial = {"title": str(task), "instructions": task.instructions, "table": task.table_id}
            self.initial["prompts"] = "\n".join(task.prompts)

    def clean_title(self) -> str:
        return forms.CharField().clean(one_line(self.cleaned_data["title"])) or ""

    def clean_prompts(self) -> list[str]:
        prompts = list(filter(None, map(one_line, self.cleaned_data["prompts"].splitlines())))
        if len(prompts) > MOST_PROMPTS or any(len(prompt) > LONGEST_PROMPT for prompt in prompts):
            raise forms.ValidationError(_("Ask up to 5 questions, of up to 300 characters each."))
        return prompts


def new_task(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom, data = managed_class(request, pk), posted(request)
    if classroom.archived_at:
        return refuse_more_work(request, classroom)
    form, dates = TaskForm(data, request.user), AssignmentForm(data, instance=Assignment(is_lab_task=True))
    rubric = RubricForms(data) if data is not None else RubricForms(initial=[{"text": text} for text in RUBRIC])
    problems = []
    with timezone.override(classroom.zone):
        if form.is_valid() and dates.is_valid() and rubric.is_valid():
            criteria = [
                Criterion(text=row["text"], points=row["points"]) for row in rubric.cleaned_data if row.get("text")
            ]
            if criteria:
                tasks.set_task(classroom=classroom, criteria=criteria, **form.cleaned_data, **dates.cleaned_data)
                messages.success(request, _("The task has been set."))
                return redirect("class", pk)
            problems.append(_("A rubric needs at least one criterion."))
    context = {"form": form, "dates": dates, "rubric": rubric, "problems": problems}
    return staff_page(request, classroom, "lab/new_task.html", context)


def change_task(request: SignedInRequest, pk: int) -> HttpResponse:
    assignment = managed_assignment(request, pk)
    task = get_object_or_404(Task, assignment=assignment)
    if (form := TaskForm(posted(request), request.user, task)).is_valid():
        tasks.change_task(task=task, **form.cleaned_data)
        delete_unused()
        messages.success(request, _("The details have been saved."))
        return redirect(request.get_full_path())
    return staff_page(request, assignment.classroom, "lab/change_task.html", {"assignment": assignment, "form": form})


def task_page(request: SignedInRequest, attempt: Attempt) -> HttpResponse:
    assignment, member = attempt.assignment, attempt.member
    task, deadlines, own = assignment.lab_task, Deadlines(assignment), Analysis.objects.owned_by(request.user).listed()
    reports = list(tasks.reports_of(attempt))
    context = {
        "attempt": attempt,
        "task": task,
        "table": Table.objects.listed().filter(tasks=task).first(),
        "prompts": tasks.prompts_of(task),
        "criteria": assignment.criteria.all(),
        "due": deadlines.due(member.pk, member.section),
        "analyses": own.filter(table=task.table_id) if task.table_id else own,
        "reports": reports,
        "is_late": bool(reports)
        and reports[0].changed_at.timestamp() >= deadlines.late_from(member.pk, member.section),
        "mark": reports[0].report.given_mark if reports and reports[0].report and assignment.marks_writing else None,
        "why_closed": _("This class has been archived.")
        if assignment.classroom.archived_at
        else tasks.why_closed(attempt),
    }
    with timezone.override(assignment.classroom.zone):
        return render(request, "lab/task.html", context)


class ReportForm(NamesForm):
    def __init__(self, data: QueryDict | None, analysis: Analysis, task: Task, earlier: Analysis | None) -> None:
        asked = zlib.crc32("\n".join(task.prompts).encode())
        super().__init__(data, analysis, required=True, about=f"-{asked:x}")
        self.prompts = tasks.prompts_of(task)
        # The conclusion keeps its field if the teacher adds a question.
        self.keys = ["reason", *(f"reply-{number}" for number in range(len(task.prompts))), "conclusion"]
        # The first and last prompts are in whichever language the student had then.
        replies = earlier.replies if earlier else []
        before = dict(replies) | ({"reason": replies[0][1], "conclusion": replies[-1][1]} if replies else {})
        for key, prompt in zip(self.keys, self.prompts, strict=True):
            self.fields[key] = forms.CharField(label=prompt, max_length=2000, widget=forms.Textarea({"rows": 4}))
            self.initial[key] = before.get(key) or before.get(prompt)

    @property
    def reply_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in self.keys]

    @property
    def replies(self) -> list[tuple[str, str]]:
        return [(prompt, self.cleaned_data[key]) for prompt, key in zip(self.prompts, self.keys, strict=True)]


@after_the_notice
def report(request: SignedInRequest, pk: int, analysis_pk: int) -> HttpResponse:
    analysis = get_object_or_404(Analysis.objects.owned_by(request.user).with_tables(), pk=analysis_pk)
    task = get_object_or_404(tasks.tasks_taking(request.user, analysis.table), assignment=pk)
    member = request.user.memberships.get(classroom=task.assignment.classroom_id)
    begun = member.attempts.filter(assignment=pk).first()
    earlier, profiles = tasks.reports_of(begun).first() if begun else None, Description(analysis).profiles
    form, problems = ReportForm(posted(request), analysis, task, earlier), list[str]()
    if form.is_valid():
        with refusals_into(problems), transaction.atomic():
            attempt = start_or_resume(assignment=task.assignment, member=member)
            if not analysis.handed_in_to_id:
                name_clusters(analysis=analysis, names=form.names)
            tasks.hand_in_report(attempt_id=attempt.pk, analysis=analysis, names=form.names, replies=form.replies)
            return redirect(attempt)
    context: dict[str, Any] = {
        "task": task,
        "analysis": analysis,
        "form": form,
        "problems": problems or [reason for reason in [begun and tasks.why_closed(begun)] if reason],
        "profiles": list(zip(profiles, form.name_fields, strict=True)),
        "earlier": earlier,
    }
    return render(request, "lab/report.html", context)
