"""Who may do what in a league. To an outsider, a league isn't there."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404
from django.utils.translation import gettext as _

from accounts.models import User

from .models import League, Membership, Role


def require(role: int | None, need: Role) -> Role:
    if role is None:
        raise Http404
    if role < need:
        problem = _("This needs the role %(role)s. Ask the league's owner.")
        raise PermissionDenied(problem % {"role": need.label})
    return Role(role)


def membership_for(user: User, league_id: UUID, need: Role) -> Membership:
    membership = user.memberships.select_related("league").filter(league=league_id).first()
    if membership is None:
        raise Http404
    require(membership.role, need)
    return membership


def private_league(user: User) -> League:
    """Return the league that holds a user's casual games, making it on first use."""
    if league := League.objects.filter(private_to=user).first():
        return league
    with transaction.atomic():
        league, _created = League.objects.get_or_create(private_to=user)
        league.memberships.get_or_create(user=user, role=Role.OWNER)
    return league
