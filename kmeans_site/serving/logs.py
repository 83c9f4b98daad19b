"""Keeps one-time codes and people's records out of the log."""

import logging
import re
from typing import Any

from kmeans_site.errors import outage_behind

CODE_IN_PATH = re.compile(r"((?:/|%2F)(?:join|lti/enter)(?:/|%2F)).+", re.IGNORECASE)
# PostgreSQL quotes the row or the value that it refused.
QUOTED_DATA = re.compile(r"^(DETAIL|CONTEXT|LINE \d+):.*", re.MULTILINE)


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return QUOTED_DATA.sub(r"\1: ...", CODE_IN_PATH.sub(r"\1...", super().format(record)))

    def formatException(self, ei: Any) -> str:
        # Every browser keeps retrying through an outage, and the log may be on the disk that is full.
        if outage := outage_behind(ei[1]):
            return f"{type(outage).__name__}: {outage}"
        return super().formatException(ei)
