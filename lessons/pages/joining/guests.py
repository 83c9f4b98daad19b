"""The pages on which a guest arrives, and comes back."""

from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from lessons.accounts import invitations
from lessons.accounts.models import Invitation, User
from lessons.classes import guests
from lessons.classes.models import Classroom
from lessons.pages.forms import posted
from lessons.pages.joining.arriving import sign_in, to_the_lesson
from lessons.pages.privacy import schools_notice


class GuestForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["name"]
        labels = {"name": _("Your name")}
        widgets = {"name": forms.TextInput({"autocomplete": "off", "autofocus": True})}


def present_guest(request: HttpRequest) -> User | None:
    """They may be this browser's last user, so nothing goes to them unless the visitor says so."""
    return User.objects.get(pk=request.user.pk) if isinstance(request.user, User) and request.user.is_guest else None


@login_not_required
def open_course(request: HttpRequest) -> HttpResponse:
    if not guests.is_open_to_anyone():
        raise Http404
    return guest_page(request, None)


def guest_page(request: HttpRequest, classroom: Classroom | None) -> HttpResponse:
    """With no class, it is the open course's."""
    guest = present_guest(request)
    # Typing their own name again, after Back, also says that it is them.
    if guest and "same-guest" not in request.POST and request.POST.get("name", "").strip() != guest.name:
        guest = None
    form: Any = forms.Form({}) if guest else GuestForm(posted(request))
    try:
        if form.is_valid():
            chosen = classroom or guests.open_classroom()
            if guest:
                guests.admit_guest(classroom=chosen, guest=guest)
            else:
                address = request.META["REMOTE_ADDR"]
                guest = guests.admit_new_guest(classroom=chosen, name=form.cleaned_data["name"], address=address)
                code = render_to_string("joining/pieces.html#return-code", {"user": guest})
                messages.info(request, code, extra_tags="write-it-down")
            sign_in(request, guest)
            return to_the_lesson(guest, chosen)
    except ValidationError as error:
        form.add_error(None, error)
    return render(request, "joining/guest.html", {"form": form, "classroom": classroom, "notice": schools_notice()})


def come_back(request: HttpRequest, guest: User, invitation: Invitation) -> HttpResponse:
    """With the one-time code that staff gave them."""
    if request.method == "POST":
        with suppress(invitations.AlreadyUsed):
            invitations.use_up(invitation)
            sign_in(request, guest)
        return redirect("home")
    return render(request, "joining/come_back.html", {"guest": guest})
