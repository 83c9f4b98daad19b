"""From a verified launch to the lesson, in a window of this site's own. A first launch has questions on the way."""

from functools import partial

import msgspec
from django.contrib.auth import login, logout
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from lessons.accounts.models import User
from lessons.attempts.starting import start_or_resume
from lessons.classes.forms import NewClassForm
from lessons.classes.managing import create_classroom
from lessons.classes.models import STAFF, Assignment, ClassRole, Member, Status
from lessons.lti.claims import LaunchRefused, Message, Stale, as_label
from lessons.lti.enrolling import admit, connect_course, find_course
from lessons.lti.forms import ExistingClassForm, LinkAccountForm
from lessons.lti.identities import create_account, find_identity, is_unused, link_account, why_not_admitted
from lessons.lti.models import LAUNCH_LIFETIME, Launch, Platform
from lessons.lti.views.framing import refusal
from lessons.lti.views.handshake import browser_cookie


@login_not_required
@sensitive_post_parameters()
def enter(request: HttpRequest, ticket: str) -> HttpResponse:
    """The ticket shows that this browser brought the launch, and the cookie that it asked for it. Both are needed."""
    unused = Launch.objects.filter(message__isnull=False, at__gt=timezone.now() - LAUNCH_LIFETIME)
    launch = unused.filter(ticket=ticket, platform__is_active=True).first()
    try:
        if launch is None:
            raise Stale
        if browser_cookie(launch.nonce) not in request.COOKIES:
            raise LaunchRefused(_("This launch began in another browser, or cookies are off. This site needs cookies."))
        return _next_step(request, launch, msgspec.convert(launch.message, Message))
    except ValidationError as reason:
        return refusal(request, reason)


def _next_step(request: HttpRequest, launch: Launch, message: Message) -> HttpResponse:
    platform = launch.platform
    identity = find_identity(platform.issuer, message.sub)
    if request.user.is_authenticated and not (identity and identity.user == request.user):
        logout(request)  # whoever used this browser last
    _check_person(request, message, identity.user if identity else None)
    course = find_course(platform, message)
    if course is None and message.class_role != ClassRole.TEACHER:
        raise LaunchRefused(_("This course is not ready yet. Its teacher needs to open the link once."))
    if identity is None or ("link" in request.GET and is_unused(identity.user)):
        return _ask_for_account(request, platform, message)
    if course is None:
        return _ask_for_class(request, platform, message, identity.user)
    member, link = admit(course=course, identity=identity, message=message)
    if member.status == Status.WAITING:
        return render(request, "lti/waiting.html", {"member": member, "may_link": is_unused(identity.user)})
    launch.message = None
    launch.save(update_fields=["message"])
    login(request, identity.user)
    response = _open(member, link.assignment, message)
    response.delete_cookie(browser_cookie(launch.nonce), path="/lti/")
    return response


def _check_person(request: HttpRequest, message: Message, user: User | None) -> None:
    if not (message.context and message.resource):
        raise LaunchRefused(_("Open this from an activity inside a course."))
    if message.class_role is None:
        raise LaunchRefused(
            _("Only the course's students, assistants and teachers can open this. Check your role in the LMS.")
        )
    if reason := why_not_admitted(request, user, comes_as_staff=message.class_role in STAFF):
        raise LaunchRefused(reason)


def _ask_for_account(request: HttpRequest, platform: Platform, message: Message) -> HttpResponse:
    if "new" in request.POST:
        create_account(
            issuer=platform.issuer,
            sub=message.sub,
            name=message.name or "",
            language=message.language or "",
            prefix="lms",
        )
        return redirect(request.path)
    form = LinkAccountForm(request, request.POST or None, issuer=platform.issuer)
    if form.is_valid():
        link_account(issuer=platform.issuer, sub=message.sub, user=form.get_user())
        return redirect(request.path)
    return render(request, "lti/welcome.html", {"form": form, "name": as_label(message.name), "platform": platform})


def _ask_for_class(request: HttpRequest, platform: Platform, message: Message, teacher: User) -> HttpResponse:
    assert message.context
    title = as_label(message.context.title, 100)
    new = NewClassForm(request.POST if "name" in request.POST else None, initial={"name": title})
    existing = ExistingClassForm(request.POST if "classroom" in request.POST else None, teacher=teacher)
    if new.is_valid():
        new_class = partial(create_classroom, teacher=teacher, **new.cleaned_data)
        connect_course(platform=platform, message=message, classroom=new_class)
    elif existing.is_valid():
        connect_course(platform=platform, message=message, classroom=existing.cleaned_data["classroom"])
    else:
        return render(request, "lti/connect.html", {"new": new, "existing": existing, "may_link": is_unused(teacher)})
    return redirect(request.path)


def _open(member: Member, assignment: Assignment, message: Message) -> HttpResponse:
    """Staff who have switched their role to student get a trial."""
    if member.is_staff and message.class_role in STAFF:
        return redirect("grid", assignment.pk)
    if member.is_staff or assignment.has_opened or member.attempts.filter(assignment=assignment).exists():
        if assignment.is_graded:
            return redirect("start", assignment.pk)  # a launch must not start the clock
        return redirect(start_or_resume(assignment=assignment, member=member))
    return redirect("home")  # which says when it opens
