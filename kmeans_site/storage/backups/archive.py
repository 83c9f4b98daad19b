"""A backup is a zip file of a manifest, the secret key and a snapshot of the database."""

import logging
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, is_zipfile

import msgspec
from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from kmeans_site.storage.backups import snapshots
from kmeans_site.storage.data_folder import BACKUPS, KEY_FILE, put_in_place, store_secret_key
from kmeans_site.storage.schema import Migration, applied_migrations, known_migrations

FORMAT = 1
MANIFEST, SNAPSHOT = "manifest.json", "database"
UPGRADES_KEPT = 3
# What zipfile raises depends on which bytes were hit.
DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, msgspec.DecodeError)
TOO_NEW = "A newer release made this backup. Install that release to restore it."

logger = logging.getLogger(__name__)


class Versioned(msgspec.Struct):
    """All that a later format is sure to share with this one."""

    format: int


class Manifest(Versioned):
    database: str
    migrations: set[Migration]


def _may_replace(target: Path) -> bool:
    """Workbooks and exported lessons are zip files too."""
    if not (target.is_file() and is_zipfile(target)):
        return target.is_file() and target.stat().st_size == 0
    with ZipFile(target) as archive:
        return {MANIFEST, SNAPSHOT} <= set(archive.namelist())


def back_up(target: Path) -> None:
    manifest = Manifest(FORMAT, connection.vendor, applied_migrations())
    if not manifest.migrations:
        raise CommandError("There is nothing to back up. Check KMEANS_DATA_DIR and DATABASE_URL.")
    if target.exists() and not _may_replace(target):
        raise CommandError(f"{target} exists and is not a backup. Choose another name.")
    with TemporaryDirectory(dir=target.parent, prefix=".backup-") as scratch:
        snapshot, draft = Path(scratch, SNAPSHOT), Path(scratch, "draft")
        snapshots.take(snapshot)
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=3) as archive:
            archive.writestr(MANIFEST, msgspec.json.encode(manifest, order="deterministic"))
            archive.writestr(KEY_FILE, settings.SECRET_KEY)
            archive.write(snapshot, SNAPSHOT)
        put_in_place(draft, target)


def back_up_before_upgrade() -> None:
    folder = settings.DATA_DIR / BACKUPS
    folder.mkdir(mode=0o700, exist_ok=True)
    # Named by the schema and not the time, or an upgrade that failed at every restart would push the good one out.
    back_up(target := folder / f"before-upgrade-{len(applied_migrations())}.zip")
    logger.warning("The database is being upgraded. As it was, it is in %s", target)
    for old in sorted(folder.glob("before-upgrade-*.zip"), key=lambda path: path.stat().st_mtime)[:-UPGRADES_KEPT]:
        old.unlink()


def restore(source: Path) -> None:
    if connection.introspection.table_names():
        place = "data folder" if connection.vendor == "sqlite" else "database"
        raise CommandError(f"This {place} already holds data. Restore into an empty one.")
    with TemporaryDirectory(dir=settings.DATA_DIR, prefix=".restore-") as scratch:
        try:
            with ZipFile(source) as archive:
                _check(archive.read(MANIFEST))
                key, snapshot = archive.read(KEY_FILE).decode(), archive.extract(SNAPSHOT, scratch)
        except DAMAGE as error:
            raise CommandError(f"{source} is damaged, or is not a backup.") from error
        # The key comes first: until the database is there, an interrupted restore can be run again.
        store_secret_key(settings.DATA_DIR, key)
        snapshots.put_back(Path(snapshot))


def _check(written: bytes) -> None:
    if msgspec.json.decode(written, type=Versioned).format > FORMAT:
        raise CommandError(TOO_NEW)
    manifest = msgspec.json.decode(written, type=Manifest)
    if manifest.migrations - known_migrations():
        raise CommandError(TOO_NEW)
    if manifest.database != connection.vendor:
        raise CommandError(
            f"This backup is of {manifest.database}, and the database in use is {connection.vendor}. "
            "Check DATABASE_URL, or see docs/deployment.md for how to move between them."
        )
