from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.models import User
from scorekeeper.games.access import games_of
from scorekeeper.games.models import Status

from .new_game import WAITING_TABLE


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        return render(request, "games/welcome.html")
    if WAITING_TABLE in request.session:
        return redirect("deal-waiting")
    games = games_of(request.user).select_related("league")
    games = games.alias(over=~Q(status=Status.PLAYING)).order_by(
        "over", "-played_on", "-created_at"
    )
    page = Paginator(games, 20).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "playing": [game for game in page if game.status == Status.PLAYING],
        "over": [game for game in page if game.status != Status.PLAYING],
    }
    return render(request, "games/home.html", context)
