"""Importing this sets Django up in this process, on a database that is thrown away."""

import atexit
import os
import shutil
import tempfile

import django
from django.core.management import call_command

_folder = tempfile.mkdtemp(prefix="scorekeeper-bench-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ.pop("DATABASE_URL", None)
os.environ |= {
    "SCOREKEEPER_DATA_DIR": _folder,
    "SCOREKEEPER_HOSTS": "testserver",
    "DJANGO_SETTINGS_MODULE": "scorekeeper.settings",
}
django.setup()
call_command("migrate", verbosity=0)
