"""Standings are read by members, and by whoever has the public link."""

from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from scorekeeper.common.addresses import View, secret_page
from scorekeeper.leagues.access import league_page
from scorekeeper.leagues.models import League, Membership, Role, Season


@dataclass(frozen=True)
class Visit:
    league: League
    member: Membership | None

    @property
    def context(self) -> dict[str, Any]:
        base = self.league.get_absolute_url() if self.member else self.league.public_url
        games = "/games/" if self.member else f"{base}games/"
        return {"league": self.league, "member": self.member, "base": base, "games_base": games}


def for_members(view: View) -> View:
    @league_page(Role.VIEWER)
    @wraps(view)
    def visited(request: HttpRequest, member: Membership, **parts: Any) -> HttpResponse:
        return view(request, Visit(member.league, member), **parts)

    return visited


def for_the_public(view: View) -> View:
    @secret_page
    @wraps(view)
    def visited(request: HttpRequest, token: str, **parts: Any) -> HttpResponse:
        return view(request, Visit(get_object_or_404(League, public_token=token), None), **parts)

    return visited


def season_called(seasons: list[Season], wanted: str | None) -> Season | None:
    """Find a season by its id or name. No text, or "all", means all time, whatever is so named."""
    if not wanted or wanted == "all":
        return None
    for season in seasons:
        if wanted in (str(season.pk), season.name):
            return season
    raise Http404
