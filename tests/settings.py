import atexit
import os
import shutil
import tempfile

# Before the real settings load, so that tests never touch a real data folder.
os.environ["KMEANS_DATA_DIR"] = tempfile.mkdtemp(prefix="kmeans-tests-")
atexit.register(shutil.rmtree, os.environ["KMEANS_DATA_DIR"], ignore_errors=True)
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as the command has it

from kmeans_site.settings import *  # noqa: F403
from kmeans_site.settings import ALLOWED_HOSTS, DATA_DIR, DATABASES, STATIC_ROOT

ALLOWED_HOSTS += ["classroom.test"]
if not os.environ.get("DATABASE_URL"):
    # A file, not memory: the live server's threads then lock and wait as the real server's do.
    DATABASES["default"] |= {"TEST": {"NAME": DATA_DIR / "test.sqlite3"}, "CONN_MAX_AGE": 0}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
STATIC_ROOT.mkdir()
