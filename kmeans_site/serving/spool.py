"""The body of a request or a reply, while it waits for the network or for its turn."""

import io
import tempfile
from pathlib import Path
from typing import IO
from uuid import uuid4

MOST_IN_MEMORY = 256 * 1024


class Spool:
    """Unlike SpooledTemporaryFile, it can be passed to another process, and read again after Django has closed it."""

    def __init__(self) -> None:
        self.size = 0
        self._held = bytearray()
        self._file: Path | None = None

    def write(self, chunk: bytes) -> None:
        self.size += len(chunk)
        self._held += chunk
        if len(self._held) > MOST_IN_MEMORY:
            self._flush()

    def open(self) -> IO[bytes]:
        return self._flush().open("rb") if self._file else io.BytesIO(self._held)

    def discard(self) -> None:
        if self._file:
            self._file.unlink(missing_ok=True)

    def _flush(self) -> Path:
        self._file = self._file or Path(tempfile.gettempdir(), f"body-{uuid4().hex}")
        with self._file.open("ab") as file:
            file.write(self._held)
        self._held.clear()
        return self._file
