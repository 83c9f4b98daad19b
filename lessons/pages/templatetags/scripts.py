"""A page names every module that it will import, so the browser need not find them one round trip at a time."""

import posixpath
import re
from functools import cache

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

IMPORT = re.compile(r'^import [^";]*"(\.[^"]+)";', re.MULTILINE)

register = template.Library()


@register.simple_tag
@cache
def module(name: str) -> SafeString:
    return format_html('<script type="module" src="{}"></script>{}', static(name), _preloads(imports_of(name)))


@register.simple_tag
@cache
def fetch_ahead(name: str) -> SafeString:
    """A module that the next page will need, with its imports. None of them runs."""
    return _preloads([name, *imports_of(name)])


def _preloads(names: list[str]) -> SafeString:
    return format_html_join("", '<link rel="modulepreload" href="{}">', ([static(name)] for name in names))


def imports_of(name: str) -> list[str]:
    """Direct or not."""
    found = [name]
    for importer in found:
        source = (settings.ASSETS_DIR / "static" / importer).read_text(encoding="utf-8")
        paths = (
            posixpath.normpath(posixpath.join(posixpath.dirname(importer), path)) for path in IMPORT.findall(source)
        )
        found += [path for path in paths if path not in found]
    return found[1:]
