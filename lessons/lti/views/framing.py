"""What the pages that an LMS may show in its frame have in common."""

from collections.abc import Callable
from functools import wraps

from csp.decorators import csp_replace
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt

from lessons.lti.claims import LaunchRefused


def refusal(request: HttpRequest, reason: ValidationError) -> HttpResponse:
    return render(request, "lti/refused.html", {"reason": reason.message}, status=400)


def from_an_lms(view: Callable[[HttpRequest], HttpResponseBase]) -> Callable[[HttpRequest], HttpResponseBase]:
    # Any site may frame these pages: Canvas's own address is not among those registered, and they act for no user.
    @login_not_required
    @csrf_exempt
    @csp_replace({"frame-ancestors": ["*"]})
    @wraps(view)
    def explained(request: HttpRequest) -> HttpResponseBase:
        try:
            return view(request)
        except LaunchRefused as reason:
            return refusal(request, reason)

    return explained
