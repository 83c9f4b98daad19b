from django.conf import settings
from django.http import HttpRequest, HttpResponse

from kmeans_site.failures import too_large
from lessons.accounts.middleware import View


def refuse_huge_uploads(get_response: View) -> View:
    """Django limits all of a request but its files, which it writes to disk before any view can object."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH", "")
        if not (str(length).isdecimal() and int(length) > settings.LARGEST_UPLOAD):
            return get_response(request)
        return too_large(request)

    return middleware
