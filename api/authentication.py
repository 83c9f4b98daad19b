from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import authentication, exceptions
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from lessons.accounts.models import User
from lessons.accounts.network import is_private_channel
from lessons.accounts.tokens import owner_of


class BearerToken(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, None] | None:
        scheme, _space, text = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        if not is_private_channel(request):
            detail = _("This connection is not encrypted, so a token works only on the computer that runs the server.")
            raise exceptions.PermissionDenied(detail, "exposed")
        if (user := owner_of(text.strip())) is None:
            raise exceptions.AuthenticationFailed(_("This token is wrong, has expired or has been revoked."))
        if request.method not in SAFE_METHODS:
            raise exceptions.PermissionDenied(_("A token can only read."), "read_only")
        return user, None


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class, name = BearerToken, "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "For staff, and only to read."}
