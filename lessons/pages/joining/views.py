"""One box takes every kind of code: a class's, a slip's, a reset's, an invitation's or a guest's."""

from collections.abc import Callable
from copy import copy
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from lessons.accounts import invitations, throttle
from lessons.accounts.codes import normalise_code
from lessons.accounts.forms import STAFF_NEED_PRIVACY, NewAccountForm, NewPasswordForm
from lessons.accounts.models import MADE_UP_ID, Invitation, User
from lessons.accounts.network import is_private_channel
from lessons.classes import access_codes, guests, membership
from lessons.classes.models import Classroom, Member
from lessons.pages.forms import posted
from lessons.pages.joining.arriving import join_unasked, needs_to_type_an_id, sign_in, to_the_lesson
from lessons.pages.joining.forms import CodeForm, NewStudentForm, SchoolIdForm, SlipAccountForm
from lessons.pages.joining.guests import come_back, guest_page, present_guest
from lessons.posting.refusing import next_path


@login_not_required
@sensitive_post_parameters()
def enter_code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(posted(request))
    if form.is_valid():
        code = form.cleaned_data["code"]
        # A return code works again and again, so it must enter no address that a shared browser remembers.
        if not throttle.codes_locked(request) and (guest := guests.find_guest(code)):
            sign_in(request, guest)
            return redirect(next_path(request))
        return redirect("use-code", code)
    return render(request, "joining/enter_code.html", {"form": form})


@login_not_required
@sensitive_post_parameters()
def use_code(request: HttpRequest, code: str) -> HttpResponse:
    code = normalise_code(code)
    if throttle.codes_locked(request):
        return _refuse(request, code, _("Too many wrong codes. Wait three minutes, then try again."), 429)
    if classroom := access_codes.find_classroom(code):
        return _join_class(request, classroom)
    if place := access_codes.find_slip(code):
        return _claim_slip(request, place)
    if invitation := invitations.find_invitation(code):
        return _accept_invitation(request, invitation)
    throttle.wrong_code(request)
    problem = _("This code does not work. It may be mistyped, used, closed or expired. Check it, or ask for a new one.")
    return _refuse(request, code, problem, 404)


def _join_class(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    user = _account_of(request)
    if user is None and classroom.allows_guests and "account" not in request.GET:
        return guest_page(request, classroom)
    form: forms.BaseForm
    if user and not needs_to_type_an_id(request, user, classroom):
        return _join_with_one_press(request, user, classroom)
    if user:
        form = SchoolIdForm(posted(request), initial={"school_id": _likely_id(user, classroom)})
    else:
        form = _new_account_form(request, NewStudentForm, User())
    return _process(
        request,
        form,
        lambda user: membership.join_by_code(classroom=classroom, user=user, school_id=form.cleaned_data["school_id"]),
        "joining/join.html",
        {"classroom": classroom},
    )


def _join_with_one_press(request: HttpRequest, user: User, classroom: Classroom) -> HttpResponse:
    form = forms.Form(posted(request))
    try:
        if form.is_valid():
            join_unasked(request, user, classroom)
            return to_the_lesson(user, classroom)
    except ValidationError as error:
        form.add_error(None, error)
    return render(request, "joining/join.html", {"classroom": classroom, "form": form})


def _account_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) and not request.user.is_guest else None


def _new_account_form(
    request: HttpRequest, kind: type[NewStudentForm | SlipAccountForm], new: User, **initial: str
) -> NewAccountForm:
    """A guest who says that it is them becomes the account, and so keeps their work."""
    guest = present_guest(request)
    account = copy(guest) if guest and request.POST.get("is_me") == "yes" else new
    account.name = new.name or account.name
    return kind(posted(request), instance=account, initial=initial, guest=guest)


def _likely_id(user: User, classroom: Classroom) -> str:
    if member := classroom.members.filter(user=user).first():
        return member.shown_id
    return "" if user.borrowed_id or MADE_UP_ID.fullmatch(user.username) else user.username


def _claim_slip(request: HttpRequest, place: Member) -> HttpResponse:
    if place.is_staff and not is_private_channel(request):
        return _refuse(request, "", str(STAFF_NEED_PRIVACY), 403)
    form: forms.BaseForm
    if _account_of(request):
        form = forms.Form(posted(request))
    else:
        suggested = User.objects.free_username(place.school_id)
        form = _new_account_form(request, SlipAccountForm, User(name=place.name), username=suggested)
    context = {"classroom": place.classroom, "place": place}
    return _process(
        request, form, lambda user: membership.claim_slip(place=place, user=user), "joining/join.html", context
    )


def _accept_invitation(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    user = invitation.user
    if user and user.is_guest:
        return come_back(request, user, invitation)
    if (user is None or user.works_with_classes) and not is_private_channel(request):
        return _refuse(request, "", str(STAFF_NEED_PRIVACY), 403)
    if user:
        form = NewPasswordForm(posted(request), instance=user)
    else:
        form = NewAccountForm(posted(request), instance=User(role=invitation.role))
    context = {"invitation": invitation}
    return _process(request, form, lambda user: invitations.use_up(invitation), "joining/invitation.html", context)


def _process(
    request: HttpRequest,
    form: forms.BaseForm,
    act: Callable[[User], object],
    template: str,
    context: dict[str, Any],
) -> HttpResponse:
    """Save the account that the form describes, if it does, and act on the code: both or neither."""
    if form.is_valid():
        try:
            with transaction.atomic():
                user = form.save() if isinstance(form, NewPasswordForm) else request.user
                assert isinstance(user, User)
                act(user)
                guests.end_being_a_guest(user=user)
        except ValidationError as error:
            form.add_error(None, error)
        except invitations.AlreadyUsed, IntegrityError:
            form.add_error(None, _("This code or ID was used a moment ago. If that was you, sign in."))
        else:
            if isinstance(form, NewPasswordForm):
                sign_in(request, user)
                messages.success(request, _("Welcome. Next time, sign in with the ID %(id)s.") % {"id": user.username})
            return redirect("home")
    return render(request, template, {**context, "form": form})


def _refuse(request: HttpRequest, code: str, problem: str, status: int) -> HttpResponse:
    context = {"form": CodeForm(initial={"code": code}), "problem": problem}
    return render(request, "joining/enter_code.html", context, status=status)
