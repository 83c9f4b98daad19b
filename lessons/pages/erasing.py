"""An admin erases a person, a student who never arrived, or an archived class."""

from django.contrib import admin, messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from lessons.accounts.middleware import SignedInRequest
from lessons.accounts.models import User
from lessons.classes.models import Classroom, Member
from lessons.pages.forms import posted_ids
from lessons.privacy.erasing import Subject, erase, possible_rows, what_will_go


def erase_person(request: SignedInRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(User.objects.exclude(pk=request.user.pk), pk=pk)
    return _confirm_and_erase(request, person, person.username, "admin:accounts_user_changelist")


def erase_place(request: SignedInRequest, pk: int) -> HttpResponse:
    place = get_object_or_404(Member, pk=pk, user=None)
    return _confirm_and_erase(request, place, place.shown_id, "admin:classes_emptyplace_changelist")


def erase_class(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom = get_object_or_404(Classroom.objects.exclude(archived_at=None), pk=pk)
    return _confirm_and_erase(request, classroom, classroom.name, "admin:classes_classroom_changelist")


def _confirm_and_erase(request: SignedInRequest, subject: Subject, word: str, back: str) -> HttpResponse:
    if not request.user.is_admin:
        raise Http404
    ticked = posted_ids(request, "row")
    if request.POST.get("word", "").strip() == word:
        if left := erase(subject=subject, by=request.user, with_rows=ticked):
            report = _(
                "What the page listed has been erased. Roster rows with the same ID or name stay in: %(classes)s."
            )
            messages.warning(request, report % {"classes": ", ".join(sorted({row.classroom.name for row in left}))})
        else:
            messages.success(request, _("The records have been erased."))
        return redirect(back)
    if request.method == "POST":
        messages.error(request, _("Nothing was erased, as what you typed does not match."))
    context = {
        "title": _("Erase %(name)s for good?") % {"name": subject},
        "kind": subject._meta.model_name,
        "subject": subject,
        "kinds": what_will_go(subject),
        "rows": possible_rows(subject),
        "ticked": ticked,
        "word": word,
        "back": back,
    }
    return render(request, "admin/erase.html", admin.site.each_context(request) | context)
