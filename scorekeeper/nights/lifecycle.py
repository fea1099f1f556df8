"""Opening, changing and ending a night. Its rounds are in `seating`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.games.lifecycle import check_date
from scorekeeper.leagues.locking import locked_league
from scorekeeper.leagues.models import LONGEST_TITLE, League, Ranking
from scorekeeper.rules import limits, values
from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.presets import DEFAULT_PRESET
from scorekeeper.sharing.pages import redraw

from .attendance import Names, check_in, check_sides, names_of, sides_here
from .links import withdraw_game_links
from .models import MOST_ROUNDS, Night, Screen, Seating, TableLink
from .round_rules import check_rules, is_in_pairs, rules_by_size, sizes_for


@contextmanager
def changing(night: Night) -> Iterator[Night]:
    """Yield the night afresh, locked. It is then saved, and its live pages are drawn again."""
    with locked_league(night.league_id) as league:
        fresh = get_object_or_404(league.nights, pk=night.pk)
        yield fresh
        fresh.revision += 1
        fresh.save()
        redraw(league.pk)


def read_choices(league: League, given: dict[str, Any], *, days_ahead: int = 0) -> dict[str, Any]:
    """Check what a night is opened with, but for its players."""
    given = {name: value for name, value in given.items() if value is not None}
    rules = given.get("rules", {})
    if not isinstance(rules, dict):
        raise values.refuse("rules", _("Give an object."))
    if "preset" not in rules:
        # With a preset, a restore won't lay them over the house rules of a later day.
        rules = {"preset": DEFAULT_PRESET} | league.house_rules | rules
    changeable = read_changes({"rounds": None, "table_size": None, **given})
    check_rules(rules, changeable["table_size"])
    day = values.day(given["played_on"], "played_on") if "played_on" in given else league.today()
    check_date(league, day, days_ahead=days_ahead)
    return {
        "rules": rules,
        "played_on": day,
        "seating": values.one_of(given.get("seating", Seating.MIX), "seating", Seating.values),
        **changeable,
    }


def read_changes(given: dict[str, Any]) -> dict[str, Any]:
    """Check those of a night's choices that can be changed while it is played."""
    read: dict[str, Any] = {}
    if "name" in given:
        read["name"] = values.text(given["name"], "name", LONGEST_TITLE)
    if "rounds" in given:
        read["rounds"] = values.whole(given["rounds"], "rounds", 1, MOST_ROUNDS)
    if "table_size" in given:
        sizes = limits.FEWEST_PLAYERS, limits.MOST_PLAYERS
        read["table_size"] = values.whole(given["table_size"], "table_size", *sizes)
    if "ranking" in given:
        wanted = given["ranking"]
        read["ranking"] = (
            "" if wanted in (None, "") else values.one_of(wanted, "ranking", Ranking.values)
        )
    return read


def open_night(*, league_id: UUID, sides: Names, choices: dict[str, Any]) -> Night:
    """`choices` are from `read_choices`."""
    tables = _tables_for(sides, choices["table_size"], choices["rules"])
    with locked_league(league_id) as league:
        here = check_in(league, sides)
        night = league.nights.create(here=here, place_points=league.place_points, **choices)
        lay_tables(night, tables)
        Screen.objects.get_or_create(league=league)
        redraw(league.pk)
    return night


def change_night(*, night: Night, sides: Names | None = None, **changes: Any) -> None:
    """`sides` are who is here from the next round on, and `changes` are from `read_changes`."""
    tables = 0
    if sides is not None or "table_size" in changes:
        size = changes.get("table_size", night.table_size)
        check_rules(night.rules, size)
        tables = _tables_for(
            names_of(sides_here(night)) if sides is None else sides, size, night.rules
        )
    with changing(night) as fresh:
        if changes.get("rounds", fresh.rounds) < fresh.seated:
            problem = _("Round %(round)d is seated already. To stop sooner, end the night.")
            raise InvalidError(problem % {"round": fresh.seated}, field="rounds")
        if changes.get("rounds", fresh.rounds) != fresh.rounds:
            fresh.rounds_before_final = None
        for name, value in changes.items():
            setattr(fresh, name, value)
        if "ranking" in changes:
            fresh.place_points = fresh.league.place_points
        if sides is not None:
            fresh.here = check_in(fresh.league, sides)
        lay_tables(fresh, tables)


def end_night(*, night: Night, ended: bool = True) -> None:
    """End a night early, or take that back. A table that plays on still counts when it is done."""
    with changing(night) as fresh:
        if not ended:
            fresh.ended_at = None
        elif not fresh.is_over:
            fresh.ended_at = timezone.now()


def delete_night(*, night: Night) -> None:
    """Its games stay in the league."""
    with locked_league(night.league_id) as league:
        withdraw_game_links(night.tables.all())
        league.nights.filter(pk=night.pk).delete()
        redraw(league.pk)


def lay_tables(night: Night, tables: int) -> None:
    """See that so many tables have a link, so that their cards can be printed before the draw."""
    links = [TableLink(night=night, number=number) for number in range(1, tables + 1)]
    TableLink.objects.bulk_create(links, ignore_conflicts=True)


def _tables_for(sides: Names, table_size: int, rules: dict[str, Any]) -> int:
    """Return how many tables these sides fill, or say why they can't play by these rules."""
    check_sides(sides, in_pairs=is_in_pairs(rules))
    sizes = sizes_for(len(sides), table_size, rules)
    rules_by_size(rules, [size * len(sides[0]) for size in sizes])
    return len(sizes)
