"""The product speaks English, and every language that has a translation."""

from pathlib import Path

from django.conf.locale import LANG_INFO
from django.utils.translation import to_language


def languages_in(locale_folder: Path) -> list[tuple[str, str]]:
    codes = sorted(to_language(path.parts[-3]) for path in locale_folder.glob("*/LC_MESSAGES/django.po"))
    return [(code, language_name(code)) for code in ["en", *codes]]


def language_name(code: str) -> str:
    return LANG_INFO[code]["name_local"] if "name_local" in LANG_INFO.get(code, ()) else code
