import secrets

from django import template
from django.conf import settings
from django.utils.html import format_html

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """Takes the place of Django's tag, so that no form can lack an id, not even the admin's own."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}"><input type="hidden" name="form_id" value="{}">',
        context.get("csrf_token", ""),
        secrets.token_hex(16),
    )


@register.simple_tag
def largest_form() -> str:
    return f"{settings.DATA_UPLOAD_MAX_MEMORY_SIZE} {settings.LARGEST_UPLOAD}"
