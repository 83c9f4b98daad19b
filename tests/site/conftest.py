"""Real servers use the same kind of database as the rest of the run: PostgreSQL if DATABASE_URL is set."""

import os
import shutil
from contextlib import nullcontext

import pytest

from tests.postgres import Postgres
from tests.server import call, succeed
from tests.site.school import School, found_school


@pytest.fixture(scope="session")
def _cluster():
    # Not the run's own, as some tests stop it.
    with Postgres() if os.environ.get("DATABASE_URL") else nullcontext() as cluster:
        yield cluster


@pytest.fixture(scope="session")
def postgres(_cluster):
    return _cluster or pytest.skip("This needs PostgreSQL: python -m tests.postgres pytest")


@pytest.fixture(scope="session")
def new_database(_cluster):
    """Gives the environment of a server on an empty database."""
    return _cluster.new_database if _cluster else dict


@pytest.fixture(scope="session")
def new_folder(tmp_path_factory):
    """Gives a data folder with no data. It has the static files, which take seconds to compress."""
    collected = tmp_path_factory.mktemp("collected")
    call(collected, "kmeans_site.serving.static_files.collect_if_changed")
    left_out = shutil.ignore_patterns("secret-key", "classroom.sqlite3*")
    return lambda: shutil.copytree(collected, tmp_path_factory.mktemp("served") / "data", ignore=left_out)


@pytest.fixture(scope="session")
def _founded(new_folder, new_database):
    school = found_school(new_folder(), new_database())
    backup = school.folder.with_name("backup.zip")
    succeed(school.folder, "backup", backup, **school.database)
    return school.demo, backup


@pytest.fixture
def backup(_founded):
    return _founded[1]


@pytest.fixture
def school(_founded, new_folder, new_database):
    """A small school of this test's own."""
    demo, backup = _founded
    school = School(new_folder(), new_database(), demo)
    succeed(school.folder, "restore", backup, **school.database)
    return school
