"""The queue of written answers."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from lessons.accounts.middleware import SignedInRequest
from lessons.attempts import marking
from lessons.attempts.models import Answer
from lessons.classes.models import Assignment
from lessons.exercises.scoring import to_be_marked
from lessons.lab.models import Analysis
from lessons.lab.profiles import Description
from lessons.pages.classes.access import chosen_section, managed_assignment, reviewed_assignment, staff_page
from lessons.pages.forms import posted, posted_ids
from lessons.pages.lab.analyses import evidence_of
from lessons.posting.refusing import refuse
from lessons.reports.answers import prompt_of
from lessons.reports.versions import versions_in_use


@dataclass(frozen=True)
class ToMark:
    id: str
    prompt: str
    model_answer: str
    worth: float

    @property
    def keys(self) -> list[str]:
        return self.id.split("/")


def _written(assignment: Assignment) -> dict[str, ToMark]:
    found: dict[str, ToMark] = {}
    for version in versions_in_use(assignment, assignment.attempts.values_list("version", flat=True)).values():
        for id, question in to_be_marked(version.exercises).items():
            texts = prompt_of(question, id, version.prose), version.prose[f"{id}.why"]
            found.setdefault(id, ToMark(id, *texts, question.worth or 1))
    return found


def question_to_mark(assignment: Assignment, step: str, key: str) -> ToMark:
    if question := _written(assignment).get(f"{step}/{key}"):
        return question
    raise Http404


def _unmarked(answers: list[Answer]) -> list[Answer]:
    return [answer for answer in answers if not answer.given_mark]


def overview(request: SignedInRequest, pk: int) -> HttpResponse:
    if request.method == "POST":
        marking.set_marking(assignment=managed_assignment(request, pk), is_on=request.POST.get("marking") == "on")
        return redirect(request.get_full_path())
    assignment = reviewed_assignment(request, pk)
    queues = [
        (each, marking.to_mark(assignment, id, chosen_section(request))) for id, each in _written(assignment).items()
    ]
    context = {
        "assignment": assignment,
        "questions": [(question, len(answers), len(_unmarked(answers))) for question, answers in queues],
    }
    return staff_page(request, assignment.classroom, "checks/marking.html", context)


class MarkForm(forms.Form):
    comment = forms.CharField(
        label=_("Comment for the student"),
        max_length=2000,
        required=False,
        widget=forms.Textarea({"rows": 2, "aria-keyshortcuts": "C"}),
    )
    revision = forms.IntegerField(widget=forms.HiddenInput)


def queue(request: SignedInRequest, pk: int, step: str, key: str) -> HttpResponse:
    assignment = reviewed_assignment(request, pk)
    question = question_to_mark(assignment, step, key)
    answers = marking.to_mark(assignment, question.id, chosen_section(request))
    criteria = list(assignment.criteria.filter(question=question.id))
    context: dict[str, Any] = {"assignment": assignment, "question": question, "left": len(_unmarked(answers))}
    if assignment.marks_writing and criteria and answers:
        answer = next((each for each in answers if str(each.pk) == request.GET.get("answer")), None)
        if answer is None:
            if request.method == "POST":
                return refuse(
                    request, str(_("That answer has changed or gone, so the mark was not saved.")), request.path
                )
            # Markers begin at different places, so that they seldom meet.
            waiting = _unmarked(answers) or answers[:1]
            return redirect(_address(request, waiting[request.user.pk * 7919 % len(waiting)]))
        form, mark = MarkForm(posted(request)), answer.given_mark
        met = posted_ids(request, "met") if form.is_bound else mark.met if mark else []
        if form.is_valid():
            try:
                return _mark_and_go_on(request, answer, met, form, answers)
            except marking.MarkedMeanwhile:
                mark = Answer.objects.get(pk=answer.pk).mark
                context["clash"] = True
                form = MarkForm({**form.cleaned_data, "revision": mark.revision})
        elif not form.is_bound:
            form = MarkForm(initial={"comment": mark and mark.comment, "revision": mark.revision if mark else 0})
        index = answers.index(answer)
        context |= {"answer": answer, "mark": mark, "form": form, "met": met, "place": index + 1, "of": len(answers)}
        if analysis := Analysis.objects.filter(report=answer).with_tables().first():
            context |= evidence_of(Description(analysis))
        context["done"] = len(answers) - context["left"]
        context |= {"previous": answers[index - 1].pk, "next": answers[(index + 1) % len(answers)].pk}
    return staff_page(request, assignment.classroom, "checks/queue.html", context | {"criteria": criteria})


def _mark_and_go_on(
    request: SignedInRequest, answer: Answer, met: list[int], form: MarkForm, answers: list[Answer]
) -> HttpResponse:
    given, index = form.cleaned_data, answers.index(answer)
    marking.give_mark(
        answer=answer, met=met, comment=given["comment"], seen_revision=given["revision"], by=request.user
    )
    if waiting := _unmarked(answers[index + 1 :] + answers[:index]):
        return redirect(_address(request, waiting[0]))
    messages.success(request, _("Every answer to that question is marked."))
    return redirect(_overview(request, answer.attempt.assignment_id))


def _address(request: SignedInRequest, answer: Answer) -> str:
    query = request.GET.copy()
    query["answer"] = str(answer.pk)
    return f"{request.path}?{query.urlencode()}"


def _overview(request: SignedInRequest, pk: int) -> str:
    return reverse("marking", args=[pk], query={"section": section} if (section := chosen_section(request)) else None)
