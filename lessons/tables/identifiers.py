"""How a student's id or a username is compared, shown and sorted."""

import re
from functools import lru_cache
from unicodedata import normalize


def normalise_id(text: str) -> str:
    """Make ids that differ only in case, width or surrounding space equal: ００１２ａ and 0012A."""
    # Case folding can leave text that is no longer in NFKC, hence the second pass.
    return normalize("NFKC", normalize("NFKC", text).casefold()).strip()


def as_written(text: str) -> str:
    """In its own case, which an LMS may insist on. Full-width letters are only a keyboard's habit."""
    return normalize("NFKC", text).strip()


@lru_cache(maxsize=20_000)
def natural_key(text: str) -> tuple[str | int, ...]:
    """Puts 2 before 10, and 1-A-2 before 1-A-10."""
    parts = re.split(r"([0-9]+)", normalise_id(text))
    return tuple(int(part) if index % 2 else part for index, part in enumerate(parts))
