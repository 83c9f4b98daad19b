"""JSON in and out."""

from collections.abc import Mapping
from typing import IO, Any

import msgspec
from django.utils.translation import gettext as _
from rest_framework import negotiation, parsers, renderers
from rest_framework.exceptions import ParseError
from rest_framework.request import Request


class JSONParser(parsers.JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        try:
            return super().parse(stream, media_type, parser_context)
        except RecursionError:
            raise ParseError(_("The JSON is nested too deeply.")) from None


class JSONRenderer(renderers.JSONRenderer):
    """Several times faster than the standard library on a class's progress or a long replay."""

    encoder = msgspec.json.Encoder(enc_hook=lambda text: "".join(text))  # lazy strings, and DRF's subclass of str

    def render(self, data: Any, accepted_media_type: str | None = None, renderer_context: Any = None) -> bytes:
        return b"" if data is None else self.encoder.encode(data)


class Negotiation(negotiation.DefaultContentNegotiation):
    """A view with one format gives it whatever the client accepts, so a program may ask for a download as text/csv."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        if len(renderers) == 1:
            return renderers[0], renderers[0].media_type
        return super().select_renderer(request, renderers, format_suffix)
