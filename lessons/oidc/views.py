"""Signing in with the school's account. It gives no role and no class."""

import time
from contextlib import suppress

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve, reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from lessons.accounts import throttle
from lessons.accounts.codes import normalise_code
from lessons.accounts.models import User
from lessons.classes import access_codes, membership
from lessons.classes.models import Classroom
from lessons.lti.forms import LinkAccountForm
from lessons.lti.identities import create_account, find_identity, why_not_admitted
from lessons.oidc.models import Provider, active_provider
from lessons.oidc.people import Person, is_empty, link_in_place_of_empty, take_guests_work, turn_into_account
from lessons.pages.joining.arriving import SCHOOL_ID, join_unasked, needs_to_type_an_id, sign_in, to_the_lesson
from lessons.pages.joining.guests import present_guest
from lessons.pages.privacy import schools_notice
from lessons.posting.refusing import next_path, refuse

# In the session.
ONWARDS, VOUCHED = "school: onwards", "school: vouched"
VOUCHED_FOR_SECONDS = 300


def _provider() -> Provider:
    if not (provider := active_provider()):
        raise Http404
    return provider


@login_not_required
def begin(request: HttpRequest) -> HttpResponse:
    provider = _provider()
    from lessons.oidc.protocol import send_to_provider

    request.session[ONWARDS] = next_path(request)
    try:
        return send_to_provider(request, provider)
    except ValidationError as error:
        return _turn_back(request, error)


@login_not_required
def come_back(request: HttpRequest) -> HttpResponse:
    provider = _provider()
    from lessons.oidc.protocol import person_returning

    try:
        person = person_returning(request, provider)
        if (known := _known_account(request, person)) and not present_guest(request):
            return _enter(request, known, person, may_join=False)
    except ValidationError as error:
        return _turn_back(request, error)
    request.session[VOUCHED] = [time.time(), *person]
    return redirect("oidc:welcome")


@login_not_required
@sensitive_post_parameters()
def welcome(request: HttpRequest) -> HttpResponse:
    """Asks once whose account this is: a new one, one with a password, or the guest's at this browser."""
    at, *vouched = request.session.get(VOUCHED, [0])
    if time.time() - at > VOUCHED_FOR_SECONDS or vouched[0] != _provider().issuer:
        return redirect("home")
    person, guest = Person(*vouched), present_guest(request)
    known, present = _known_account(request, person), None if guest else _signed_in(request)
    typed, initial = request.POST if "password" in request.POST else None, {"username": present and present.username}
    form = LinkAccountForm(request, typed, issuer=person.issuer, initial=initial)
    try:
        if request.method == "POST" and (user := _chosen_account(request, person, known, guest, form)):
            return _enter(request, user, person, may_join=True)
    except ValidationError as error:
        return _turn_back(request, error)
    context = {"person": person, "guest": guest, "is_known": bool(known), "form": form, "notice": schools_notice()}
    return render(request, "oidc/welcome.html", context | {"classroom": _class_onwards(request), "present": present})


def _signed_in(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def _known_account(request: HttpRequest, person: Person) -> User | None:
    """One that was made by mistake, and is still empty, does not stop a link to the account that is signed in."""
    identity, present = find_identity(person.issuer, person.sub), _signed_in(request)
    if identity is None or (present and not present.is_guest and present != identity.user and is_empty(identity.user)):
        return None
    return identity.user


def _chosen_account(
    request: HttpRequest, person: Person, known: User | None, guest: User | None, form: LinkAccountForm
) -> User | None:
    guest = guest if "same-guest" in request.POST else None
    if known:
        _check(request, known)
        if guest and not take_guests_work(guest=guest, account=known):
            note = _(
                "Both this account and the guest had worked on one lesson. That work stays with the guest: %(code)s"
            )
            messages.info(request, note % {"code": guest.shown_return_code})
        return known
    if guest:
        return turn_into_account(guest=guest, person=person)
    if not form.is_bound:
        return create_account(issuer=person.issuer, sub=person.sub, name=person.name, language="", prefix="school")
    if not form.is_valid():
        return None
    user: User = form.get_user()
    link_in_place_of_empty(user=user, person=person)
    messages.success(request, _("Your school account now opens this account."))
    return user


def _check(request: HttpRequest, user: User) -> None:
    if reason := why_not_admitted(request, user):
        raise ValidationError(reason)


def _enter(request: HttpRequest, user: User, person: Person, *, may_join: bool) -> HttpResponse:
    """`may_join` says that they pressed a button on a page that named the class and gave the notice."""
    _check(request, user)
    onwards, classroom = request.session.get(ONWARDS, "/"), _class_onwards(request) if may_join else None
    request.session.pop(VOUCHED, None)
    sign_in(request, user)
    request.session[SCHOOL_ID] = person.school_id
    if may_join:
        User.objects.filter(pk=user.pk).update(has_read_notice=True)
    # If the teacher has removed them or their row, the class's own page says so.
    for member in user.memberships.with_a_teacher().filter(verified=False) if person.school_id else ():
        with suppress(ValidationError):
            membership.take_own_place(member=member, school_id=person.school_id)
    if classroom and not needs_to_type_an_id(request, user, classroom):
        with suppress(ValidationError):
            join_unasked(request, user, classroom)
            return to_the_lesson(user, classroom)
    return redirect(onwards)


def _class_onwards(request: HttpRequest) -> Classroom | None:
    """The one whose join link they came by. A wrong code counts, as it would on its own page."""
    try:
        match = resolve(request.session.get(ONWARDS, "/"))
    except Resolver404:
        return None
    if match.view_name != "use-code" or throttle.codes_locked(request):
        return None
    if not (classroom := access_codes.find_classroom(normalise_code(match.kwargs["code"]))):
        throttle.wrong_code(request)
    return classroom


def _turn_back(request: HttpRequest, error: ValidationError) -> HttpResponse:
    return refuse(request, error.messages[0], reverse("sign-in", query={"next": request.session.get(ONWARDS, "/")}))
