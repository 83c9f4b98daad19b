from django import template
from django.template import RequestContext
from django.urls import reverse
from django.utils.html import format_html

from lessons.accounts.models import language_choices

register = template.Library()


@register.simple_tag(takes_context=True)
def staff_url(context: RequestContext, name: str, *args: object, **query: object) -> str:
    """An address that keeps the chosen section."""
    query["section"] = context.get("section")
    return reverse(name, args=args, query={key: value for key, value in query.items() if value})


@register.simple_tag(takes_context=True)
def tab(context: RequestContext, name: str, pk: int, label: str, **query: object) -> str:
    current = "page" if context.request.path == reverse(name, args=[pk]) else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', staff_url(context, name, pk, **query), current, label)


@register.simple_tag
def own_language_names() -> list[tuple[str, str]]:
    """Django's own tag would translate them, and a reader looks for theirs in their own language."""
    return language_choices()
