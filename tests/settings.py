"""The real settings, with their data in a folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["SCOREKEEPER_DATA_DIR"] = tempfile.mkdtemp(prefix="scorekeeper-test-")
atexit.register(shutil.rmtree, os.environ["SCOREKEEPER_DATA_DIR"], ignore_errors=True)

from scorekeeper.settings import *  # noqa: E402, F403
from scorekeeper.settings import DATA_DIR, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, because an in-memory database locks differently.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}

WRITES_A_MINUTE = 10**6
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
