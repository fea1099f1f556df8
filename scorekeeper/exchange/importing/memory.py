"""What a league has learned from its imports about how its sheets read."""

from typing import Any

from scorekeeper.exchange.models import Memory
from scorekeeper.leagues.models import League

MOST_SHEETS = 20


def sheets_of(league: League) -> list[dict[str, Any]]:
    return Memory.objects.filter(league=league).values_list("sheets", flat=True).first() or []


def known_sheet(league: League, headings: list[str]) -> dict[str, Any] | None:
    return next((one for one in sheets_of(league) if _is_like(one, headings)), None)


def remember_sheet(league: League, sheet: dict[str, Any]) -> None:
    others = [one for one in sheets_of(league) if not _is_like(one, sheet["headings"])]
    Memory(league=league, sheets=[sheet, *others][:MOST_SHEETS]).save()


def _is_like(sheet: dict[str, Any], headings: list[str]) -> bool:
    """Players come and go, so most of the headings will do."""
    known = set(sheet["headings"])
    return 3 * len(known.intersection(headings)) >= 2 * len(known) > 0 or known == set(headings)
