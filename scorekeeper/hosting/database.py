"""Gets the database ready for use."""

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def prepare() -> None:
    if connection.vendor == "sqlite":
        # The mode is kept in the file, and switching needs the database to itself.
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA journal_mode=WAL")
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0)
