"""A person's own account: their password, and staff's API tokens."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.forms import PasswordChangeForm
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters

from lessons.accounts.middleware import SignedInRequest
from lessons.accounts.models import Token, User
from lessons.accounts.tokens import MOST_DAYS, USUAL_DAYS, live_tokens, make_token
from lessons.classes import guests
from lessons.pages.classes.access import zone_of
from lessons.pages.forms import posted, posted_ids
from lessons.pages.joining.arriving import sign_in
from lessons.pages.joining.forms import SlipAccountForm


class TokenForm(forms.ModelForm[Token]):
    days = forms.IntegerField(label=_("Days until it expires"), min_value=1, max_value=MOST_DAYS, initial=USUAL_DAYS)

    class Meta:
        model = Token
        fields = ["name"]
        labels = {"name": _("What it is for")}


@sensitive_post_parameters()
def account(request: SignedInRequest) -> HttpResponse:
    # A form changes its instance even when it is refused, and the page still names this user.
    user = User.objects.get(pk=request.user.pk)
    form: Any
    if user.is_guest and not user.has_usable_password():
        form = SlipAccountForm(posted(request), instance=user, initial={"username": ""})
        if form.is_valid():
            with transaction.atomic():
                guests.end_being_a_guest(user=form.save())
            sign_in(request, user)
            messages.success(request, _("Welcome. Next time, sign in with the ID %(id)s.") % {"id": user.username})
            return redirect("home")
    elif (form := PasswordChangeForm(user, posted(request))).is_valid():
        sign_in(request, form.save())
        messages.success(request, _("Your password has been changed."))
        return redirect("home")
    return render(request, "accounts/account.html", {"form": form})


def tokens(request: SignedInRequest) -> HttpResponse:
    if not request.user.works_with_classes:
        raise Http404
    if revoked := posted_ids(request, "revoke"):
        request.user.tokens.filter(pk__in=revoked).delete()
        messages.success(request, _("The token has been revoked."))
        return redirect("tokens")
    form = TokenForm(posted(request))
    try:
        if form.is_valid():
            # By way of the session, so that a reload makes no second one.
            request.session["new token"] = make_token(user=request.user, **form.cleaned_data)[1]
            return redirect("tokens")
    except ValidationError as error:
        form.add_error(None, error)
    context = {"form": form, "tokens": live_tokens(request.user), "new": request.session.pop("new token", None)}
    with timezone.override(zone_of(request.user)):
        return render(request, "accounts/tokens.html", context)
