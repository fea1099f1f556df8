"""Writes many rows with one statement. Django's `bulk_create` would do its slow part, making the
values ready, with the write lock held.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import AutoField, BooleanField, CharField, Field, IntegerField, Model


@dataclass(frozen=True)
class Statement:
    sql: str
    values: list[tuple[Any, ...]]

    def execute(self) -> None:
        with connection.cursor() as cursor:
            cursor.executemany(self.sql, self.values)


def inserting(rows: Sequence[Model]) -> Statement:
    """The rows are of one model, and have all their values."""
    meta = rows[0]._meta
    fields = [field for field in meta.concrete_fields if not isinstance(field, AutoField)]
    columns = ", ".join(_quoted(field.column) for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {_quoted(meta.db_table)} ({columns}) VALUES ({blanks})"  # noqa: S608
    return Statement(sql, _values(rows, fields))


def updating(rows: Sequence[Model], names: Sequence[str]) -> Statement:
    meta = rows[0]._meta
    fields = [field for field in meta.concrete_fields if field.name in names]
    changes = ", ".join(f"{_quoted(field.column)} = %s" for field in fields)
    sql = f"UPDATE {_quoted(meta.db_table)} SET {changes} WHERE {_quoted(meta.pk.column)} = %s"  # noqa: S608
    return Statement(sql, _values(rows, [*fields, meta.pk]))


def _values(rows: Sequence[Model], fields: Sequence["Field[Any, Any]"]) -> list[tuple[Any, ...]]:
    columns = [map(attrgetter(field.attname), rows) for field in fields]
    ready = [
        column
        if isinstance(field, BooleanField | CharField | IntegerField)
        else map(_preparer(field), column)
        for field, column in zip(fields, columns, strict=True)
    ]
    return list(zip(*ready, strict=True))


def _preparer(field: "Field[Any, Any]") -> Callable[[Any], Any]:
    return partial(field.get_db_prep_save, connection=connections[DEFAULT_DB_ALIAS])


def _quoted(name: str | None) -> str:
    return connection.ops.quote_name(str(name))
