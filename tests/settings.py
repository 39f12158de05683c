import atexit
import os
import shutil
import tempfile

# A data directory of the run's own, so that no test can touch a real one.
os.environ["ROLLWRIGHT_DATA_DIR"] = tempfile.mkdtemp(prefix="rollwright-tests-")
atexit.register(shutil.rmtree, os.environ["ROLLWRIGHT_DATA_DIR"], ignore_errors=True)
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL") or "sqlite://:memory:"

from sheets.site.settings import *  # noqa: E402, F403

HOST_NAMES = ["testserver", "localhost"]
STATIC_ROOT.mkdir(parents=True)  # noqa: F405
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
DISCORD_API = "http://127.0.0.1:9/api"  # so that no test can reach the real one
