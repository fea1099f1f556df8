"""Who belongs to a league. A league always keeps an owner."""

from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.models import User
from scorekeeper.rules.errors import InvalidError

from .locking import locked_league
from .models import Invite, League, Membership, Role


def invite(*, league_id: UUID, role: Role) -> Invite:
    with locked_league(league_id) as league:
        return league.invites.get_or_create(role=role)[0]


def accept_invite(*, token: str, user: User) -> Membership:
    """Make the user a member. An invite can raise a member's role, but never lowers it."""
    with locked_league(get_object_or_404(Invite, token=token).league_id) as league:
        role = get_object_or_404(league.invites, token=token).role
        member, _created = league.memberships.get_or_create(user=user, defaults={"role": role})
        member.role = max(member.role, role)
        member.save()
    return member


def set_role(*, league_id: UUID, member_id: UUID, role: Role) -> Membership:
    with locked_league(league_id) as league:
        member = get_object_or_404(league.memberships, pk=member_id)
        member.role = role
        member.save()
        _check_owned(league)
    return member


def hand_over(*, owner: Membership, member_id: UUID) -> None:
    """Make another member the owner, and stay on as a scorer."""
    with locked_league(owner.league_id):
        set_role(league_id=owner.league_id, member_id=member_id, role=Role.OWNER)
        set_role(league_id=owner.league_id, member_id=owner.pk, role=Role.SCORER)


def remove_member(*, league_id: UUID, member_id: UUID) -> None:
    with locked_league(league_id) as league:
        get_object_or_404(league.memberships, pk=member_id).delete()
        _check_owned(league)


def _check_owned(league: League) -> None:
    if not league.memberships.filter(role=Role.OWNER).exists():
        raise InvalidError(_("A league needs an owner. Hand it over to someone first."))
