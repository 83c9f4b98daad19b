"""Creating a class, and its first page: the lessons that it has been given."""

from django.db.models import Count, Q
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from lessons.accounts.codes import display_code
from lessons.accounts.middleware import SignedInRequest
from lessons.classes.claims import unconfirmed
from lessons.classes.forms import NewClassForm
from lessons.classes.managing import create_classroom
from lessons.pages.classes.access import chosen_section, reviewed_class, staff_page
from lessons.pages.forms import posted


def new_class(request: SignedInRequest) -> HttpResponse:
    if not request.user.can_create_classes:
        raise Http404
    form = NewClassForm(posted(request))
    if form.is_valid():
        return redirect("class", create_classroom(teacher=request.user, **form.cleaned_data).pk)
    return render(request, "classes/new.html", {"form": form})


def overview(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom = reviewed_class(request, pk)
    students = classroom.members.students().in_section(chosen_section(request))
    started = Count("attempts", filter=Q(attempts__member__in=students.values("pk")))
    context = {
        "assignments": classroom.assignments.in_course_order().annotate(started=started),
        "student_count": students.count(),
        "account_count": students.without_guests().count(),  # a guest cannot take a graded check
        "waiting_count": unconfirmed(classroom).count(),
        "join_code": display_code(classroom.join_code),
    }
    return staff_page(request, classroom, "classes/overview.html", context)
