"""A page of a whole class has thousands of small pieces, and few that differ or have changed since its last visit."""

from collections.abc import Hashable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language


class Fragment:
    """A template that depends on nothing but the language and what it is given. Make one for each page."""

    def __init__(self, template: str) -> None:
        self.template, self.language = template, get_language()

    def __call__(self, **context: Hashable) -> SafeString:
        return _rendered(self.template, self.language, **context)


@lru_cache(maxsize=1024, typed=True)
def _rendered(template: str, _language: str | None, /, **context: Hashable) -> SafeString:
    return render_to_string(template, context)
