from django.db import models
from django.utils.translation import gettext_lazy as _

from lessons.accounts.models import language_choices


class Notice(models.Model):
    """What the school adds to the notice that students read at their first sign-in."""

    language = models.CharField(_("language"), max_length=10, choices=language_choices, unique=True)
    text = models.TextField(_("text"), max_length=10_000)

    class Meta:
        verbose_name = _("school's notice")
        verbose_name_plural = _("school's notices")

    def __str__(self) -> str:
        return self.get_language_display()
