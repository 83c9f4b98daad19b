"""The notice at first sign-in, and a person's own download."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import get_language

from lessons.accounts.middleware import SignedInRequest
from lessons.attempts.models import Position
from lessons.posting.refusing import download, next_path
from lessons.privacy.exporting import export
from lessons.privacy.models import Notice
from lessons.weight import weigh


def after_the_notice(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For the pages on which a student's work begins."""

    @wraps(view)
    def guarded(request: SignedInRequest, **arguments: Any) -> HttpResponse:
        if request.user.has_read_notice or request.user.can_create_classes:
            return view(request, **arguments)
        return redirect(reverse("privacy", query={"next": request.path}))

    return guarded


def notice(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        request.user.has_read_notice = True
        request.user.save(update_fields=["has_read_notice"])
        return redirect(next_path(request))
    return render(request, "accounts/privacy.html", {"notice": schools_notice()})


def schools_notice() -> Notice | None:
    """One in the other language is better than none."""
    return min(Notice.objects.all(), key=lambda notice: notice.language != get_language(), default=None)


@download
def own_records(request: SignedInRequest) -> HttpResponseBase:
    moves = Position.objects.filter(attempt__member__user=request.user).count()
    weigh(200 * moves + sum(request.user.tables.values_list("size", flat=True)))
    headers = {"Content-Disposition": content_disposition_header(True, "my-records.json")}
    return StreamingHttpResponse(export(request.user), "application/json", headers=headers)
