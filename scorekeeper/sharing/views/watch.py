"""What a link opens, with no account."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from scorekeeper.common.addresses import secret_page
from scorekeeper.games.access import GUEST_NAME, admit_guest
from scorekeeper.games.models import Link
from scorekeeper.sharing import summary
from scorekeeper.sharing.events import PAGE_VIEWS, watch_context
from scorekeeper.sharing.tickets import Ticket
from scorekeeper.standings.visits import Visit, for_the_public

from .keepsakes import picture_response, print_response


def _link(token: str, **more: str) -> Link:
    return get_object_or_404(Link.objects.select_related("game"), token=token, **more)


@secret_page
def watch(request: HttpRequest, token: str, view: str = "watch") -> HttpResponse:
    link = _link(token, role=Link.Role.WATCH)
    game = link.game
    preview = {
        "title": f"{summary.headline(game)} · {game}",
        "text": ", ".join(summary.places(game)),
    }
    context = {**watch_context(game), "link": link, "preview": preview}
    return render(request, f"sharing/{view}.html", context)


@secret_page
def picture(request: HttpRequest, token: str, kind: str) -> HttpResponse:
    return picture_response(_link(token, role=Link.Role.WATCH).game, kind)


@secret_page
def printed(request: HttpRequest, token: str) -> HttpResponse:
    link = _link(token, role=Link.Role.WATCH)
    return print_response(request, link.game, back=link.get_absolute_url())


@secret_page
def events(request: HttpRequest, token: str) -> HttpResponse:
    link = _link(token)
    view = next((view for view in PAGE_VIEWS if view == request.GET.get("view")), "version")
    return Ticket(str(link.game_id), str(link.pk), view).response()


@secret_page
def score(request: HttpRequest, token: str) -> HttpResponse:
    """Hand over the pad. The secret stays out of the address bar from here on."""
    link = _link(token, role=Link.Role.SCORE)
    new = GUEST_NAME not in request.session and not request.user.is_authenticated
    admit_guest(request, link)
    if new:
        hello = _("You are scoring as %(name)s. Give your name under More.")
        messages.info(request, hello % {"name": request.session[GUEST_NAME]})
    return redirect(link.game)


@for_the_public
def public_game(request: HttpRequest, visit: Visit, game_id: UUID) -> HttpResponse:
    """Show a game behind a league's public standings."""
    counted = visit.league.games.filter(results__isnull=False).distinct()
    context = watch_context(get_object_or_404(counted, pk=game_id))
    return render(request, "sharing/public_game.html", visit.context | context)
