"""Sends a form that was not acted on back to its page, where the browser puts its text back."""

import logging
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import middleware
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

logger = logging.getLogger(__name__)


class Refusal(HttpResponseRedirect):
    """Unlike other redirects from a form, it means that nothing was done."""


def next_path(request: HttpRequest) -> str:
    """Where `?next=` leads, if that is on this site, or else the first page."""
    path = request.GET.get("next", "")[:500]
    return path if path.startswith("/") and url_has_allowed_host_and_scheme(path, None) else "/"


def refuse(request: HttpRequest, reason: StrOrPromise, page: str = "") -> Refusal:
    """For a form that its view cannot show again with errors of its own."""
    messages.error(request, reason)
    return Refusal(page or page_behind(request))


def page_behind(request: HttpRequest) -> str:
    """The page with the form or link that made this request."""
    if not _comes_from_here(request):
        return reverse("home")
    page = urlsplit(request.headers["Referer"])
    return page._replace(scheme="", netloc="", path="/" + page.path.lstrip("/\\")).geturl()


def wants_a_page(request: HttpRequest) -> bool:
    """A browser names HTML. A program that accepts anything does not."""
    return "text/html" in request.headers.get("Accept", "")


def sign_in_first(request: HttpRequest) -> Refusal:
    """Signing in then leads to the page, and not to an address that only takes a form or gives a file."""
    messages.warning(request, _("You had been signed out, so nothing was done. Sign in to go back to where you were."))
    return Refusal(redirect_to_login(page_behind(request)).url)


def download[V: Callable[..., Any]](view: V) -> V:
    """Marks a view that gives a file."""
    view.is_download = True  # type: ignore[attr-defined]
    return view


class LoginRequiredMiddleware(middleware.LoginRequiredMiddleware):
    def process_view(self, request: HttpRequest, view: Any, *arguments: Any) -> HttpResponseBase | None:
        refusal = super().process_view(request, view, *arguments)
        if refusal and (request.method == "POST" or getattr(view, "is_download", False)):
            return sign_in_first(request)
        return refusal


class RefuseWhenOvertaken(MiddlewareMixin):
    """Between reading a row and using it, another request may delete it or take its place."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        if not isinstance(error, ObjectDoesNotExist | IntegrityError) or request.path.startswith("/api/"):
            return None
        # A fault of the program can look the same, so it leaves a trace.
        logger.warning("A request was overtaken by another", exc_info=error)
        reason = _("That could not be done, as what it needs has just been changed or deleted elsewhere.")
        if request.method == "POST" and isinstance(error, IntegrityError):
            return refuse(request, reason)
        return refuse(request, reason, reverse("home")) if request.path != reverse("home") else None


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponseBase:
    """The view for a failed CSRF check. The page comes back with a token that works."""
    if settings.CSRF_COOKIE_NAME in request.COOKIES and _comes_from_here(request):
        return refuse(request, _("This page had expired, so nothing was changed. Try again."))
    return render(request, "errors/stale_form.html", status=403)


def _comes_from_here(request: HttpRequest) -> bool:
    return url_has_allowed_host_and_scheme(request.headers.get("Referer"), request.get_host())
