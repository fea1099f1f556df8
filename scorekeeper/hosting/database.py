"""Gets the database ready for use."""

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from .backups import back_up


def prepare() -> None:
    if connection.vendor == "sqlite":
        # The mode is kept in the file, and switching needs the database to itself.
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA journal_mode=WAL")
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        if connection.vendor == "sqlite" and executor.loader.applied_migrations:
            folder = settings.DATA_DIR / "backups"
            folder.mkdir(exist_ok=True)
            back_up(
                folder / f"before-migrating-{timezone.now():%Y%m%d-%H%M%S}.sqlite3", overwrite=True
            )
        call_command("migrate", interactive=False, verbosity=0)
