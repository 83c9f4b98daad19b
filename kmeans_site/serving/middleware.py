from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from kmeans_site.serving.failures import busy, too_large
from lessons.accounts.middleware import View
from lessons.weight import TooHeavy


def refuse_huge_uploads(get_response: View) -> View:
    """Django limits all of a request but its files."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH", "")
        if not (str(length).isdecimal() and int(length) > settings.LARGEST_UPLOAD):
            return get_response(request)
        return too_large(request)

    return middleware


class RefuseWhatIsTooHeavy(MiddlewareMixin):
    """The gateway sees the mark on this refusal, and sends it only if no process can take the request in time."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, TooHeavy):
            return None
        response = busy(request)
        response.too_heavy = error.weight, request.user.pk  # type: ignore[attr-defined]
        return response
