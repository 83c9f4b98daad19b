"""Static files are hashed and compressed once, and again only when they change."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

# Installed libraries ship these. No page uses them, and compressing them would slow the first start.
UNUSED = ["*.map", "redoc", "rest_framework", "django_htmx", "*.d.ts", "select2", "jquery.js", "xregexp.js"]


class Storage(CompressedManifestStaticFilesStorage):
    # Each pass follows a chain of imports one module further.
    max_post_process_passes = 20
    # Django's own patterns insist on source maps, and mistake the types in JSDoc comments for imports.
    patterns = (
        ("*.css", CompressedManifestStaticFilesStorage.patterns[0][1][:2]),
        # Django matches this against the system's own form of a path, which on Windows is js\site.js.
        (r"js[/\]*.js", ((r'(?m)^(?P<matched>(?P<lead>import [^";]*)"(?P<url>\.[^"]+)";)', '%(lead)s"%(url)s";'),)),
    )

    def compress_files(self, paths: Iterable[str]) -> Any:
        # Swagger UI would take most of a first start to compress, and only programmers open it.
        return super().compress_files([path for path in paths if not path.startswith("drf_spectacular_sidecar")])


def collect_if_changed() -> None:
    # This file counts too, as a change to its rules changes what is collected.
    digest = hashlib.sha256(Path(__file__).read_bytes())
    found = {name: storage.path(name) for finder in get_finders() for name, storage in finder.list(UNUSED)}
    for name, path in sorted(found.items()):
        digest.update(name.encode() + Path(path).read_bytes())
    stamp = Path(settings.STATIC_ROOT).with_suffix(".sha256")
    manifest = Path(settings.STATIC_ROOT, Storage.manifest_name)
    if not (manifest.exists() and stamp.exists() and stamp.read_text() == digest.hexdigest()):
        # Cleared first, because on Windows WhiteNoise deletes the files that it finds there and then misses them.
        call_command("collectstatic", clear=True, interactive=False, verbosity=0, ignore_patterns=[*UNUSED])
        stamp.write_text(digest.hexdigest())
