"""Runs one whole request through Django, from start to end on one thread, and keeps its whole reply."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from django.core import signals
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.http import HttpResponseBase

from kmeans_site.serving.spool import Spool
from lessons.weight import Weight, heaviest_allowed

Scope = dict[str, Any]


@dataclass(frozen=True)
class Reply:
    status: int
    headers: list[tuple[bytes, bytes]]
    body: Spool
    # On the refusal of a request that was too heavy: its weight, and its user's id.
    too_heavy: tuple[Weight, int] | None


@cache
def handler() -> BaseHandler:
    loaded = BaseHandler()
    loaded.load_middleware()
    return loaded


def reply_to(scope: Scope, body: Spool, heaviest: Weight) -> Reply:
    heaviest_allowed.set(heaviest)
    signals.request_started.send(sender=BaseHandler, scope=scope)
    with body.open() as stream:
        request = ASGIRequest(scope, stream)
        # A body that came in chunks has no such header. One that was too long to take in keeps its own.
        request.META.setdefault("CONTENT_LENGTH", str(body.size))
        response = handler().get_response(request)
        try:
            return kept(response)
        finally:
            response.close()


def kept(response: HttpResponseBase) -> Reply:
    body = Spool()
    try:
        for chunk in response:
            body.write(chunk)
    except BaseException:
        body.discard()
        raise
    if body.size:
        response.setdefault("Content-Length", str(body.size))
    headers = [*response.items(), *(("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values())]
    encoded = [(name.encode(), value.encode("latin-1")) for name, value in headers]
    return Reply(response.status_code, encoded, body, getattr(response, "too_heavy", None))
