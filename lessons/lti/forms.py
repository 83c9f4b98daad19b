from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from lessons.accounts.forms import SignInForm
from lessons.accounts.models import User
from lessons.classes.models import Classroom
from lessons.lti.identities import why_not_linkable


class LoginRequestForm(forms.Form):
    """What an LMS sends to begin a launch. None of it is signed."""

    iss = forms.CharField()
    client_id = forms.CharField(required=False)
    login_hint = forms.CharField(strip=False)
    lti_message_hint = forms.CharField(strip=False, required=False)
    target_link_uri = forms.CharField()


class LinkAccountForm(SignInForm):
    """Asks for the password even of someone who is signed in: they may be this browser's last user."""

    def __init__(self, *args: Any, issuer: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.issuer = issuer
        del self.fields["username"].widget.attrs["autofocus"]

    def confirm_login_allowed(self, user: User) -> None:
        super().confirm_login_allowed(user)
        if reason := why_not_linkable(user, self.issuer):
            raise forms.ValidationError(reason, code="unlinkable")


class ExistingClassForm(forms.Form):
    def __init__(self, *args: Any, teacher: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Never one that has a course, so a copy of last year's course cannot be given last year's students.
        self.classes = Classroom.objects.managed_by(teacher).filter(archived_at=None, lms_course=None)
        self.fields["classroom"] = forms.ModelChoiceField(self.classes, label=_("Class"), empty_label=None)
