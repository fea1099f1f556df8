"""An account's own record."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.authentication import logged_in
from scorekeeper.rules.errors import InvalidError
from scorekeeper.standings.own_record import claim_name, own_record, unclaimed
from scorekeeper.standings.rating_chart import rating_chart

MOST_CHARTS = 3
MOST_NAMES = 200


@never_cache
@login_required
def me(request: HttpRequest) -> HttpResponse:
    user = logged_in(request)
    if request.method == "POST":
        try:
            claim_name(user, request.POST.get("name", ""))
        except InvalidError as error:
            messages.error(request, error.detail)
        return redirect("me")
    record = own_record(user)
    charts = [
        (one.player.league, rating_chart(one.player.results.all(), [one.player]))
        for one in record.leagues[:MOST_CHARTS]
    ]
    names = dict(unclaimed(user).order_by("retired", "key").values_list("key", "name")[:MOST_NAMES])
    context = {"record": record, "charts": charts, "names": names.values()}
    return render(request, "standings/me.html", context)
