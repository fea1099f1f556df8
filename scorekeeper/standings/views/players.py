from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from scorekeeper.standings.ledger import catch_up
from scorekeeper.standings.models import within
from scorekeeper.standings.rating_chart import rating_chart
from scorekeeper.standings.statistics import statistics_of
from scorekeeper.standings.tally import rating_of
from scorekeeper.standings.visits import Visit, season_called


def players(request: HttpRequest, visit: Visit) -> HttpResponse:
    everyone = visit.league.players.order_by("retired", "guest", "key")
    page = Paginator(everyone, 50).get_page(request.GET.get("page"))
    return render(
        request, "standings/players.html", visit.context | {"tab": "players", "page": page}
    )


def player(request: HttpRequest, visit: Visit, player_id: UUID) -> HttpResponse:
    shown = get_object_or_404(visit.league.players.select_related("claimed_by__user"), pk=player_id)
    catch_up(visit.league)
    seasons = list(visit.league.seasons.all())
    season = season_called(seasons, request.GET.get("season"))
    context = {
        "player": shown,
        "seasons": seasons,
        "season": season,
        "statistics": statistics_of(shown, season),
        "rating": rating_of(shown, season),
        "chart": rating_chart(within(shown.results.all(), season), [shown]),
    }
    return render(request, "standings/player.html", visit.context | context)
