from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from lessons.accounts.middleware import View


def refuse_huge_uploads(get_response: View) -> View:
    """Django limits all of a request but its files, which it writes to disk before any view can object."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH", "")
        if not (str(length).isdecimal() and int(length) > settings.LARGEST_UPLOAD):
            return get_response(request)
        if request.path.startswith("/api/"):
            detail = _(
                "The request is too large. The limits are 2 MB of JSON, 5 MB for a roster and 10 MB for a table."
            )
            return JsonResponse({"code": "too_large", "detail": detail}, status=413)
        return render(request, "400.html", status=413)

    return middleware
