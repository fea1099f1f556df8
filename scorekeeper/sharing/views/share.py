"""The scorer's side of sharing."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from scorekeeper.common.once import if_gone
from scorekeeper.games.access import GUEST_NAME, Access, game_page
from scorekeeper.games.links import make_link, revoke_link
from scorekeeper.games.locking import locked
from scorekeeper.games.models import Link
from scorekeeper.leagues.forms import posted
from scorekeeper.leagues.models import Role
from scorekeeper.rules.names import LONGEST_NAME
from scorekeeper.sharing.events import PAD_VIEW
from scorekeeper.sharing.summary import as_text
from scorekeeper.sharing.tickets import Ticket


class GuestNameForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Your name"), max_length=LONGEST_NAME)


@game_page(Role.VIEWER, guests=True)
def share(request: HttpRequest, access: Access) -> HttpResponse:
    game = access.game
    links = list(game.links.all()) if access.may_manage else []
    kinds = {role: [link for link in links if link.role == role] for role in Link.Role.values}
    context = {"access": access, "game": game, "links": kinds, "text": as_text(game)}
    return render(request, "sharing/share.html", context)


@require_POST
@game_page(Role.SCORER)
def make(request: HttpRequest, access: Access) -> HttpResponse:
    role = request.POST.get("role", "")
    with locked(access.game_id) as game:
        if role in Link.Role.values and not game.links.filter(role=role).exists():
            make_link(game_id=game.pk, role=role)
    return redirect("share", access.game.pk)


@if_gone("share", "game_id")
@require_POST
@game_page(Role.SCORER)
def revoke(request: HttpRequest, access: Access, link_id: UUID) -> HttpResponse:
    revoke_link(game_id=access.game.pk, link_id=link_id)
    messages.success(request, _("The link no longer works."))
    return redirect("share", access.game.pk)


@game_page(Role.VIEWER, guests=True)
def events(request: HttpRequest, access: Access) -> HttpResponse:
    holder = access.link.pk if access.link else request.user.pk
    return Ticket(str(access.game.pk), str(holder), PAD_VIEW).response()


@game_page(Role.SCORER, guests=True)
def guest_name(request: HttpRequest, access: Access) -> HttpResponse:
    form = GuestNameForm(posted(request))
    if not form.is_valid():
        return render(request, "sharing/guest_name.html", {"game": access.game, "form": form})
    request.session[GUEST_NAME] = form.cleaned_data["name"]
    return redirect(access.game)
