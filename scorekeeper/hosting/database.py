"""Gets the database ready for use."""

from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from . import backup_folder, seal


def prepare() -> None:
    """Servers and commands that start together take turns."""
    try:
        connection.ensure_connection()
    except OperationalError as error:
        raise CommandError(f"The database doesn't answer. Check DATABASE_URL. {error}") from None
    if connection.vendor == "sqlite":
        with FileLock(Path(settings.DATA_DIR, "preparing.lock")), connection.cursor() as cursor:
            # The mode is kept in the file, and switching needs the database to itself.
            cursor.execute("PRAGMA journal_mode=WAL")
            # A backup that is put to use is about to change.
            cursor.execute(seal.REMOVE)
            _migrate()
        return
    # The lock goes with the connection, if all else fails.
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(hashtext('scorekeeper'))")
        _migrate()
        cursor.execute("SELECT pg_advisory_unlock(hashtext('scorekeeper'))")


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        if connection.vendor == "sqlite" and executor.loader.applied_migrations:
            backup_folder.add(backup_folder.Reason.MIGRATING)
        if connection.vendor == "postgresql":
            _check_rights()
        call_command("migrate", interactive=False, verbosity=0)


def _check_rights() -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT has_schema_privilege(current_schema(), 'CREATE'), "
            "quote_ident(current_database()), quote_ident(current_user)"
        )
        allowed, name, user = cursor.fetchone()
    if not allowed:
        raise CommandError(
            f"The user {user} can't make tables. "
            f"As PostgreSQL's administrator, run: ALTER DATABASE {name} OWNER TO {user}"
        )
