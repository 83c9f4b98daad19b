"""A class's name, time zone and staff; archiving or deleting it, and copying it for next year."""

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from lessons.accounts.middleware import SignedInRequest
from lessons.attempts.marking import copy_rubrics
from lessons.attempts.sittings import set_archived
from lessons.classes.forms import ClassForm
from lessons.classes.managing import copy_classroom
from lessons.classes.membership import add_staff_place
from lessons.classes.models import STAFF, ClassRole, Member
from lessons.lab.tasks import copy_tasks
from lessons.pages.classes.access import managed_class, staff_page
from lessons.pages.forms import posted
from lessons.posting.refusing import refuse
from lessons.privacy.erasing import erase_unused_class, holds_work


class StaffForm(forms.ModelForm[Member]):
    class_role = forms.ChoiceField(
        label=_("Role"),
        choices=[(class_role.value, class_role.label) for class_role in (ClassRole.ASSISTANT, ClassRole.TEACHER)],
        help_text=_("Assistants see work and grades and can comment and mark. Teachers can also change the class."),
    )

    class Meta:
        model = Member
        fields = ["name", "school_id", "class_role"]
        labels = {"school_id": _("ID (offered as their sign-in ID if they are new)")}


def settings_page(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom, adding_staff = managed_class(request, pk), "add_staff" in request.POST
    details = ClassForm(None if adding_staff else posted(request), instance=managed_class(request, pk))
    new_staff = StaffForm(request.POST if adding_staff else None, prefix="staff")
    if details.is_valid():
        details.save()
        messages.success(request, _("The details have been saved."))
        return redirect("class-settings", pk)
    if new_staff.is_valid():
        try:
            return redirect("member", add_staff_place(classroom=classroom, **new_staff.cleaned_data).pk)
        except ValidationError as error:
            return refuse(request, error.messages[0], request.path)
    context = {
        "details": details,
        "new_staff": new_staff,
        "staff": classroom.members.filter(class_role__in=STAFF),
        "holds_work": holds_work(classroom),
    }
    return staff_page(request, classroom, "classes/settings.html", context)


@require_POST
def archive(request: SignedInRequest, pk: int) -> HttpResponse:
    try:
        set_archived(classroom=managed_class(request, pk), archived="restore" not in request.POST)
    except ValidationError as error:
        return refuse(request, error.messages[0], reverse("class-settings", args=[pk]))
    return redirect("class-settings", pk)


@require_POST
def delete(request: SignedInRequest, pk: int) -> HttpResponse:
    try:
        erase_unused_class(classroom=managed_class(request, pk), by=request.user)
    except ValidationError as error:
        return refuse(request, error.messages[0], reverse("class-settings", args=[pk]))
    messages.success(request, _("The class has been deleted."))
    return redirect("home")


def copy(request: SignedInRequest, pk: int) -> HttpResponse:
    original = managed_class(request, pk)
    if not request.user.can_create_classes:
        raise Http404
    name = _("%(name)s (copy)") % {"name": original.name[:90]}
    form = ClassForm(posted(request), initial={"name": name, "time_zone": original.time_zone})
    if form.is_valid():
        with transaction.atomic():
            copied = copy_classroom(original=original, teacher=request.user, **form.cleaned_data)
            copy_rubrics(original=original, copy=copied)
            copy_tasks(original=original, copy=copied)
        return redirect("class", copied.pk)
    return render(request, "classes/new.html", {"form": form, "original": original})
