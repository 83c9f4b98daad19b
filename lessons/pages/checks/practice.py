"""Items on ever new numbers. The address says which, and nothing is stored."""

from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _

from lessons.accounts.middleware import SignedInRequest
from lessons.attempts.models import Attempt
from lessons.attempts.sittings import shows_results
from lessons.attempts.starting import draw_variant
from lessons.content.models import exercises_of
from lessons.exercises.items import ITEMS
from lessons.exercises.questions import Drawn
from lessons.exercises.replies import read_item_reply
from lessons.pages.answering import fields_of
from lessons.pages.items import ShownItem
from lessons.pages.privacy import after_the_notice


def practice_for(attempt: Attempt) -> list[str]:
    """The names of its own items, and of those on what its lesson teaches today."""
    latest = (
        attempt.assignment.lesson.versions.exclude(number=None).order_by("number").values_list("pk", flat=True).last()
    )
    taught = {
        step.teaches for version in (attempt.version_id, latest) if version for step in exercises_of(version).steps
    }
    own = {question.of for question in attempt.exercises.questions(Drawn).values()}
    return [name for name, item in ITEMS.items() if name in own or item.concept in taught]


@after_the_notice
def practice(request: SignedInRequest, pk: int) -> HttpResponse:
    attempt = get_object_or_404(Attempt.objects.owned_by(request.user).select_related("assignment__lesson"), pk=pk)
    if not shows_results(attempt):
        raise Http404
    names, typed = practice_for(attempt), request.GET.get("round", "")
    context: dict[str, object] = {"attempt": attempt, "items": [(name, ITEMS[name].title) for name in names]}
    if names:
        name = chosen if (chosen := request.GET.get("item", "")) in names else names[0]
        number, item = int(typed[:9]) if typed.isdecimal() else 1, ITEMS[name]
        shown = ShownItem(item, draw_variant(attempt, item, f"practice {name} {number}"))
        context |= {
            "name": name,
            "round": number,
            "shown": shown,
            "error": _judge(shown, request) if "answered" in request.GET else "",
            "following": next(iter(names[names.index(name) + 1 :]), None),
            "again_url": reverse("practice", args=[pk], query={"item": name, "round": number + 1}),
            "lesson_url": reverse("concept", args=[attempt.assignment.classroom_id, item.concept]),
        }
    return render(request, "checks/practice.html", context)


def _judge(shown: ShownItem, request: SignedInRequest) -> str:
    """Gives the reason if the reply cannot be read."""
    try:
        reply = read_item_reply(shown.item, shown.variant, fields_of(request.GET))
    except ValidationError as error:
        return error.messages[0]
    if not reply:
        return _("Choose at least one.")
    shown.reply, shown.verdict = reply, shown.item.judge(shown.variant, reply)
    return ""
