"""The requests that come from an LMS, perhaps inside its frame and without cookies. None of them uses a session."""

import secrets
from urllib.parse import urlencode

import msgspec
from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core import signing
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from lessons.lti.claims import LaunchRefused, Message, Stale, as_label
from lessons.lti.forms import LoginRequestForm
from lessons.lti.models import LAUNCH_LIFETIME, Launch, Platform
from lessons.lti.views.choosing import offer_lessons
from lessons.lti.views.framing import from_an_lms

CHOOSE = "choose=lesson"
STATE_SALT = "lti-state"


def browser_cookie(nonce: str) -> str:
    """Names the cookie which shows that a launch ends in the browser where it began."""
    return f"kmeans_lti_{nonce}"


@login_not_required
def key_set(request: HttpRequest) -> HttpResponseBase:
    from lessons.lti.protocol import keys

    return JsonResponse(keys.key_set())


@from_an_lms
def login(request: HttpRequest) -> HttpResponseBase:
    form = LoginRequestForm(request.POST or request.GET)
    if not form.is_valid():
        raise LaunchRefused(_("This address is for an LMS to call, and the request was incomplete."))
    asked = form.cleaned_data
    platform = _find_platform(asked["iss"], asked["client_id"])
    has_own_window = "window" in request.GET or request.headers.get("Sec-Fetch-Dest") == "document"
    if not (has_own_window or asked["target_link_uri"].endswith(CHOOSE)):
        # Before going back to the LMS, because Moodle answers each hint only once.
        return render(request, "lti/new_window.html", {"url": reverse("lti:login", query=asked | {"window": "own"})})
    nonce = secrets.token_hex(16)
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": platform.client_id,
        "redirect_uri": request.build_absolute_uri(reverse("lti:launch")),
        "state": signing.dumps([platform.pk, nonce], salt=STATE_SALT),
        "nonce": nonce,
        **{hint: asked[hint] for hint in ("login_hint", "lti_message_hint") if asked[hint]},
    }
    response = redirect(f"{platform.auth_url}{'&' if '?' in platform.auth_url else '?'}{urlencode(query)}")
    response.set_cookie(
        browser_cookie(nonce),
        "1",
        max_age=LAUNCH_LIFETIME,
        path="/lti/",
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def _find_platform(issuer: str, client_id: str) -> Platform:
    platforms = Platform.objects.filter(is_active=True, issuer=issuer)
    found = list(platforms.filter(client_id=client_id) if client_id else platforms)
    if len(found) != 1:
        advice = _(
            "This LMS is not registered here. An admin can check the issuer (%(issuer)s) and client ID (%(id)s)."
        )
        raise LaunchRefused(advice % {"issuer": as_label(issuer), "id": as_label(client_id)})
    return found[0]


@sensitive_post_parameters()
@from_an_lms
def launch(request: HttpRequest) -> HttpResponseBase:
    from lessons.lti.protocol.launches import verify

    try:
        pk, nonce = signing.loads(request.POST.get("state", ""), salt=STATE_SALT, max_age=LAUNCH_LIFETIME)
        platform = Platform.objects.get(pk=pk, is_active=True)
    except (signing.BadSignature, Platform.DoesNotExist) as error:
        raise Stale from error
    if "error" in request.POST:
        advice = _("The LMS did not allow the launch (%(detail)s). Check that you are still signed in to it.")
        raise LaunchRefused(advice % {"detail": as_label(request.POST["error"], 50)})
    message = verify(request.POST.get("id_token", ""), platform=platform, nonce=nonce)
    _refuse_broken_text(message)
    is_choosing = message.kind == "LtiDeepLinkingRequest"
    kept = {"platform": platform, "message": None if is_choosing else msgspec.to_builtins(message)}
    verified, is_new = Launch.objects.get_or_create(nonce=nonce, defaults=kept)
    if not is_new:
        raise Stale
    if is_choosing:
        return offer_lessons(request, platform, message)
    # Lax cookies do not come with another site's POST, but do with the GET that follows it.
    return redirect("lti:enter", verified.ticket)


def _refuse_broken_text(message: Message) -> None:
    """No database stores half of a surrogate pair, and PostgreSQL stores no NUL."""
    try:
        is_sound = b"\\u0000" not in msgspec.json.encode(message)
    except UnicodeError:
        is_sound = False
    if not is_sound:
        raise LaunchRefused(_("The launch has characters in it that are not text. Check the names in the LMS."))
