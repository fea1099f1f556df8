"""A night's standings: for members, by a link, as a picture and in print."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from scorekeeper.common.addresses import secret_page
from scorekeeper.leagues.models import League, Membership, Role
from scorekeeper.nights import wording
from scorekeeper.nights.access import night_page
from scorekeeper.nights.leaderboard import leaderboard
from scorekeeper.nights.models import Night
from scorekeeper.nights.picture import night_picture


def result_of(night: Night) -> dict[str, Any]:
    """Return what parts/leaderboard.html shows."""
    rows = leaderboard(night)
    return {
        "night": night,
        "rows": rows,
        "headline": wording.headline(night, rows),
        "how": wording.how_it_counts(night, rows),
    }


@night_page(Role.VIEWER)
def standings(request: HttpRequest, night: Night, member: Membership) -> HttpResponse:
    context = {"member": member, "tab": "standings", **result_of(night)}
    return render(request, "nights/standings.html", context)


@night_page(Role.VIEWER)
def picture(request: HttpRequest, night: Night, member: Membership) -> HttpResponse:
    return _picture(night)


@night_page(Role.VIEWER)
def printed(request: HttpRequest, night: Night, member: Membership) -> HttpResponse:
    return _page(request, night, "nights/print.html", reverse("night-standings", args=[night.pk]))


@secret_page
def shared(request: HttpRequest, token: str, page: str = "nights/shared.html") -> HttpResponse:
    night = _shared(token)
    return _page(request, night, page, night.result_url)


@secret_page
def shared_picture(request: HttpRequest, token: str) -> HttpResponse:
    return _picture(_shared(token))


def _shared(token: str) -> Night:
    return get_object_or_404(Night, result_token=token, league__state=League.State.OPEN)


def _page(request: HttpRequest, night: Night, page: str, back: str) -> HttpResponse:
    return render(
        request, page, {"back": back, "byline": wording.byline(night), **result_of(night)}
    )


def _picture(night: Night) -> HttpResponse:
    name = f"{slugify(str(night)) or 'night'}-{night.played_on}.png"
    disposition = content_disposition_header(as_attachment=False, filename=name) or ""
    picture = night_picture(night, leaderboard(night))
    return HttpResponse(picture, "image/png", headers={"Content-Disposition": disposition})
