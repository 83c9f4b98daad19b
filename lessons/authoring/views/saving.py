"""What the editor's two pages share: each sends back the edition that it showed, and saves on top of the latest."""

from collections.abc import Callable
from typing import Any

import msgspec
from django.contrib import messages
from django.core import signing
from django.core.exceptions import BadRequest
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from lessons.accounts.middleware import SignedInRequest
from lessons.authoring import drafts
from lessons.authoring.changes import changes, where
from lessons.authoring.editing import ids_in
from lessons.authoring.merging import Merged
from lessons.authoring.tree import to_tree
from lessons.authoring.views.frame import admin_page
from lessons.authoring.words import field_name
from lessons.content.edition import Edition
from lessons.content.models import Lesson

SALT = "lesson-editor"
OVERTAKEN = gettext_lazy(
    "Someone else has changed this lesson. Your text is saved in the draft, but nothing more was done. "
    "Look it over, then try again."
)


def sealed(edition: Edition) -> str:
    return signing.dumps(msgspec.to_builtins(edition), salt=SALT, compress=True)


def edition_seen(request: SignedInRequest) -> Edition:
    try:
        return msgspec.convert(signing.loads(request.POST.get("seen", ""), salt=SALT), Edition)
    except (signing.BadSignature, msgspec.ValidationError) as error:
        raise BadRequest from error


def shown(seen: Edition, merged: Merged | None) -> dict[str, Any]:
    """For the page. Text that the browser puts back later comes without the clashes, so it has to clash again."""
    if merged is None:
        return {"seen": sealed(seen)}
    return {"seen": sealed(seen), "unsettled": sealed(merged.with_base), "clashes": changes(seen, merged.with_mine)}


def discarded(request: SignedInRequest) -> HttpResponse:
    """Another admin has discarded a lesson that was never published. What this one typed is given back."""
    if not request.POST:
        raise Http404
    prose = edition_seen(request).prose
    seen = {field_name(name, language): text for language in prose for name, text in prose[language].items()}
    typed = [text for field, text in request.POST.dict().items() if ":" in field and text != seen.get(field, "")]
    return admin_page(request, "discarded", {"title": _("This lesson has been discarded"), "typed": typed})


def save(
    request: SignedInRequest,
    lesson: Lesson,
    seen: Edition,
    typed: Callable[[set[str]], Edition],
    pressed: Callable[[Edition, set[str]], Edition],
) -> Merged:
    """`typed` gives the edition with the fields as they were sent, and `pressed` does what the button asks."""

    def both(taken: set[str]) -> Edition:
        edition = typed(taken)
        return pressed(edition, taken | ids_in(edition))

    try:
        merged = drafts.revise(lesson=lesson, seen=seen, change=both, by=request.user)
    except drafts.Conflict:
        merged = drafts.revise(lesson=lesson, seen=seen, change=typed, by=request.user)
        messages.warning(request, OVERTAKEN)
    for path in merged.kept:
        if path[0] == "steps":
            notice = _(
                "%(where)s: one of you removed or renamed this while the other worked on it, so it has been kept."
            )
            messages.warning(request, notice % {"where": where(path, to_tree(merged.with_theirs))})
    return merged
