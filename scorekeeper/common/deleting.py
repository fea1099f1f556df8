"""Deletes a thing that has much hanging on it, without holding up the bids at other tables."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from django.db.models import CASCADE, SET_NULL, Model, ProtectedError, QuerySet, RestrictedError
from django.db.models.deletion import get_candidate_relations_to_delete

from .locking import taking_turns

# Django loads a row that others may refer to, and deletes any other unseen.
_LOADED_AT_ONCE, _UNSEEN_AT_ONCE = 100, 1000


def delete_in_turns(thing: QuerySet[Any], *, last: Collection[type[Model]] = ()) -> None:
    """Do as `thing.delete()` does, from the leaves inwards. Whatever refers to it is found here.

    Rows of the `last` models outlast the others that refer to the thing itself.
    """
    _clear_around(thing.model, list(thing.values_list("pk", flat=True)), last, ())
    with taking_turns():
        thing.delete()


def _clear_around(
    model: type[Model], ids: list[Any], last: Collection[type[Model]], path: tuple[type[Model], ...]
) -> None:
    relations: list[Any] = list(get_candidate_relations_to_delete(model._meta))
    for relation in sorted(relations, key=lambda one: one.related_model in last):
        other, field = relation.related_model, relation.field.name
        rows = other._base_manager.filter(**{f"{field}__in": ids}).order_by()
        if relation.on_delete is SET_NULL:
            for some in _batches(rows, _UNSEEN_AT_ONCE):
                with taking_turns():
                    other._base_manager.filter(pk__in=some).update(**{field: None})
        elif relation.on_delete is CASCADE and other not in path:
            _delete(rows, (*path, model))


def _delete(rows: QuerySet[Any], path: tuple[type[Model], ...]) -> None:
    is_leaf = not any(get_candidate_relations_to_delete(rows.model._meta))
    # Rows that something still holds on to are left to the last step, which takes both.
    with suppress(ProtectedError, RestrictedError):
        for some in _batches(rows, _UNSEEN_AT_ONCE if is_leaf else _LOADED_AT_ONCE):
            _clear_around(rows.model, some, (), path)
            with taking_turns():
                rows.model._base_manager.filter(pk__in=some).only("pk").delete()


def _batches(rows: QuerySet[Any], size: int) -> Iterator[list[Any]]:
    while some := list(rows.values_list("pk", flat=True)[:size]):
        yield some
