from importlib.util import find_spec

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

# The tables exist either way, so that backups, downloads and erasure never depend on what is installed.
HAS_EXTRA = all(map(find_spec, ["jwt", "cryptography", "requests"]))


class LtiConfig(AppConfig):
    name = "lessons.lti"
    verbose_name = _("LMS connection")
