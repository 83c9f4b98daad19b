"""Preparing to teach: the lessons on offer, each one's notes and answers, trying it and assigning it."""

from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from lessons.accounts.middleware import SignedInRequest
from lessons.accounts.models import User
from lessons.authoring.previewing import trial
from lessons.classes.assigning import assign_course, assign_lesson
from lessons.classes.models import Assignment, Classroom
from lessons.content.models import Lesson, exercises_of, prose_of
from lessons.content.prose import Passages, without_figures
from lessons.exercises.steps import Exercises
from lessons.pages.assignments.forms import AssignmentForm
from lessons.pages.classes.access import managed_class, refuse_more_work, staff_page
from lessons.pages.forms import posted
from lessons.pages.pictures import Still, cover_of
from lessons.reports.answer_key import answer_key


@dataclass
class Entry:
    lesson: Lesson

    @cached_property
    def version_id(self) -> UUID:
        return self.lesson.latest_version_id()

    @property
    def exercises(self) -> Exercises:
        return exercises_of(self.version_id)

    @cached_property
    def prose(self) -> Passages:
        return without_figures(prose_of(self.version_id))

    @property
    def picture(self) -> Still | None:
        return cover_of(self.version_id)


def lessons_prepared_by(user: User) -> QuerySet[Lesson]:
    """Notes hold the answers, and an assistant may be a student elsewhere. So they get only what they assist with."""
    assigned = Lesson.objects.filter(pk__in=Assignment.objects.reviewed_by(user).values("lesson"))
    teaches = user.can_create_classes or Classroom.objects.managed_by(user).exists()
    return assigned | Lesson.objects.assignable() if teaches else assigned


def catalogue(request: SignedInRequest) -> HttpResponse:
    if not (lessons := lessons_prepared_by(request.user)):
        raise Http404
    return render(request, "catalogue/page.html", {"entries": [Entry(lesson) for lesson in lessons]})


def notes(request: SignedInRequest, pk: int) -> HttpResponse:
    """Posting to it starts a trial."""
    entry = Entry(get_object_or_404(lessons_prepared_by(request.user), pk=pk))
    if request.method == "POST":
        return redirect(trial(lesson=entry.lesson, by=request.user))
    classes = Classroom.objects.managed_by(request.user).filter(archived_at=None).order_by("-pk")
    context = {
        "entry": entry,
        "steps": [
            (entry.prose[f"{step.key}.name"], entry.prose.get(f"{step.key}.takeaway"), answer_key(step, entry.prose))
            for step in entry.exercises.steps
        ],
        "assignments": Assignment.objects.reviewed_by(request.user).filter(lesson=pk).select_related("classroom"),
        "classes": [] if entry.lesson.is_retired else classes.exclude(assignments__lesson=pk),
    }
    return render(request, "catalogue/notes.html", context)


def assign(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom, chosen = managed_class(request, pk), request.POST.get("lesson") or request.GET.get("lesson")
    if classroom.archived_at:
        return refuse_more_work(request, classroom)
    if "course" in request.POST:
        messages.success(request, _("Lessons assigned: %(count)d.") % {"count": assign_course(classroom=classroom)})
        return redirect("class", pk)
    unassigned = Lesson.objects.assignable().exclude(assignments__classroom=classroom)
    lesson = next((each for each in unassigned if str(each.pk) == chosen), None)
    if chosen and not lesson:
        messages.warning(request, _("That lesson is already assigned, or is no longer offered."))
        return redirect(reverse("assign", args=[pk]))
    if not lesson:
        context = {"entries": list(map(Entry, unassigned)), "lacks_lessons": any(not it.is_check for it in unassigned)}
        return staff_page(request, classroom, "catalogue/choose.html", context)
    form = AssignmentForm(
        posted(request), instance=Assignment(classroom=classroom, lesson=lesson, is_graded=lesson.is_check)
    )
    with timezone.override(classroom.zone):
        if form.is_valid():
            assign_lesson(classroom=classroom, lesson=lesson, **form.cleaned_data)
            messages.success(request, _("The lesson has been assigned."))
            return redirect("class", pk)
    return staff_page(request, classroom, "catalogue/assign.html", {"form": form, "entry": Entry(lesson)})
