"""The standings, the games behind them, and the records."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from scorekeeper.games.models import Status
from scorekeeper.leagues.models import League, Season
from scorekeeper.rules import values
from scorekeeper.rules.errors import InvalidError
from scorekeeper.standings import wording
from scorekeeper.standings.models import within
from scorekeeper.standings.rating_chart import rating_chart
from scorekeeper.standings.records import records_of
from scorekeeper.standings.table import table_of
from scorekeeper.standings.tally import dropped_games, worth_of
from scorekeeper.standings.visits import Visit, season_called

GAMES_A_PAGE = 20
ROWS_A_PAGE = 100
CHARTED_PLAYERS = 8


def standings(request: HttpRequest, visit: Visit) -> HttpResponse:
    league = visit.league
    seasons = list(league.seasons.all())
    season = season_called(seasons, request.GET.get("season"))
    if "season" not in request.GET:
        season = next((one for one in seasons if one.holds(league.today())), None)
    table = table_of(league, season)
    playing = league.games.filter(status=Status.PLAYING)[:3] if visit.member else []
    context: dict[str, object] = {
        "tab": "standings",
        "seasons": seasons,
        "season": season,
        "table": table,
        "page": Paginator(table.rows, ROWS_A_PAGE).get_page(request.GET.get("page")),
        "how": wording.how_it_ranks(league),
        "champions": wording.champions(table) if season and season.closed else "",
        "playing": playing,
    }
    if season and not table.games:
        context |= _elsewhere(league, seasons)
    return render(request, "standings/standings.html", visit.context | context)


def _elsewhere(league: League, seasons: list[Season]) -> dict[str, object]:
    """Say where the league's games are, for a season that has none."""
    results = league.results.all()
    last = next((season for season in seasons if within(results, season).exists()), None)
    return {"played_elsewhere": results.exists(), "last_season": last}


def games(request: HttpRequest, visit: Visit) -> HttpResponse:
    """List the league's games or, with `player`, the results behind that player's figures."""
    league = visit.league
    season = season_called(list(league.seasons.all()), request.GET.get("season"))
    context = visit.context | {"tab": "games", "season": season}
    if "player" not in request.GET:
        shown = league.games.all()
        if not visit.member:
            shown = shown.filter(pk__in=league.results.values("game"))
        if season:
            shown = shown.filter(played_on__range=(season.starts, season.ends))
        page = Paginator(shown, GAMES_A_PAGE).get_page(request.GET.get("page"))
        return render(request, "standings/games.html", context | {"page": page})

    try:
        player = get_object_or_404(league.players, pk=values.uuid(request.GET["player"], "player"))
    except InvalidError:
        raise Http404 from None
    results = within(player.results.select_related("game"), season).order_by("-order")
    dropped = set() if player.guest else dropped_games(results, league)
    if "wins" in request.GET:
        results = results.filter(place=1)
    rows = Paginator(results, GAMES_A_PAGE).get_page(request.GET.get("page"))
    worths = [(result, worth_of(result, league)) for result in rows]
    context |= {"player": player, "page": rows, "results": worths, "dropped": dropped}
    return render(request, "standings/player_games.html", context)


def records(request: HttpRequest, visit: Visit) -> HttpResponse:
    league = visit.league
    seasons = list(league.seasons.all())
    season = season_called(seasons, request.GET.get("season"))
    table = table_of(league, season)
    rated = sorted(table.rows, key=lambda row: -row.tally.rating.ordinal)[:ROWS_A_PAGE]
    charted = [row.player for row in rated if not row.player.retired][:CHARTED_PLAYERS]
    context = {
        "tab": "records",
        "seasons": seasons,
        "season": season,
        "games": table.games,
        "records": records_of(league, season),
        "rated": rated,
        "chart": rating_chart(within(league.results.all(), season), charted),
    }
    return render(request, "standings/records.html", visit.context | context)
