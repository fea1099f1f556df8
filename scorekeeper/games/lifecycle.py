"""Starting, relabelling and deleting games. What is on their sheets goes through `write`."""

from collections.abc import Sequence
from datetime import date
from uuid import UUID

from django.utils.translation import gettext as _

from scorekeeper.leagues.models import League, Player
from scorekeeper.leagues.players import player_named
from scorekeeper.rules.dealing import next_first_dealer
from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.names import name_key
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.start import read_players

from .locking import announce, locked, save_and_announce, writing
from .models import Game, ResultsMode, Seat


def start_game(
    *, league: League, sheet: Sheet, played_on: date | None = None, name: str = ""
) -> Game:
    """Store a blank sheet as a new game. It enters results the way the league last did."""
    _check_date(league, played_on)
    with writing():
        players = [player_named(league, name) for name in sheet.names]
        modes = league.games.order_by("-created_at").values_list("results_mode", flat=True)
        game = Game(
            league=league,
            name=name,
            rules=sheet.rules.to_json(),
            first_dealer=sheet.first_dealer,
            played_on=played_on or league.today(),
            results_mode=modes.first() or ResultsMode.COUNTS,
        )
        game.keep(sheet.renamed([player.name for player in players]))
        game.save()
        Seat.objects.bulk_create(
            Seat(game=game, number=number, player=player) for number, player in enumerate(players)
        )
    return game


def next_table(game: Game) -> tuple[list[str], int]:
    """Return who would play again, clockwise, and which of them would deal."""
    sheet = game.sheet
    staying = [seat for seat in sheet.circle if sheet.seats[seat].is_there(len(sheet.hands))]
    return [sheet.names[seat] for seat in staying], staying.index(next_first_dealer(sheet, staying))


def edit_game(
    *,
    game_id: UUID,
    name: str | None = None,
    played_on: date | None = None,
    players: Sequence[str] | None = None,
    results_mode: str | None = None,
) -> Game:
    """Change what is given. New `players` take over the seats, and the scores stay."""
    with locked(game_id) as game:
        if played_on not in (None, game.played_on):
            _check_date(game.league, played_on)
        game.name = game.name if name is None else name
        game.played_on = played_on or game.played_on
        game.results_mode = results_mode or game.results_mode
        if players is not None and players != game.sheet.names:
            _reseat(game, read_players(players))
        save_and_announce(game, "name", "played_on", "results_mode", "snapshot")
    return game


def delete_game(*, game_id: UUID) -> None:
    with locked(game_id) as game:
        game.delete()
        announce(game_id)


def _check_date(league: League, played_on: date | None) -> None:
    if played_on and played_on.year < 1900:
        raise InvalidError(_("Check the year: give all four digits."), field="played_on")
    if played_on and played_on > league.today():
        problem = _("That date is in the future. Choose today or earlier.")
        raise InvalidError(problem, field="played_on")


def _reseat(game: Game, names: Sequence[str]) -> None:
    sheet = game.sheet
    if len(names) != len(sheet.seats):
        problem = _("Give a name for each of the %(seats)d seats.") % {"seats": len(sheet.seats)}
        raise InvalidError(problem, field="players")
    game.seats.all().delete()
    # A player with no other game was only a typing slip, so the new spelling is taken as it is.
    keys = [name_key(name) for name in sheet.names]
    Player.objects.filter(league=game.league, key__in=keys, seats=None).delete()
    players = [player_named(game.league, name) for name in names]
    Seat.objects.bulk_create(
        Seat(game=game, number=number, player=player, latecomer=seat.joins is not None)
        for number, (seat, player) in enumerate(zip(sheet.seats, players, strict=True))
    )
    game.keep(sheet.renamed([player.name for player in players]))
