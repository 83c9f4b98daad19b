from functools import lru_cache
from typing import Any

from django import template
from django.template import RequestContext
from django.urls import reverse

from lessons.accounts.models import language_choices
from lessons.classes.guests import is_stranger
from lessons.classes.models import Assignment
from lessons.content.models import exercises_of

register = template.Library()


@register.simple_tag(takes_context=True)
def staff_url(context: RequestContext, name: str, *args: object, **query: object) -> str:
    """An address that keeps the chosen section."""
    query["section"] = context.get("section")
    return address(name, args, tuple((key, value) for key, value in query.items() if value))


# A class's table links to the same hundreds of addresses at every visit, and reversing one takes 30 microseconds.
@lru_cache(maxsize=8192)
def address(name: str, args: tuple[object, ...], query: tuple[tuple[str, Any], ...]) -> str:
    return reverse(name, args=args, query=query)


@register.inclusion_tag("tab.html", takes_context=True)
def tab(context: RequestContext, name: str, pk: int, label: str, **query: object) -> dict[str, object]:
    is_current = context.request.path == reverse(name, args=[pk])
    return {"url": staff_url(context, name, pk, **query), "is_current": is_current, "label": label}


@register.simple_tag
def own_language_names() -> list[tuple[str, str]]:
    """Django's own tag would translate them, and a reader looks for theirs in their own language."""
    return language_choices()


register.filter(is_stranger)


@register.filter
def question_kinds(assignment: Assignment) -> set[str]:
    """Those of the latest version, which decide its tabs."""
    steps = exercises_of(assignment.latest_version_id()).steps
    return {question.kind for step in steps for question in step.questions}
