"""Stands between the network and Django, so that no thread or database connection ever waits for a client.

A request is taken in whole, waits for its turn in a lane, and runs. Its whole reply is then sent at the client's pace.
Django's own ASGI handler would give every request a new thread and connection, with no bound on their number.
"""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import parse_cookie
from django.urls import Resolver404, resolve
from django.utils import translation

from kmeans_site.serving.failures import unavailable
from kmeans_site.serving.heartbeats import keep_beating
from kmeans_site.serving.lanes import Lane, NoTurn, ProcessLane
from kmeans_site.serving.replying import Reply, Scope, kept, reply_to
from kmeans_site.serving.spool import Spool
from lessons.accounts.sessions import STRANGER
from lessons.weight import Weight

Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]

# What a lesson's page sends all the time. These never wait behind a crowd that is signing in, or a slow page.
SAVES = {("POST", "api:positions"), ("POST", "api:answers"), ("GET", "api:news"), ("GET", "api:survey")}
# These may wait for an LMS or for the school's sign-in. If that is down, the site's own pages go on.
CALL_OUT = ("lti:", "oidc:")
LONGEST_SILENCE_SECONDS = 60
LARGE_BODY = 2**20  # Parsing several at once would keep the interpreter from the saves.
LONGEST_PATH = 200  # More than any route needs. It bounds what the cache of routes can hold.
CHUNK = 64 * 1024

logger = logging.getLogger(__name__)


class Gateway:
    def __init__(self) -> None:
        # Threads that share the interpreter interrupt one another, so every busy one makes a save slower.
        self.saves = Lane(width=1, longest_wait=5)
        self.pages = Lane(width=3, longest_wait=60)
        self.files = Lane(width=1, longest_wait=60)
        self.calls_out = Lane(width=5, longest_wait=60)
        self.uploads = Lane(width=1, longest_wait=60)
        self.processes = {
            Weight.HEAVY: ProcessLane(longest_wait=60, longest_idle=120),
            Weight.HUGE: ProcessLane(longest_wait=60, longest_idle=3),
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await _live(receive, send)
        else:
            await _send(await self._handle(scope, receive), send)

    async def _handle(self, scope: Scope, receive: Receive) -> Reply:
        body = Spool()
        try:
            if await _take_in(scope, receive, body):
                return await self._reply(scope, body)
            return Reply(408, [(b"connection", b"close")], Spool(), None)
        except NoTurn:
            return _unavailable(scope)
        except Exception:
            logger.exception("No reply could be made: %s", scope["path"])
            return _unavailable(scope)
        finally:
            body.discard()

    async def _reply(self, scope: Scope, body: Spool) -> Reply:
        sender = sender_of(scope)
        reply = await self.lane_for(scope, body).run(sender, reply_to, scope, body, Weight.LIGHT)
        # If its turn in a process never comes, or that process dies, the refusal is what the user gets.
        with suppress(NoTurn, BrokenProcessPool):
            while reply.too_heavy:
                weight, user = reply.too_heavy
                if weight == Weight.HUGE:
                    self.processes[Weight.HEAVY].end_if_idle(for_seconds=2)
                reply = await self.processes[weight].run(
                    sender if sender == STRANGER else user, reply_to, scope, body, weight
                )
        return reply

    def lane_for(self, scope: Scope, body: Spool) -> Lane:
        # A page needs some thirty files, which must not each queue behind other people's pages.
        if scope["method"] == "GET" and scope["path"].startswith(settings.STATIC_URL):
            return self.files
        route = scope["method"], _view_name(scope["path"][:LONGEST_PATH])
        if route in SAVES:
            return self.saves
        if body.size > LARGE_BODY:
            return self.uploads
        return self.calls_out if route[1].startswith(CALL_OUT) else self.pages


async def _live(receive: Receive, send: Send) -> None:
    await receive()
    beating = asyncio.create_task(keep_beating())
    await send({"type": "lifespan.startup.complete"})
    await receive()
    beating.cancel()
    await send({"type": "lifespan.shutdown.complete"})


async def _take_in(scope: Scope, receive: Receive, body: Spool) -> bool:
    """False if the client left or fell silent. A body past the limit is cut short, and Django refuses it."""
    declared = int(_header(scope, b"content-length") or 0)
    has_more = bool(declared or _header(scope, b"transfer-encoding"))
    try:
        while has_more and max(declared, body.size) <= settings.LARGEST_UPLOAD:
            async with asyncio.timeout(LONGEST_SILENCE_SECONDS):
                message = await receive()
            if message["type"] == "http.disconnect":
                return False
            body.write(message.get("body", b""))
            has_more = message.get("more_body", False)
    except TimeoutError:
        return False
    return has_more or body.size >= declared


async def _send(reply: Reply, send: Send) -> None:
    try:
        await send({"type": "http.response.start", "status": reply.status, "headers": reply.headers})
        with reply.body.open() as body, suppress(TimeoutError):
            for start in range(0, reply.body.size or 1, CHUNK):
                has_more = start + CHUNK < reply.body.size
                async with asyncio.timeout(LONGEST_SILENCE_SECONDS):
                    await send({"type": "http.response.body", "body": body.read(CHUNK), "more_body": has_more})
    finally:
        reply.body.discard()


def _header(scope: Scope, name: bytes) -> str:
    return next((value.decode("latin-1") for key, value in scope["headers"] if key == name), "")


def sender_of(scope: Scope) -> str | None:
    session = parse_cookie(_header(scope, b"cookie")).get(settings.SESSION_COOKIE_NAME, "")
    return STRANGER if session.startswith(STRANGER) else session or _header(scope, b"authorization") or None


@lru_cache(maxsize=4096)  # each student sends to the same few paths all lesson long
def _view_name(path: str) -> str:
    try:
        return resolve(path).view_name
    except Resolver404:
        return ""


def _unavailable(scope: Scope) -> Reply:
    request = ASGIRequest(scope, io.BytesIO())
    with translation.override(translation.get_language_from_request(request)):
        return kept(unavailable(request))
