"""The `scorekeeper` command, which is also `manage.py`."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scorekeeper.settings")
    arguments = sys.argv.copy()
    if len(arguments) > 1 and not arguments[1].startswith("-"):
        # Commands are written with hyphens, which a module's name can't hold.
        arguments[1] = arguments[1].replace("-", "_")
    try:
        execute_from_command_line(arguments)
    except ImproperlyConfigured as error:
        sys.exit(f"scorekeeper: {error}")
