from django.db import models
from django.utils import timezone


class SentForm(models.Model):
    """A form that is being handled, or was a short while ago. It tells nothing to whoever lacks the form itself."""

    digest = models.CharField(max_length=64, primary_key=True)
    sealed_reply = models.BinaryField(null=True)  # None until it has been handled
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.digest
