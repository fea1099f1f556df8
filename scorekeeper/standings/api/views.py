from collections.abc import Sequence
from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import logged_in
from scorekeeper.api.schema import replies
from scorekeeper.games.access import access_for
from scorekeeper.leagues.access import membership_for
from scorekeeper.leagues.models import League, Role, Season
from scorekeeper.standings.highlights import highlights_of
from scorekeeper.standings.ledger import catch_up
from scorekeeper.standings.models import Result, day_ends
from scorekeeper.standings.own_record import InLeague, own_record
from scorekeeper.standings.records import records_of
from scorekeeper.standings.statistics import statistics_of
from scorekeeper.standings.table import Row, table_of
from scorekeeper.standings.tally import rating_of
from scorekeeper.standings.visits import season_called
from scorekeeper.standings.wording import how_it_ranks

from . import shapes

_SEASON = OpenApiParameter("season", str, description="Its id or name. Default: all time.")


class StandingsView(APIView):
    @extend_schema(parameters=[_SEASON], responses=replies(200, shapes.STANDINGS))
    def get(self, request: Request, league_id: UUID) -> Response:
        """Get a league's standings, best first."""
        league = membership_for(logged_in(request), league_id, Role.VIEWER).league
        table = table_of(league, _season(request, league))
        rows = [_row_json(row) for row in table.rows]
        return Response({"games": table.games, "ranking": how_it_ranks(league), "rows": rows})


class StatisticsView(APIView):
    @extend_schema(parameters=[_SEASON], responses=replies(200, shapes.STATISTICS))
    def get(self, request: Request, league_id: UUID, player_id: UUID) -> Response:
        """Get a player's statistics, over their games in the league."""
        league = membership_for(logged_in(request), league_id, Role.VIEWER).league
        player = get_object_or_404(league.players, pk=player_id)
        catch_up(league)
        season = _season(request, league)
        rating = rating_of(player, season and day_ends(season.ends))
        rated = {"rating": rating.ordinal, "provisional": rating.provisional}
        return Response(asdict(statistics_of(player, season)) | rated)


class RecordsView(APIView):
    @extend_schema(parameters=[_SEASON], responses=replies(200, shapes.RECORDS))
    def get(self, request: Request, league_id: UUID) -> Response:
        """Get a league's records."""
        league = membership_for(logged_in(request), league_id, Role.VIEWER).league
        records = records_of(league, _season(request, league))
        kinds = [
            {
                "kind": kind.name,
                "games": kind.games,
                "best_game": _feat(kind.best, "total"),
                "biggest_comeback": _feat(kind.comeback, "comeback"),
            }
            for kind in records.kinds
        ]
        perfect = [_feat([result], "hands") for result in records.perfect]
        return Response(
            {"kinds": kinds, "longest_run": _feat(records.run, "run"), "perfect_games": perfect}
        )


class HighlightsView(APIView):
    @extend_schema(responses=replies(200, shapes.HIGHLIGHTS))
    def get(self, request: Request, game_id: UUID) -> Response:
        """Get up to three things worth telling of a game that is over."""
        game = access_for(logged_in(request), game_id, Role.VIEWER).game
        return Response({"highlights": [asdict(one) for one in highlights_of(game)]})


class OwnRecordView(APIView):
    @extend_schema(responses=replies(200, shapes.OWN_RECORD))
    def get(self, request: Request) -> Response:
        """Get your record, over every player that you have claimed."""
        record = own_record(logged_in(request))
        return Response(
            {
                "played": record.played,
                "wins": record.wins,
                "hands": record.bids.hands,
                "made": record.bids.made,
                "form": record.form,
                "leagues": [_in_league_json(one) for one in record.leagues],
                "rivals": [rival | {"league": rival["league"].pk} for rival in record.rivals],
                "bidding": [asdict(one) for one in record.bidding],
                "misses": [asdict(one) for one in record.misses],
            }
        )


def _season(request: Request, league: League) -> Season | None:
    return season_called(list(league.seasons.all()), request.query_params.get("season"))


def _in_league_json(one: InLeague) -> dict[str, Any]:
    return {
        "league": one.player.league_id,
        "name": str(one.player.league),
        "player": one.player.pk,
        "player_name": one.player.name,
        "played": one.counts.played,
        "wins": one.counts.wins,
        "hands": one.bids.hands,
        "made": one.bids.made,
        "rating": one.rating.ordinal,
        "provisional": one.rating.provisional,
    }


def _row_json(row: Row) -> dict[str, Any]:
    tally = row.tally
    return {
        "place": row.place,
        "name": row.player.name,
        "player": row.player.pk,
        **{name: getattr(tally, name) for name in ("played", "wins", "hands", "made", "form")},
        "points": row.points,
        "rating": tally.rating.ordinal,
        "provisional": tally.rating.provisional,
        "movement": row.movement,
        "average_score": row.average_score,
    }


def _feat(holders: Sequence[Result], figure: str) -> dict[str, Any] | None:
    if not holders:
        return None
    first, *others = holders
    feat = {"name": first.player.name, "game": first.game_id, "value": getattr(first, figure)}
    return feat | {"shared_with": [other.player.name for other in others]}
