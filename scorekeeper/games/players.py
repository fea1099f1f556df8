"""Changes to a player that reach into their games."""

from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.db.models import Max
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from scorekeeper.leagues import bookkeeping
from scorekeeper.leagues.locking import locked_league
from scorekeeper.leagues.models import League, MergedPlayer, Player
from scorekeeper.leagues.players import free_name, remember_names
from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.names import name_key

from .models import Game
from .signals import players_merged

KNOWN_NAMES = 16


def known_players(league: League) -> list[Player]:
    """Return the players to offer at set-up: a league's own, or the latest casual players."""
    players = league.players.filter(retired=False)
    if not league.is_private:
        return list(players.order_by("guest", "key"))
    players = players.annotate(last=Max("seats__game__created_at")).exclude(last=None)
    return sorted(players.order_by("-last")[:KNOWN_NAMES], key=str)


def own_seat(game: Game, user: User | AnonymousUser) -> int | None:
    """Return the seat of the player whom this account has claimed, if they are at the table."""
    if not isinstance(user, User):
        return None
    own = game.seats.filter(player__claimed_by__user=user)
    return own.values_list("number", flat=True).first()


def edit_player(
    *,
    league_id: UUID,
    player_id: UUID,
    name: object = None,
    guest: bool | None = None,
    retired: bool | None = None,
) -> Player:
    with locked_league(league_id) as league:
        player = get_object_or_404(league.players, pk=player_id)
        if name not in (None, player.name):
            player.name = free_name(league, name, but=player)
            player.key = name_key(player.name)
            _respell(player, player.name)
        player.guest = player.guest if guest is None else guest
        player.retired = player.retired if retired is None else retired
        player.save()
    return player


def merge_players(*, league_id: UUID, player_id: UUID, into_id: UUID) -> Player:
    """Give one player's games to another, and remove the first."""
    with locked_league(league_id) as league:
        gone, kept = (get_object_or_404(league.players, pk=pk) for pk in (player_id, into_id))
        names = {"one": gone.name, "other": kept.name}
        if gone == kept:
            raise InvalidError(_("Choose another player to merge into."), field="into")
        if shared := Game.objects.filter(seats__player=gone).filter(seats__player=kept).first():
            problem = _(
                "%(one)s and %(other)s sat at one table on %(day)s, so they can't be merged."
            )
            raise InvalidError(problem % {**names, "day": shared.played_on}, field="into")
        _respell(gone, kept.name)
        gone.seats.update(player=kept)
        bookkeeping.ledger.merge_results(gone, kept)
        gone.nicknames.update(player=kept)
        remember_names(league, {gone.key: kept})
        players_merged.send(Player, gone=gone, kept=kept)
        kept.claimed_by = kept.claimed_by or gone.claimed_by
        # A regular's row stays in the standings, and their name on offer.
        kept.guest, kept.retired = kept.guest and gone.guest, kept.retired and gone.retired
        MergedPlayer.objects.filter(into=gone).update(into=kept)
        MergedPlayer.objects.create(id=gone.pk, into=kept)
        gone.delete()
        kept.save()
    return kept


def _respell(player: Player, name: str) -> None:
    """Write a name into the snapshot of each of a player's games."""
    numbers = dict(player.seats.values_list("game", "number"))
    games = Game.objects.filter(pk__in=player.seats.values("game")).select_for_update()
    now = timezone.now()
    for game in games.order_by("pk").iterator():
        names = game.sheet.names.copy()
        names[numbers[game.pk]] = name
        game.keep(game.sheet.renamed(names))
        game.changed_at = now
        game.save(update_fields=["snapshot", "changed_at"])
