"""Any two publications of a lesson, compared."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from lessons.accounts.middleware import SignedInRequest
from lessons.authoring.changes import changes
from lessons.authoring.views.frame import admin_page
from lessons.content.models import Lesson, Publication


def chosen_publication(request: SignedInRequest, lesson: Lesson, name: str) -> Publication | None:
    chosen = request.GET.get(name)
    if chosen is None:
        return None
    if not (chosen.isdecimal() and len(chosen) < 19):
        raise Http404
    return get_object_or_404(lesson.publications, pk=chosen)


def compare(request: SignedInRequest, pk: int) -> HttpResponse:
    """By default, the latest with the one before it."""
    lesson = get_object_or_404(Lesson.objects.published(), pk=pk)
    history = lesson.publications.select_related("version", "by")
    after = chosen_publication(request, lesson, "after") or history[0]
    before = chosen_publication(request, lesson, "before") or history.filter(pk__lt=after.pk).first() or after
    has_wording = bool(before.prose and after.prose)
    context = {
        "title": _("Compare publications"),
        "lesson": lesson,
        "history": history.defer("prose", "version__definition"),
        "before": before,
        "after": after,
        "changes": [each for each in changes(before.edition, after.edition) if has_wording or not each.is_wording],
        "has_wording": has_wording,
    }
    return admin_page(request, "compare", context)
