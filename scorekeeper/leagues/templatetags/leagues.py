from typing import Any

from django import template

from accounts.models import User

register = template.Library()


@register.simple_tag
def my_leagues(user: User) -> dict[str, Any]:
    members = user.memberships.select_related("league").order_by("league__name")
    return {
        "leagues": [member.league for member in members if not member.league.is_private],
        "private": next((member.league for member in members if member.league.is_private), None),
    }
