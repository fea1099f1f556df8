"""On PostgreSQL, the database itself tells `sharing.news` of a change, however it was made."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# A table, the changes that watchers can see, and the columns whose ids are sent.
WATCHED = [
    ("games_game", "INSERT OR DELETE OR UPDATE OF changed_at, league_id", "{0}.id, {0}.league_id"),
    ("leagues_league", "DELETE OR UPDATE OF state", "{0}.id"),
    ("sharing_redraw", "INSERT OR UPDATE", "{0}.league_id"),
]


def add_triggers(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    if schema_editor.connection.vendor != "postgresql":
        return
    for table, changes, ids in WATCHED:
        # A transaction sends equal notifications once, so OLD costs nothing unless a game moves.
        schema_editor.execute(f"""
            CREATE FUNCTION {table}_notify() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                IF TG_OP <> 'INSERT' THEN
                    PERFORM pg_notify('scorekeeper', concat_ws(' ', {ids.format("OLD")}));
                END IF;
                IF TG_OP <> 'DELETE' THEN
                    PERFORM pg_notify('scorekeeper', concat_ws(' ', {ids.format("NEW")}));
                END IF;
                RETURN NULL;
            END $$
        """)
        schema_editor.execute(
            f"CREATE TRIGGER notify AFTER {changes} ON {table} "
            f"FOR EACH ROW EXECUTE FUNCTION {table}_notify()"
        )


def drop_triggers(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    if schema_editor.connection.vendor == "postgresql":
        for table, _changes, _ids in WATCHED:
            schema_editor.execute(f"DROP FUNCTION {table}_notify CASCADE")


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_used_id"),
        ("leagues", "0002_league_state"),
        ("sharing", "0001_initial"),
    ]

    operations = [migrations.RunPython(add_triggers, drop_triggers)]
