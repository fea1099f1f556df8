"""Seating a round, and changing it before it has begun.

A draw can take seconds, so it is made outside the write lock, and stored only if the night is
still as it was. That is also why two organisers who tap at once get one draw.
"""

from collections.abc import Sequence
from datetime import date, timedelta

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scorekeeper.games.lifecycle import draft_game, edit_game, store_games
from scorekeeper.games.locking import announce
from scorekeeper.games.models import Game
from scorekeeper.leagues.models import Player
from scorekeeper.rules.errors import ConflictError, InvalidError, Spot
from scorekeeper.rules.names import name_key
from scorekeeper.rules.start import blank_sheet

from .attendance import check_sides, names_of, sides_here
from .drawing import Draw, Wish
from .lifecycle import changing, lay_tables
from .links import give_game_links
from .models import Night, Table, new_seed
from .progress import has_begun
from .round_rules import is_in_pairs, rules_by_size

_TRIES = 5


class _StaleError(Exception):
    pass


def seat_round(*, night: Night, number: int, wish: Wish, again: bool = False) -> None:
    """Seat a round and start its games. One that is seated stays, unless it is drawn `again`."""
    replaced = night.seed if again else None
    for _try in range(_TRIES):
        night = get_object_or_404(Night.objects.select_related("league"), pk=night.pk)
        # A new seed shows that another organiser has just drawn it again.
        if number <= night.seated and night.seed != replaced:
            return
        try:
            _seat(night, number, wish)
        except _StaleError:
            continue
        return
    raise _conflict(_("Someone else is changing this night. Try again."), number)


def take_back_round(*, night: Night, number: int) -> None:
    with changing(night) as fresh:
        if number <= fresh.seated:
            _clear(fresh, number)
            fresh.plan, fresh.seed = [], new_seed()


def swap_players(*, night: Night, number: int, names: Sequence[str]) -> Night:
    """Let two who haven't begun change places, with their partners. One of them may be watching."""
    with changing(night) as fresh:
        _check_is_latest(fresh, number)
        games = list(_games(fresh, number).select_for_update(of=["self"]))
        one, other = (_side_of(fresh, games, name) for name in names)
        if len(one) != len(other) or set(one) & set(other):
            raise InvalidError(_("Choose two who can change places."), field="players")
        swapped = dict(zip(one + other, other + one, strict=True))
        for game in games:
            if swapped.keys() & game.sheet.names:
                _check_not_begun([game], number)
                players = [swapped.get(name, name) for name in game.sheet.names]
                edit_game(game_id=game.pk, players=players)
    return fresh


def _seat(night: Night, number: int, wish: Wish) -> None:
    again = number <= night.seated
    _check_is_due(night, number)
    if again:
        _check_not_begun(list(_games(night, number)), number)
    sides = sides_here(night)
    check_sides(names_of(sides), in_pairs=is_in_pairs(night.rules))
    seed = new_seed() if again else night.seed
    draw = Draw(night, number, sides, seed)
    seated = draw.tables(wish, [] if again else night.plan)
    tables, day = _drafts(night, draw, seated), _day(night)
    tables[0].is_final = bool(wish.top)
    with changing(night) as fresh:
        if fresh.revision != night.revision or names_of(sides_here(fresh)) != names_of(sides):
            raise _StaleError
        _check_is_due(fresh, number)
        if again:
            _clear(fresh, number)
        if wish.is_last:
            fresh.rounds_before_final, fresh.rounds = fresh.rounds, number
        store_games(fresh.league, list(zip([table.game for table in tables], seated, strict=True)))
        Table.objects.bulk_create(tables)
        give_game_links(table.game_id for table in tables)
        lay_tables(fresh, len(tables))
        fresh.plan, fresh.seed, fresh.seated_at = draw.plan, seed, timezone.now()
        if number == 1:
            fresh.played_on = day


def _drafts(night: Night, draw: Draw, seated: Sequence[Sequence[Player]]) -> list[Table]:
    rules = rules_by_size(night.rules, [len(players) for players in seated])
    tables, day, now = [], _day(night), timezone.now()
    for number, players in enumerate(seated, 1):
        table = Table(night=night, round=draw.number, number=number)
        names = [player.name for player in players]
        table.game = draft_game(
            night.league,
            blank_sheet(rules[len(players)], names, draw.first_dealer(players)),
            name=str(table),
            played_on=day,
            # A slow table that is ended counts as it stands.
            counts_if_ended=True,
            created_at=now + timedelta(microseconds=number),
        )
        tables.append(table)
    return tables


def _day(night: Night) -> date:
    """Date a round today, within the night's season. A night entered afterwards keeps its date."""
    league = night.league
    if night.played_on < timezone.localdate(night.created_at, league.zone):
        return night.played_on
    seasons = league.seasons.filter(starts__lte=night.played_on, ends__gte=night.played_on)
    return min([league.today(), *seasons.values_list("ends", flat=True)])


def _games(night: Night, number: int) -> QuerySet[Game]:
    return Game.objects.filter(night_table__night=night, night_table__round=number).order_by("pk")


def _clear(night: Night, number: int) -> None:
    _check_is_latest(night, number)
    games = list(_games(night, number).select_for_update(of=["self"]))
    _check_not_begun(games, number)
    for game in games:
        announce(game.pk)
    Game.objects.filter(pk__in=[game.pk for game in games]).delete()
    night.rounds, night.rounds_before_final = night.rounds_before_final or night.rounds, None


def _side_of(night: Night, games: Sequence[Game], name: str) -> list[str]:
    teams = [
        [game.sheet.names[partner] for partner in game.sheet.rules.team_of(seat)]
        for game in games
        for seat in game.sheet.circle
    ]
    for side in teams + names_of(sides_here(night)):
        if name_key(name) in map(name_key, side):
            return side
    problem = _("%(name)s isn't here. Add them to the night's players first.")
    raise InvalidError(problem % {"name": name}, field="players")


def _check_is_due(night: Night, number: int) -> None:
    if number > night.rounds:
        problem = _("Round %(round)d is the last. To play another, give the night more rounds.")
        raise InvalidError(problem % {"round": night.rounds}, field="number")
    if night.ended_at:
        raise _conflict(_("The night has ended."), number)
    if number > night.seated + 1:
        raise _conflict(_("Seat round %(round)d first.") % {"round": night.seated + 1}, number)
    if number > night.seated and (playing := night.still_playing):
        problem = ngettext(
            "%(tables)d table is still playing. Wait for it, or end its game.",
            "%(tables)d tables are still playing. Wait for them, or end their games.",
            playing,
        )
        raise _conflict(problem % {"tables": playing}, number)


def _check_is_latest(night: Night, number: int) -> None:
    if number != night.seated:
        raise _conflict(_("Only the latest round can be changed."), number)


def _check_not_begun(games: Sequence[Game], number: int) -> None:
    for game in games:
        # A game with no entries needs no reading.
        if game.version and has_begun(game.sheet):
            problem = _("Table %(number)d has begun, so its seats stay as they are.")
            raise _conflict(problem % {"number": game.night_table.number}, number)


def _conflict(problem: str, number: int) -> ConflictError:
    return ConflictError(problem, Spot("round"), number)
