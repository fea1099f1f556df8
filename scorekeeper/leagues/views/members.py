from functools import partial
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import User
from scorekeeper.common.addresses import View, secret_page
from scorekeeper.common.once import if_gone
from scorekeeper.leagues import members
from scorekeeper.leagues.access import league_page
from scorekeeper.leagues.models import Invite, Membership, Role
from scorekeeper.leagues.sign_up import INVITED, may_sign_up
from scorekeeper.rules.errors import InvalidError

from .asking import ask_first, is_sure

_ROLES = {str(role.value): role for role in Role}


@league_page(Role.VIEWER, private=False)
def member_list(request: HttpRequest, member: Membership) -> HttpResponse:
    league = member.league
    invites = {invite.role: invite for invite in league.invites.all()} if member.is_owner else {}
    context = {
        "league": league,
        "member": member,
        "members": league.memberships.select_related("user", "player"),
        "roles": list(Role),
        "invites": [(role, invites.get(role)) for role in Role],
    }
    return render(request, "leagues/members.html", context)


@require_POST
@league_page(Role.OWNER, private=False)
def change_invite(request: HttpRequest, member: Membership) -> HttpResponse:
    if role := _ROLES.get(request.POST.get("make", "")):
        members.invite(league_id=member.league_id, role=role)
    if role := _ROLES.get(request.POST.get("revoke", "")):
        member.league.invites.filter(role=role).delete()
    return redirect("members", member.league_id)


@if_gone("members", "league_id")
@require_POST
@league_page(Role.OWNER, private=False)
def change_member(request: HttpRequest, member: Membership, member_id: UUID) -> HttpResponse:
    other = get_object_or_404(member.league.memberships, pk=member_id)
    ask, name = _asker(request, member), {"name": other.user.display_name}
    try:
        if "remove" in request.POST:
            if not is_sure(request):
                return ask(
                    question=_("Remove %(name)s from the league?") % name,
                    about=_("Their games stay. To come back they need a new invite link."),
                    button=_("Remove"),
                )
            members.remove_member(league_id=member.league_id, member_id=member_id)
            advice = _("Scoring links that they have still work until you revoke them.")
            messages.warning(request, advice)
        elif "hand_over" in request.POST:
            if not is_sure(request):
                return ask(
                    question=_("Hand the league over to %(name)s?") % name,
                    about=_("You become a scorer, and only an owner can give the league back."),
                    button=_("Hand over"),
                )
            members.hand_over(owner=member, member_id=member_id)
        elif role := _ROLES.get(request.POST.get("role", "")):
            members.set_role(league_id=member.league_id, member_id=member_id, role=role)
    except InvalidError as error:
        messages.error(request, error.detail)
    return redirect("members", member.league_id)


@if_gone("home")
@require_POST
@league_page(Role.VIEWER, private=False)
def leave(request: HttpRequest, member: Membership) -> HttpResponse:
    # The last owner is refused, so there is nothing to ask them.
    other_owners = member.league.memberships.filter(role=Role.OWNER).exclude(pk=member.pk)
    if other_owners.exists() and not is_sure(request):
        return _asker(request, member)(
            question=_("Leave the league?"),
            about=_("Your games stay in it. To see them again you need an invite link."),
            button=_("Leave the league"),
        )
    try:
        members.remove_member(league_id=member.league_id, member_id=member.pk, leaving=True)
    except InvalidError as error:
        messages.error(request, error.detail)
        return redirect("members", member.league_id)
    return redirect("home")


def _asker(request: HttpRequest, member: Membership) -> View:
    back = reverse("members", args=[member.league_id])
    return partial(ask_first, request, member.league, back=back)


@secret_page
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    if request.method == "POST" and isinstance(request.user, User):
        return redirect(members.accept_invite(token=token, user=request.user).league)
    invite = get_object_or_404(Invite.objects.select_related("league"), token=token)
    if isinstance(request.user, User):
        members.check_invited(invite, request.user)
    request.session[INVITED] = token
    context = {"invite": invite, "may_sign_up": may_sign_up(request)}
    response = render(request, "leagues/invitation.html", context)
    # With no referrer at all, a browser hides the origin of the form too, and the CSRF check fails.
    response["Referrer-Policy"] = "same-origin"
    return response
