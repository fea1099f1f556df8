from typing import Any

from django import template
from django.http import HttpRequest

from scorekeeper.games.access import SCORING_LINKS
from scorekeeper.games.models import Game

register = template.Library()


@register.inclusion_tag("games/parts/guest_games.html")
def guest_games(request: HttpRequest) -> dict[str, Any]:
    """Lead back to the games that this browser scores by a link, as no list of its own has them."""
    links = list(request.session.get(SCORING_LINKS, {}).values())
    return {"games": Game.objects.filter(links__in=links).order_by("-changed_at")[:3]}
