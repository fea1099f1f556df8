from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from scorekeeper.hosting.backups import back_up


class Command(BaseCommand):
    help = "Copies the database to a file. The site can go on serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="replace an existing file")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        back_up(file, overwrite=overwrite)
        self.stdout.write(f"Backed up to {file}")
