"""A night is seen and run by the members of its league, by their roles there."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache

from accounts.authentication import logged_in
from accounts.models import User
from scorekeeper.common.addresses import View
from scorekeeper.leagues.access import membership_for
from scorekeeper.leagues.models import Membership, Role

from .models import Night


def night_for(user: User, night_id: UUID, need: Role) -> tuple[Night, Membership]:
    night = get_object_or_404(Night, pk=night_id)
    member = membership_for(user, night.league_id, need)
    night.league = member.league
    return night, member


def night_page(need: Role) -> Callable[[View], View]:
    """Check access to the night in the URL, and pass the view the night and the `Membership`."""

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: HttpRequest, night_id: UUID, **parts: Any) -> HttpResponse:
            return view(request, *night_for(logged_in(request), night_id, need), **parts)

        return never_cache(login_required(checked))

    return decorate
