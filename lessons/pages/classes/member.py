"""One member of a class, with everything that a teacher may need to do for them."""

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lessons.accounts import throttle
from lessons.accounts.codes import display_code
from lessons.accounts.invitations import code_path
from lessons.accounts.middleware import SignedInRequest
from lessons.classes import access_codes, membership
from lessons.classes.models import ClassRole, Member
from lessons.pages.classes.access import staff_page
from lessons.pages.classes.addresses import address_context, qr_code
from lessons.pages.classes.places_shown import places_shown, still_as_shown
from lessons.pages.forms import posted
from lessons.posting.refusing import refuse
from lessons.privacy.erasing import erase_places


class MemberForm(forms.ModelForm[Member]):
    class Meta:
        model = Member
        fields = ["school_id", "name", "section"]


def _managed_member(request: SignedInRequest, pk: int) -> Member:
    return get_object_or_404(Member.objects.managed_by(request.user).select_related("classroom", "user"), pk=pk)


def member_page(request: SignedInRequest, pk: int) -> HttpResponse:
    member = _managed_member(request, pk)
    form = MemberForm(
        posted(request), initial={"school_id": member.shown_id, "name": member.name, "section": member.section}
    )
    if member.is_staff:
        form.fields["school_id"].label = _("ID")
    if form.is_valid():
        try:
            with still_as_shown(request, member.classroom, [pk]):
                membership.correct(member=member, **form.cleaned_data)
        except ValidationError as error:
            form.add_error("school_id", error)
        else:
            return _done(request, member, _("The details have been saved."))
    slip = member.slip_code if member.has_valid_slip and not member.classroom.archived_at else None
    code = request.session.pop(f"code for {pk}", None) or slip
    return _show(request, member, form, code)


@require_POST
def act(request: SignedInRequest, pk: int) -> HttpResponse:
    member = _managed_member(request, pk)
    try:
        with still_as_shown(request, member.classroom, [pk]):
            return _act(request, member)
    except ValidationError as error:
        return refuse(request, error.messages[0], reverse("member", args=[pk]))


def _act(request: SignedInRequest, member: Member) -> HttpResponse:
    match request.POST.get("action"):
        case "new-code":
            # By way of the session: a reload must not reset again, and the database has only the code's hash.
            request.session[f"code for {member.pk}"] = access_codes.new_code_for(member=member, by=request.user)
            return redirect("member", member.pk)
        case "free":
            membership.free_place(member=member)
            return _done(request, member, _("%(name)s's place is free again, with a new slip."))
        case "teacher" | "assistant" | "student" as class_role:
            membership.set_class_role(member=member, class_role=ClassRole(class_role), by=request.user)
            return _done(request, member, _("%(name)s's role has been changed."))
        case "delete":
            if not erase_places(classroom=member.classroom, member_ids=[member.pk], by=request.user):
                raise ValidationError(_("They have arrived meanwhile, so nothing was deleted."))
            return _done(request, member, _("%(name)s has been deleted from this class."))
        case "unlock" if member.user and not member.user.works_with_classes:
            throttle.unlock(member.user.username)
            return _done(request, member, _("%(name)s can try to sign in again."))
        case "remove":
            membership.remove(member=member, by=request.user)
            return _done(request, member, _("%(name)s has been removed. Their work is kept."))
        case "reinstate":
            membership.reinstate(member=member, by=request.user)
            return _done(request, member, _("%(name)s has been reinstated."))
    raise Http404


def _show(request: SignedInRequest, member: Member, form: MemberForm, code: str | None) -> HttpResponse:
    user, context = member.user, address_context(request)
    context |= {
        "member": member,
        "places": request.POST.get("places") or places_shown([member]),
        "form": form,
        "why_no_code": access_codes.why_no_code(request.user, member),
        "is_locked": user and not user.works_with_classes and throttle.locked_among([user.username]),
    }
    if code:
        context |= {"code": display_code(code), "qr": qr_code(f"{context['site']}{code_path(code)}")}
    return staff_page(request, member.classroom, "classes/member.html", context)


def _done(request: SignedInRequest, member: Member, message: str) -> HttpResponse:
    messages.success(request, message % {"name": member.name})
    return redirect("class-settings" if member.is_staff else "students", member.classroom_id)
