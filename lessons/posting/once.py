"""A form that is sent twice acts once, and both senders get the same reply.

A browser abandons the first request at the second press, with the cookies in its reply. So a new account's
session and the message of success have to come with the second reply too.
"""

import hashlib
import re
import time
from collections.abc import Callable
from datetime import timedelta
from http.cookies import SimpleCookie
from typing import Any

import msgspec
from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from nacl.secret import SecretBox

from lessons.posting.models import SentForm
from lessons.posting.refusing import Refusal, refuse

FORM_ID = re.compile(r"[0-9a-f]{32}")
# Tells the next page's script that the form's text need not be put back.
HANDLED_COOKIE = "kmeans_handled"
REMEMBERED_FOR = timedelta(hours=2)  # longer than a session, as a form may be sent again after signing in
ABANDONED_AFTER = timedelta(minutes=2)  # its worker must have died
LONGEST_WAIT_SECONDS = 15


class Reply(msgspec.Struct):
    location: str
    cookies: list[str]


class Repeat(HttpResponseRedirect):
    def __init__(self, first: Reply) -> None:
        super().__init__(first.location)
        self.first = first


class Sending:
    """One form with one content. Its id is random and is not stored, so the key cannot be guessed from a backup."""

    def __init__(self, request: HttpRequest) -> None:
        self.form_id = request.POST["form_id"]
        # The CSRF token changes when its user signs in again.
        fields = [pair for pair in sorted(request.POST.lists()) if pair[0] != "csrfmiddlewaretoken"]
        files = [(name, file.name, _digest(file)) for name, chosen in request.FILES.lists() for file in chosen]
        key = salted_hmac("sent-form", ascii((request.path, fields, files)), algorithm="sha256").digest()
        self.digest, self.box = hashlib.sha256(key).hexdigest(), SecretBox(key)
        self.row = SentForm.objects.filter(pk=self.digest)

    def claim(self) -> bool:
        """Whether this request is the one to act."""
        now = timezone.now()
        over = Q(at__lt=now - REMEMBERED_FOR) | Q(pk=self.digest, sealed_reply=None, at__lt=now - ABANDONED_AFTER)
        try:
            with transaction.atomic():
                SentForm.objects.filter(over).delete()
                SentForm.objects.create(digest=self.digest)
        except IntegrityError:
            return False
        return True

    def remember(self, response: HttpResponse) -> None:
        reply = Reply(response["Location"], [cookie.OutputString() for cookie in response.cookies.values()])
        self.row.update(sealed_reply=bytes(self.box.encrypt(msgspec.json.encode(reply))))

    def first_reply(self) -> Repeat | None:
        sealed = self.row.values_list("sealed_reply", flat=True).first()
        return None if sealed is None else Repeat(msgspec.json.decode(self.box.decrypt(bytes(sealed)), type=Reply))


class ActOnce:
    """Stands after the CSRF check, and outside the middleware whose cookies it has to repeat."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if isinstance(response, Repeat):
            # Only now, or the session's middleware would delete a cookie that the first press had replaced.
            for cookie in response.first.cookies:
                response.cookies.update(SimpleCookie(cookie))
        sending: Sending | None = getattr(request, "sending", None)
        if sending is None:
            return response
        is_handled = response.status_code < 400 and not isinstance(response, Refusal)
        if is_handled and "HX-Request" not in request.headers:
            response.set_cookie(HANDLED_COOKIE, sending.form_id, samesite="Lax", secure=settings.SESSION_COOKIE_SECURE)
        # A view that has acted redirects. One that shows the form again has not, and may be tried again.
        if is_handled and response.has_header("Location"):
            sending.remember(response)
        else:
            sending.row.delete()
        return response

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Any) -> HttpResponse | None:
        if getattr(view, "csrf_exempt", False) or not FORM_ID.fullmatch(request.POST.get("form_id", "")):
            return None
        sending, deadline = Sending(request), time.monotonic() + LONGEST_WAIT_SECONDS
        while not (reply := sending.first_reply()):
            if not sending.row.filter(at__gt=timezone.now() - ABANDONED_AFTER).exists() and sending.claim():
                request.sending = sending  # type: ignore[attr-defined]
                return None
            if time.monotonic() > deadline:
                return refuse(request, _("The server is still working on your first press. Try again in a moment."))
            time.sleep(0.05)
        return reply


def _digest(file: Any) -> str:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return digest.hexdigest()
