"""The product speaks English, and every language that has a translation."""

from pathlib import Path

from django.conf.locale import LANG_INFO
from django.utils.translation import to_language


def languages_in(locale_folder: Path) -> list[tuple[str, str]]:
    codes = sorted(to_language(path.parts[-3]) for path in locale_folder.glob("*/LC_MESSAGES/django.po"))
    return [(code, str(LANG_INFO.get(code, {}).get("name_local", code))) for code in ["en", *codes]]
