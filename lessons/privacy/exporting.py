"""A person's own copy of their records."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

import msgspec
from django.utils import timezone

from lessons.accounts.models import Event, User
from lessons.lab.parsing import unpack
from lessons.privacy.records import records_of

SECRETS = {"password", "digest", "slip_code"}
READABLE = {"cells": unpack, "packed_labels": list}


def export(user: User) -> Iterator[bytes]:
    """One JSON object, with a list of rows for each kind of record."""
    an_hour_ago = timezone.now() - timedelta(hours=1)
    # Once an hour, or downloading in a loop would fill the log.
    if not user.events.filter(action=Event.Action.EXPORTED, at__gt=an_hour_ago).exists():
        Event.objects.create(action=Event.Action.EXPORTED, actor=user, subject=user, detail="own records")
    yield b"{"
    for index, rows in enumerate(records_of(user, with_mentions=True)):
        yield f'{"," if index else ""}\n"{rows.model._meta.label_lower}": ['.encode()
        keys = list(rows.values_list("pk", flat=True))
        # In pieces, to keep memory small.
        size = 1 if hasattr(rows.model, "cells") else 500
        for first in range(0, len(keys), size):
            piece = rows.model._base_manager.filter(pk__in=keys[first : first + size]).order_by("pk").values()
            yield (b",\n" if first else b"\n") + b",\n".join(msgspec.json.encode(_readable(row)) for row in piece)
        yield b"]"
    yield b"\n}\n"


def _readable(row: dict[str, Any]) -> dict[str, Any]:
    return {
        name: READABLE[name](bytes(value)) if name in READABLE else value  # type: ignore[operator]
        for name, value in row.items()
        if name not in SECRETS
    }
