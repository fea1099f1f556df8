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
from scorekeeper.leagues.access import membership_for
from scorekeeper.leagues.models import Role
from scorekeeper.standings.ledger import catch_up
from scorekeeper.standings.models import Result
from scorekeeper.standings.records import records_of
from scorekeeper.standings.statistics import statistics_of
from scorekeeper.standings.table import Row, table_of
from scorekeeper.standings.tally import rating_of
from scorekeeper.standings.visits import season_called
from scorekeeper.standings.wording import how_it_ranks

from . import shapes


class StandingsView(APIView):
    @extend_schema(
        parameters=[
            OpenApiParameter("season", str, description="Its id or name. Default: all time.")
        ],
        responses=replies(200, shapes.STANDINGS),
    )
    def get(self, request: Request, league_id: UUID) -> Response:
        """Get a league's standings, best first."""
        league = membership_for(logged_in(request), league_id, Role.VIEWER).league
        season = season_called(list(league.seasons.all()), request.query_params.get("season"))
        table = table_of(league, season)
        rows = [_row_json(row) for row in table.rows]
        return Response({"games": table.games, "ranking": how_it_ranks(league), "rows": rows})


class StatisticsView(APIView):
    @extend_schema(responses=replies(200, shapes.STATISTICS))
    def get(self, request: Request, league_id: UUID, player_id: UUID) -> Response:
        """Get a player's statistics, over all their games in the league."""
        league = membership_for(logged_in(request), league_id, Role.VIEWER).league
        player = get_object_or_404(league.players, pk=player_id)
        catch_up(league)
        rating = rating_of(player)
        rated = {"rating": rating.ordinal, "provisional": rating.provisional}
        return Response(asdict(statistics_of(player)) | rated)


class RecordsView(APIView):
    @extend_schema(responses=replies(200, shapes.RECORDS))
    def get(self, request: Request, league_id: UUID) -> Response:
        """Get a league's records."""
        records = records_of(membership_for(logged_in(request), league_id, Role.VIEWER).league)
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
