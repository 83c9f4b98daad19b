import json
import os
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest

from tests.server import manage, succeed
from tests.site.school import School

SAMPLES = sorted(Path(__file__).with_name("samples").glob("*.zip"))
sqlite_only = pytest.mark.skipif(bool(os.environ.get("DATABASE_URL")), reason="This is about SQLite.")


def is_private(path):
    return sys.platform == "win32" or not stat.S_IMODE(path.stat().st_mode) & 0o077


@pytest.mark.thorough
def test_a_backup_taken_during_saves_restores_records_passwords_and_sessions(school, new_folder, new_database):
    file, copy = school.folder.with_name("backup.zip"), School(new_folder(), new_database(), school.demo)
    with school.server() as server, ThreadPoolExecutor() as pool:
        before, student, random = school.records(server), school.student(server), Random(0)
        assert student.save(student.position(random)).status == 200
        backing_up = pool.submit(succeed, school.folder, "backup", file, **school.database)
        while not backing_up.done():
            assert student.save(student.position(random)).status == 200
        backing_up.result()
        sent = student.stored_ids()
    assert is_private(file)

    succeed(copy.folder, "restore", file, **copy.database)
    assert copy.call("changed_by_rebuilding") == []
    with copy.server() as server:
        after, student.port = copy.records(server), server.port
        kept = student.stored_ids()
    assert kept
    assert kept == sent[: len(kept)]
    assert before["work"].items() < after["work"].items()
    assert before["clusters"] == after["clusters"]
    simulated = [[line for line in seen["grades"].splitlines() if "sim00" in line] for seen in (before, after)]
    assert simulated[0] == simulated[1] != []


def with_manifest(backup, target, **changes):
    with ZipFile(backup) as old, ZipFile(target, "w") as new:
        for name in old.namelist():
            content = old.read(name)
            new.writestr(name, json.dumps(json.loads(content) | changes) if name == "manifest.json" else content)
    return target.read_bytes()


@pytest.mark.thorough
def test_restore_refuses_what_it_cannot_trust_and_leaves_the_folder_empty(backup, tmp_path, new_database):
    folder, file, database, whole = tmp_path / "data", tmp_path / "file", new_database(), backup.read_bytes()
    middle = len(whole) // 2
    for content, reason in [
        (whole[:middle], "is damaged"),
        (whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :], "is damaged"),
        (with_manifest(backup, file, format=2, migrations=None), "newer release"),
        (with_manifest(backup, file, migrations=[["attempts", "9999_later"]]), "newer release"),
        (with_manifest(backup, file, database="other"), "how to move"),
    ]:
        file.write_bytes(content)
        assert reason in manage(folder, "restore", file, **database).stderr
    assert "nothing to back up" in manage(folder, "backup", tmp_path / "new", **database).stderr

    succeed(folder, "restore", backup, **database)
    assert "already holds data" in manage(folder, "restore", backup, **database).stderr
    assert "is not a backup" in manage(folder, "backup", folder / "secret-key", **database).stderr


@sqlite_only
def test_serve_backs_up_before_it_migrates_and_closes_a_folder_left_open(school, new_folder):
    backups = school.folder / "backups"
    backups.mkdir()
    for age in (1, 2, 3):
        (backups / f"before-upgrade-{age}.zip").touch()
        os.utime(backups / f"before-upgrade-{age}.zip", (age, age))
    school.call("undo_a_migration")
    opened = [school.folder, backups, school.folder / "secret-key", school.folder / "classroom.sqlite3"]
    for path in opened:
        path.chmod(0o755)

    with school.server() as server:
        *older, made = sorted(backups.iterdir(), key=lambda path: path.stat().st_mtime)
    assert str(made) in server.log.read_text()
    assert [path.name for path in older] == ["before-upgrade-2.zip", "before-upgrade-3.zip"]
    assert all(map(is_private, [*opened, made]))
    assert b"0003_logentry" not in ZipFile(made).read("manifest.json")
    succeed(new_folder(), "restore", made)


def test_an_older_release_leaves_a_newer_database_alone(school):
    school.call("record_a_later_migration")
    assert "newer release" in manage(school.folder, "demo", **school.database).stderr


@sqlite_only
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_the_data_of_every_release_opens_whole(sample, new_folder):
    facts = json.loads(sample.with_suffix(".json").read_text())
    school = School(new_folder(), {}, facts["demo"])
    succeed(school.folder, "restore", sample)
    with school.server() as server:
        rows = school.call("count_rows")
        records, teacher = school.records(server), school.sign_in(server, school.demo["teacher"])
        for address, text in facts.get("pages", {}).items():
            assert text in teacher.get(address).body.decode(), address
    for seen in (records, facts["records"]):
        # The header holds the lessons' titles, which an upgrade may reword.
        seen["grades"] = seen["grades"].splitlines()[1:]
    assert records == facts["records"]
    assert [model for model, count in facts["rows"].items() if rows[model] < count] == []
    assert school.call("unfinished_with_full_marks") == []
    assert school.call("lowered_by_rebuilding") == []
