"""Django's JSON Lines format for `dumpdata`, without its rounding of times to milliseconds."""

from datetime import datetime
from typing import Any

from django.core.serializers import jsonl
from django.core.serializers.json import DjangoJSONEncoder

Deserializer = jsonl.Deserializer


class Encoder(DjangoJSONEncoder):
    def default(self, o: Any) -> Any:
        return o.isoformat() if isinstance(o, datetime) else super().default(o)


class Serializer(jsonl.Serializer):
    def serialize(self, queryset: Any, **options: Any) -> Any:
        # ASCII, as `dumpdata` writes in the system's encoding and `loaddata` reads UTF-8.
        return super().serialize(queryset, cls=Encoder, ensure_ascii=True, **options)
