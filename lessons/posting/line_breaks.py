from typing import Any

from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin
from django.utils.text import normalize_newlines


class OneCharacterLineBreaks(MiddlewareMixin):
    """A browser counts a line break as one character and sends it as two, which would break every limit of length."""

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Any) -> None:
        if request.method == "POST" and not getattr(view, "csrf_exempt", False):
            fields = request.POST.copy()
            for name, values in request.POST.lists():
                fields.setlist(name, [normalize_newlines(value) for value in values])
            request.POST = fields  # type: ignore[assignment]
