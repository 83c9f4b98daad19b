import json
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.contrib import admin
from django.db import models
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from lessons.lti.apps import HAS_EXTRA
from lessons.lti.claims import SCORE_SCOPE
from lessons.lti.models import Course, Identity, Platform
from lessons.lti.views.handshake import CHOOSE


class PlatformAdmin(admin.ModelAdmin[Platform]):
    list_display = ["name", "issuer", "client_id", "is_active"]
    change_form_template = "lti/platform.html"
    formfield_overrides = {
        models.URLField: {"assume_scheme": "https"},
        models.TextField: {"widget": forms.Textarea({"rows": 2})},
    }

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        from lessons.lti.protocol.keys import public_pem

        urls = {name: request.build_absolute_uri(reverse(f"lti:{name}")) for name in ("launch", "login", "jwks")}
        urls["choose"] = f"{urls['launch']}?{CHOOSE}"
        context |= {"urls": urls, "public_key": public_pem(), "canvas": canvas_configuration(urls)}
        return super().render_change_form(request, context, *args, **kwargs)


def canvas_configuration(urls: dict[str, str]) -> str:
    choosing = {"message_type": "LtiDeepLinkingRequest", "target_link_uri": urls["choose"]}
    placements = [{"placement": place, **choosing} for place in ("assignment_selection", "link_selection")]
    extension = {
        "platform": "canvas.instructure.com",
        "domain": urlsplit(urls["launch"]).netloc,
        "privacy_level": "name_only",
        "settings": {"placements": placements},
    }
    configuration = {
        "title": _("k-means Classroom"),
        "description": _("Learn k-means by moving the points yourself."),
        "oidc_initiation_url": urls["login"],
        "target_link_uri": urls["launch"],
        "public_jwk_url": urls["jwks"],
        "scopes": [SCORE_SCOPE],
        "custom_fields": {"student_id": "$Person.sourcedId"},
        "extensions": [extension],
    }
    return json.dumps(configuration, indent=2, ensure_ascii=False)


class MadeByLaunches(admin.ModelAdmin[Any]):
    """Deleting one undoes a wrong choice: the next launch asks again."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


if HAS_EXTRA:
    admin.site.register(Platform, PlatformAdmin)
    admin.site.register(
        Course, MadeByLaunches, list_display=["classroom", "platform"], search_fields=["classroom__name"]
    )
    admin.site.register(
        Identity, MadeByLaunches, list_display=["user", "issuer"], search_fields=["user__username", "user__name"]
    )
