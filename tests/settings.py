"""The real settings, kept away from the developer's own data."""

import atexit
import os
import shutil
import tempfile

os.environ["FRICELLE_DATA"] = tempfile.mkdtemp(prefix="fricelle-tests-")
atexit.register(shutil.rmtree, os.environ["FRICELLE_DATA"], ignore_errors=True)

from server.settings import *  # noqa: F403
from server.settings import DATA_DIR, DATABASES

# A file, since threads and the in-memory database's shared cache lock each other out.
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}

STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
