from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import logged_in
from scorekeeper.api.paging import PAGE, paged
from scorekeeper.api.schema import json_body, page_of, replies
from scorekeeper.leagues.access import membership_for
from scorekeeper.leagues.models import Role
from scorekeeper.nights import lifecycle, links, seating
from scorekeeper.nights.access import night_for
from scorekeeper.nights.attendance import Names, names_of, paired, read_names, sides_here
from scorekeeper.nights.drawing import Wish
from scorekeeper.nights.leaderboard import nights_won, winners_of
from scorekeeper.nights.models import MOST_PLAYERS, MOST_ROUNDS, Night, Seating
from scorekeeper.nights.round_rules import is_in_pairs
from scorekeeper.rules import limits, values
from scorekeeper.rules.names import read_name
from scorekeeper.standings.visits import season_called

from . import shapes

_THE_NIGHT = replies(200, shapes.NIGHT)
_OR_A_CONFLICT = replies(200, shapes.NIGHT, 409)


class NightsView(APIView):
    @extend_schema(parameters=[PAGE], responses=replies(200, page_of(shapes.NIGHT_SUMMARY)))
    def get(self, request: Request, league_id: UUID) -> Response:
        """List a league's nights, latest first."""
        league = membership_for(logged_in(request), league_id, Role.VIEWER).league
        return paged(request, league.nights.all(), shapes.summary_json)

    @extend_schema(request=json_body(shapes.NEW_NIGHT), responses=replies(201, shapes.NIGHT))
    def post(self, request: Request, league_id: UUID) -> Response:
        """Open a night. No round is seated yet."""
        league = membership_for(logged_in(request), league_id, Role.SCORER, private=False).league
        given = values.record(request.data, "night", shapes.CHOICES)
        choices = lifecycle.read_choices(league, given)
        sides = _sides(given.get("players"), choices["rules"])
        night = lifecycle.open_night(league_id=league_id, sides=sides, choices=choices)
        return _reply(request, night.pk, status=201)


class NightsWonView(APIView):
    @extend_schema(
        parameters=[OpenApiParameter("season", str, description="A season's id or name.")],
        responses=replies(200, shapes.NIGHTS_WON),
    )
    def get(self, request: Request, league_id: UUID) -> Response:
        """Count the nights that each player has won."""
        league = membership_for(logged_in(request), league_id, Role.VIEWER).league
        season = season_called(list(league.seasons.all()), request.query_params.get("season"))
        counts = nights_won(winners_of(league.nights.within(season)))
        return Response({"rows": [{"name": name, "won": won} for name, won in counts]})


class NightView(APIView):
    @extend_schema(responses=_THE_NIGHT)
    def get(self, request: Request, night_id: UUID) -> Response:
        """Get a night, with its rounds and its standings."""
        return _reply(request, night_id)

    @extend_schema(request=json_body(shapes.NIGHT_CHANGES), responses=_THE_NIGHT)
    def patch(self, request: Request, night_id: UUID) -> Response:
        """Say who is here from the next round on, or change one of the night's choices."""
        night = _run(request, night_id)
        given = values.record(request.data, "night", shapes.CHANGEABLE)
        changes = lifecycle.read_changes(given)
        if "players" in given:
            changes["sides"] = _sides(given["players"], night.rules, names_of(sides_here(night)))
        lifecycle.change_night(night=night, **changes)
        return _reply(request, night_id)

    @extend_schema(responses=replies(204, None))
    def delete(self, request: Request, night_id: UUID) -> Response:
        """Delete a night. Its games stay in the league."""
        lifecycle.delete_night(night=_run(request, night_id))
        return Response(status=204)


class EndView(APIView):
    @extend_schema(request=None, responses=_THE_NIGHT)
    def post(self, request: Request, night_id: UUID) -> Response:
        """End a night early. A table that plays on still counts when it is done."""
        lifecycle.end_night(night=_run(request, night_id))
        return _reply(request, night_id)

    @extend_schema(responses=_THE_NIGHT)
    def delete(self, request: Request, night_id: UUID) -> Response:
        """Go on with a night that was ended early."""
        lifecycle.end_night(night=_run(request, night_id), ended=False)
        return _reply(request, night_id)


class RoundsView(APIView):
    @extend_schema(request=json_body(shapes.NEW_ROUND), responses=_OR_A_CONFLICT)
    def post(self, request: Request, night_id: UUID) -> Response:
        """Seat a round and start its games. A round that is seated stays as it is."""
        night = _run(request, night_id)
        given = values.record(request.data, "round", ["number", *shapes.WISHES])
        number = values.whole(given.get("number"), "number", 1, MOST_ROUNDS)
        seating.seat_round(night=night, number=number, wish=_wish(given))
        return _reply(request, night_id)


class RoundView(APIView):
    @extend_schema(request=json_body(shapes.NEW_DRAW), responses=_OR_A_CONFLICT)
    def put(self, request: Request, night_id: UUID, number: int) -> Response:
        """Draw the latest round again, if nobody has begun it. Its games are replaced."""
        night = _run(request, night_id)
        wish = _wish(values.record(request.data, "round", shapes.WISHES))
        number = values.whole(number, "number", 1, MOST_ROUNDS)
        seating.seat_round(night=night, number=number, wish=wish, again=True)
        return _reply(request, night_id)

    @extend_schema(responses=_OR_A_CONFLICT)
    def delete(self, request: Request, night_id: UUID, number: int) -> Response:
        """Take the latest round back, if nobody has begun it."""
        seating.take_back_round(night=_run(request, night_id), number=number)
        return _reply(request, night_id)


class SwapView(APIView):
    @extend_schema(request=json_body(shapes.SWAP), responses=_OR_A_CONFLICT)
    def post(self, request: Request, night_id: UUID, number: int) -> Response:
        """Let two players whose tables haven't begun change places, with their partners."""
        night = _run(request, night_id)
        two = values.record(request.data, "swap", ["players"]).get("players")
        names = read_names(values.items(two, "players", 2, 2))
        seating.swap_players(night=night, number=number, names=names)
        return _reply(request, night_id)


class TableLinkView(APIView):
    @extend_schema(responses=_THE_NIGHT)
    def delete(self, request: Request, night_id: UUID, number: int) -> Response:
        """Revoke a table's link. The night has a new one."""
        links.revoke_table_link(night=_run(request, night_id), number=number)
        return _reply(request, night_id)


class ScreenView(APIView):
    @extend_schema(responses=_THE_NIGHT)
    def delete(self, request: Request, night_id: UUID) -> Response:
        """Revoke the address of the room's screen. The league has a new one."""
        links.revoke_screen(night=_run(request, night_id))
        return _reply(request, night_id)


class ResultLinkView(APIView):
    @extend_schema(responses=_THE_NIGHT)
    def delete(self, request: Request, night_id: UUID) -> Response:
        """Revoke the link to a night's result. The night has a new one."""
        links.revoke_result_link(night=_run(request, night_id))
        return _reply(request, night_id)


def _run(request: Request, night_id: UUID) -> Night:
    return night_for(logged_in(request), night_id, Role.SCORER)[0]


def _reply(request: Request, night_id: UUID, status: int = 200) -> Response:
    night, member = night_for(logged_in(request), night_id, Role.VIEWER)
    return Response(shapes.night_json(night, member), status=status)


def _sides(players: object, rules: dict[str, Any], before: Names = ()) -> Names:
    names = read_names(players)
    return paired(names, before) if is_in_pairs(rules) else [[name] for name in names]


def _wish(given: dict[str, Any]) -> Wish:
    read: dict[str, Any] = {}
    if given.get("seating") is not None:
        read["seating"] = values.one_of(given["seating"], "seating", Seating.values)
    if given.get("top") is not None:
        read["top"] = values.whole(given["top"], "top", 2, limits.MOST_PLAYERS)
        read["watch"] = (
            values.one_of(given.get("others", "play"), "others", ["play", "watch"]) == "watch"
        )
    if given.get("tables") is not None:
        if "top" in read:
            raise values.refuse("top", _("A final seats itself. Leave out tables, or top."))
        read["tables"] = [
            [
                read_name(name, "tables")
                for name in values.items(table, "tables", 2, limits.MOST_PLAYERS)
            ]
            for table in values.items(given["tables"], "tables", 1, MOST_PLAYERS // 2)
        ]
    return Wish(**read)
