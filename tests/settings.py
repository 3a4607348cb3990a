"""The site's settings, pointed at a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

os.environ.pop("CRYSTAL_TABLE_URL", None)
os.environ["CRYSTAL_TABLE_DATA"] = tempfile.mkdtemp(prefix="crystal-table-tests-")
atexit.register(shutil.rmtree, os.environ["CRYSTAL_TABLE_DATA"], ignore_errors=True)

from campaigns.site.settings import *  # noqa: E402, F403
from campaigns.site.settings import DATA_DIR, DATABASES, STORAGES  # noqa: E402

SECRET_KEY = "a key for tests only"
OPEN_SIGNUP = False
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# The live server's threads are short-lived, and a connection left open blocks the teardown.
DATABASES["default"]["CONN_MAX_AGE"] = 0
if DATABASES["default"]["ENGINE"] == "campaigns.site.sqlite":
    # The default, in memory, has other locking and is one connection shared between threads.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}

STATIC_ROOT = None
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = True
