from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from scorekeeper.hosting import backups, database


class Command(BaseCommand):
    help = "Puts a backup in the database's place."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="replace an existing database")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        backups.restore(file, overwrite=overwrite)
        database.prepare()
        self.stdout.write(f"Restored from {file}")
