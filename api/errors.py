"""Every refusal has one shape: a `code`, a `detail` to read, and the `position` at fault if there is one."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist, RequestDataTooBig, ValidationError
from django.http import Http404
from django.utils.translation import gettext as _
from rest_framework import exceptions, serializers, views
from rest_framework.response import Response

from lessons.attempts.recording import BadPosition
from lessons.classes.table_messages import explain_error
from lessons.tables.errors import TableError


class Problem(serializers.Serializer[Any]):
    code = serializers.CharField()
    detail = serializers.CharField()
    position = serializers.CharField(required=False, help_text="The id of the position at fault.")


def explain(error: Exception, context: dict[str, Any]) -> Response | None:
    match error:
        case BadPosition(position, reason):
            return Response({"code": "invalid", "detail": reason, "position": str(position)}, 400)
        case exceptions.ValidationError():
            return Response({"code": "invalid", "detail": describe(error)}, 400)
        case ValidationError():
            return Response({"code": "invalid", "detail": " ".join(error.messages)}, 400)
        case TableError():
            return Response({"code": error.code, "detail": explain_error(error)}, 400)
        case RequestDataTooBig():
            megabytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20
            detail = _("The request is too large. The limit is %(limit)d MB.") % {"limit": megabytes}
            return Response({"code": "too_large", "detail": detail}, 413)
        case Http404() | ObjectDoesNotExist():
            error = exceptions.NotFound()
    response = views.exception_handler(error, context)
    if response is not None:
        response.data["code"] = response.data["detail"].code
    return response


def describe(error: exceptions.ValidationError) -> str:
    # Messages quote the input, which may hold half of a surrogate pair.
    return " ".join(_sentences(error.detail, "")).encode(errors="replace").decode()


def _sentences(detail: Any, path: str) -> Iterator[str]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _sentences(inner, path if name == "non_field_errors" else f"{path}.{name}")
    elif isinstance(detail, list):
        for inner in detail:
            yield from _sentences(inner, path)
    else:
        yield f"{path[1:]}: {detail}" if path else str(detail)
