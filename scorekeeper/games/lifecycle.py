"""Starting, relabelling and deleting games. What is on their sheets goes through `write`."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from uuid import UUID, uuid4

from django.utils import timezone
from django.utils.translation import gettext as _

from scorekeeper.leagues.limits import count_new_games
from scorekeeper.leagues.locking import locked_league
from scorekeeper.leagues.models import League, Player
from scorekeeper.leagues.players import player_named
from scorekeeper.rules.dealing import next_first_dealer
from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.names import name_key
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.start import read_players

from .locking import announce, file_result, locked, save_and_announce
from .models import Game, Seat, UsedId

# In days. A league may have changed its time zone since a game, and zones lie 26 hours apart.
ZONES_APART = 2


def start_game(
    *,
    league: League,
    sheet: Sheet,
    played_on: date | None = None,
    name: str = "",
    guests: bool = False,
    began_at: datetime | None = None,
    game_id: UUID | None = None,
) -> Game:
    """Store a blank sheet as a new game. With `guests`, new names stay out of the standings."""
    check_date(league, played_on)
    # Locked, so that it can't be deleted under the new game.
    with locked_league(league.pk):
        players = [player_named(league, name, guest=guests) for name in sheet.names]
        game = draft_game(
            league,
            sheet.renamed([player.name for player in players]),
            id=game_id or uuid4(),
            name=name,
            played_on=played_on or league.today(),
            created_at=began_at or timezone.now(),
        )
        store_games(league, [(game, players)])
    return game


def draft_game(league: League, sheet: Sheet, **fields: object) -> Game:
    """Return a game that isn't stored yet. This needs no lock."""
    rules = sheet.rules.to_json()
    game = Game(league=league, rules=rules, first_dealer=sheet.first_dealer, **fields)
    game.keep(sheet)
    return game


def store_games(league: League, tables: Sequence[tuple[Game, Sequence[Player]]]) -> None:
    """Store drafts, each with its players by seat, in a league that is locked."""
    count_new_games(league, len(tables))
    # Results are entered, and chances shown, the way that this league last did.
    habits = league.games.values("results_mode", "shows_chances").first()
    for game, _players in tables:
        for name, value in {**(habits or {}), "changed_at": timezone.now()}.items():
            setattr(game, name, value)
    UsedId.objects.bulk_create(UsedId(id=game.pk) for game, _players in tables)
    Game.objects.bulk_create(game for game, _players in tables)
    Seat.objects.bulk_create(
        Seat(game=game, number=number, player=player)
        for game, players in tables
        for number, player in enumerate(players)
    )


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
    counts_if_ended: bool | None = None,
    league: League | None = None,
    shows_chances: bool | None = None,
) -> Game:
    """Change what is given. New `players` take over the seats, and the scores stay.

    A casual game can move to a `league`, where its names are matched to that league's players.
    """
    with locked(game_id) as game:
        if played_on not in (None, game.played_on):
            check_date(game.league, played_on)
        game.name = game.name if name is None else name
        game.played_on = played_on or game.played_on
        game.results_mode = results_mode or game.results_mode
        if counts_if_ended is not None:
            game.counts_if_ended = counts_if_ended
        if shows_chances is not None:
            game.shows_chances = shows_chances
        names = game.sheet.names if players is None else read_players(players)
        if league and league != game.league:
            with locked_league(league.pk):
                _reseat(game, names, league)
        elif names != game.sheet.names:
            _reseat(game, names, game.league)
        habits = ("results_mode", "counts_if_ended", "shows_chances")
        save_and_announce(game, "name", "played_on", "league", "snapshot", *habits)
    return game


def delete_game(*, game_id: UUID) -> None:
    with locked(game_id) as game:
        file_result(game, deleted=True)
        game.delete()
        announce(game_id)


def check_date(league: League, played_on: date | None, *, days_ahead: int = 0) -> None:
    if played_on and played_on.year < 1900:
        raise InvalidError(_("Check the year: give all four digits."), field="played_on")
    if played_on and played_on > league.today() + timedelta(days_ahead):
        problem = _("That date is in the future. Choose today or earlier.")
        raise InvalidError(problem, field="played_on")


def _reseat(game: Game, names: Sequence[str], league: League) -> None:
    sheet = game.sheet
    if league != game.league and not game.league.is_private:
        raise InvalidError(_("Only a casual game can move into a league."), field="league")
    if len(names) != len(sheet.seats):
        problem = _("Give a name for each of the %(seats)d seats.") % {"seats": len(sheet.seats)}
        raise InvalidError(problem, field="players")
    game.seats.all().delete()
    if game.league.is_private:
        # A casual player with no other game goes, so that a new spelling is taken as it is.
        keys = [name_key(name) for name in sheet.names]
        game.league.players.filter(key__in=keys, seats=None).delete()
    game.league = league
    players = [player_named(game.league, name) for name in names]
    Seat.objects.bulk_create(
        Seat(game=game, number=number, player=player, latecomer=seat.joins is not None)
        for number, (seat, player) in enumerate(zip(sheet.seats, players, strict=True))
    )
    game.keep(sheet.renamed([player.name for player in players]))
