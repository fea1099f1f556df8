"""One page for each thing that changes the table: see forms/changes.py."""

from collections.abc import Iterator

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from scorekeeper.common.limits import LimitError
from scorekeeper.games.access import Access, game_page
from scorekeeper.games.forms.changes import ChangeForm, gesture_of
from scorekeeper.games.models import Game
from scorekeeper.games.write import record
from scorekeeper.leagues import bookkeeping
from scorekeeper.leagues.forms import posted
from scorekeeper.leagues.models import Role
from scorekeeper.rules.errors import PackError, RuleError


@game_page(Role.SCORER, guests=True)
def change(
    request: HttpRequest, access: Access, form_class: type[ChangeForm], number: int | None = None
) -> HttpResponse:
    game, sheet = access.game, access.game.sheet
    if request.POST and game.entries.filter(entry_id=gesture_of(request.POST), undone=False):
        # Sent again. The table has changed since, so the form might no longer fit it.
        return redirect(game)
    if not form_class.is_open(sheet):
        messages.info(request, _("The game is over."))
        return redirect(game)
    hand = sheet.hand(sheet.reached if number is None else number)
    if hand is None:
        raise Http404
    form = form_class(sheet, hand, posted(request), _free_names(game))
    refusal = None
    if form.is_valid():
        try:
            _record(access, form, force="force" in request.POST, shrink="shrink" in request.POST)
        except LimitError:
            raise
        except RuleError as error:
            refusal = error
        else:
            return redirect(game)
    context = {"game": game, "form": form, "hand": hand, "refusal": refusal}
    return render(request, form.page, context)


def _free_names(game: Game) -> Iterator[str]:
    """A generator, so that only the form that offers names pays for the queries."""
    free = game.league.players.exclude(pk__in=bookkeeping.nights.seated_elsewhere(game))
    yield from free.filter(retired=False).order_by("guest", "key").values_list("name", flat=True)


def _record(access: Access, form: ChangeForm, *, force: bool, shrink: bool) -> None:
    def send(smaller_hands: dict[int, int]) -> None:
        entries = form.entries(force=force, smaller_hands=smaller_hands)
        record(game_id=access.game.pk, entries=entries, author=access.author, one_gesture=True)

    try:
        send({})
    except PackError as error:
        if not shrink:
            raise
        send(error.smaller_hands)
