"""The folder that holds the database, the secret key and the collected static files."""

import os
import secrets
import stat
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock
from platformdirs import user_data_path

DATABASE_FILE, KEY_FILE, BACKUPS = "classroom.sqlite3", "secret-key", "backups"
LONGEST_WAIT_SECONDS = 3600


def data_folder() -> Path:
    chosen = os.environ.get("KMEANS_DATA_DIR")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("kmeans-classroom", False)


def make_private(folder: Path) -> None:
    """Create the folder for its owner alone, or close one that was made or copied by hand."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for path in (folder, folder / KEY_FILE, folder / BACKUPS, *folder.glob(f"{DATABASE_FILE}*")):
        # A container's volume may belong to another account.
        with suppress(FileNotFoundError, PermissionError):
            mode = path.stat().st_mode
            if mode & 0o077 and not mode & stat.S_ISVTX:  # a sticky folder, such as /tmp, is everyone's
                path.chmod(mode & 0o700)


def locked(folder: Path) -> BaseFileLock:
    """Waits until no other process is preparing this folder."""
    return FileLock(folder / "preparing.lock", timeout=LONGEST_WAIT_SECONDS, mode=0o600)


def secret_key(folder: Path) -> str:
    """This installation's own key, made on first use."""
    path = folder / KEY_FILE
    if not path.exists():
        with locked(folder):
            if not path.exists():
                store_secret_key(folder, secrets.token_urlsafe(50))
    return path.read_text(encoding="utf-8").strip()


def store_secret_key(folder: Path, key: str) -> None:
    draft = folder / f"{KEY_FILE}.new"
    draft.touch(mode=0o600)
    draft.write_text(key, encoding="utf-8")
    put_in_place(draft, folder / KEY_FILE)


def put_in_place(draft: Path, target: Path) -> None:
    """Even after a power cut, the target is either as it was or the whole draft."""
    draft.chmod(0o600)
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(target)
    with suppress(OSError):  # not every system can sync a folder
        descriptor = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
