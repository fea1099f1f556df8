import shutil
import subprocess
import tempfile
from argparse import ArgumentParser
from contextlib import chdir
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError

_SOURCES = ("accounts", "scorekeeper", "templates", "static")
_ENDINGS = {"django": ["py", "html", "svg", "txt"], "djangojs": ["js"]}


class Command(BaseCommand):
    help = "In a checkout: brings the .po files up to date with the texts in the code."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--check", action="store_true", help="only fail if a text is untranslated"
        )

    def handle(self, *args: Any, check: bool, **options: Any) -> None:
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            for source in _SOURCES:
                shutil.copytree(settings.ASSETS_DIR / source, source)
            locale = Path("scorekeeper", "locale").resolve()
            _extract(locale)
            if not check:
                shutil.copytree(locale, settings.PACKAGE_DIR / "locale", dirs_exist_ok=True)
            elif missing := "".join(map(_untranslated, sorted(locale.rglob("*.po")))):
                raise CommandError(f"Run `make messages`, then translate these:\n{missing}")


def _extract(locale: Path) -> None:
    settings.LOCALE_PATHS = [locale]
    languages = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
    for domain, endings in _ENDINGS.items():
        options = {"no_obsolete": True, "no_location": True, "no_wrap": True, "verbosity": 0}
        call_command("makemessages", locale=languages, domain=domain, extensions=endings, **options)


def _untranslated(file: Path) -> str:
    commands = (["msgattrib", which, str(file)] for which in ("--untranslated", "--only-fuzzy"))
    return "".join(subprocess.check_output(command, text=True) for command in commands)  # noqa: S603
