from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from scorekeeper.hosting import backup_folder, backups, database, in_use


class Command(BaseCommand):
    help = "Puts a backup in the database's place. Stop the site first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="replace an existing database")

    @in_use.restoring()
    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        if overwrite and backups.database_file().exists():
            backups.check(file)
            self._keep_what_is_replaced()
        backups.restore(file, overwrite=overwrite)
        database.prepare()
        self.stdout.write(f"Restored from {file}")

    def _keep_what_is_replaced(self) -> None:
        try:
            kept = backup_folder.add(backup_folder.Reason.RESTORING)
        except CommandError as error:
            # A damaged database is the very reason to restore.
            self.stderr.write(f"No copy is kept of the database that is replaced. {error}")
        else:
            self.stdout.write(f"The database that is replaced is kept as {kept}")
