"""Who belongs to a league. A league always keeps an owner."""

from collections.abc import Iterable
from uuid import UUID

from django.core.exceptions import PermissionDenied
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
        given = get_object_or_404(league.invites, token=token)
        check_invited(given, user)
        role = given.role
        member, _created = league.memberships.get_or_create(user=user, defaults={"role": role})
        member.role = max(member.role, role)
        member.save()
    return member


def check_invited(given: Invite, user: User) -> None:
    if given.barred.contains(user):
        problem = _("This invite no longer works for you. Ask the league's owner for a new one.")
        raise PermissionDenied(problem)


def set_role(*, league_id: UUID, member_id: UUID, role: Role) -> Membership:
    with locked_league(league_id) as league:
        member = get_object_or_404(league.memberships, pk=member_id)
        if role < member.role:
            _bar(member, league.invites.filter(role__gt=role))
        for earned in league.invites.filter(role__lte=role):
            earned.barred.remove(member.user)
        member.role = role
        member.save()
        _check_owned(league)
    return member


def hand_over(*, owner: Membership, member_id: UUID) -> None:
    """Make another member the owner, and stay on as a scorer."""
    with locked_league(owner.league_id):
        set_role(league_id=owner.league_id, member_id=member_id, role=Role.OWNER)
        set_role(league_id=owner.league_id, member_id=owner.pk, role=Role.SCORER)


def remove_member(*, league_id: UUID, member_id: UUID, leaving: bool = False) -> None:
    """Someone who is `leaving` of their own accord can come back by their invite."""
    with locked_league(league_id) as league:
        member = get_object_or_404(league.memberships, pk=member_id)
        if not leaving:
            _bar(member, league.invites.all())
        member.delete()
        _check_owned(league)


def _bar(member: Membership, invites: Iterable[Invite]) -> None:
    for one in invites:
        one.barred.add(member.user)


def _check_owned(league: League) -> None:
    if not league.memberships.filter(role=Role.OWNER).exists():
        raise InvalidError(_("A league needs an owner. Hand it over to someone first."))
