"""The page that changes a game's rules, and shows what that would do to the totals."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from scorekeeper.games.access import Access, game_page
from scorekeeper.games.forms.changes import gesture_of
from scorekeeper.games.forms.controls import shown_name
from scorekeeper.games.forms.rules_change import RulesChangeForm
from scorekeeper.games.write import record
from scorekeeper.leagues.forms import posted
from scorekeeper.leagues.models import Role
from scorekeeper.rules.errors import RuleError
from scorekeeper.rules.log import Log
from scorekeeper.rules.sheet import Sheet


@game_page(Role.SCORER, guests=True)
def change_rules(request: HttpRequest, access: Access) -> HttpResponse:
    game, is_live = access.game, bool(request.htmx)  # type: ignore[attr-defined]
    is_sent = request.method == "POST" and not is_live and "check" not in request.POST
    if is_sent and game.entries.filter(entry_id=gesture_of(request.POST), undone=False):
        return redirect(game)
    if not is_live and (why := access.author.why_rules_are_fixed(game)):
        messages.info(request, why)
        return redirect(game)
    form, log = RulesChangeForm(game.sheet, posted(request)), Log(game.sheet)
    context = {"game": game, "form": form, **form.table.read_back()}
    try:
        if form.is_bound:
            log.enter(entry := form.entry())
            if is_sent:
                if log.sheet is not game.sheet:
                    record(game_id=game.pk, entries=[entry], author=access.author)
                    messages.success(request, _("The rules are changed, from the first hand on."))
                return redirect(game)
    except RuleError as error:
        context["refusal"] = error
    context |= _compared(game.sheet, log.sheet)
    return render(request, f"games/change_rules.html{'#live' if is_live else ''}", context)


def _compared(before: Sheet, after: Sheet) -> dict[str, Any]:
    best_first = sorted(after.circle, key=after.places.__getitem__)
    pairs = list(zip(before.hands, after.hands, strict=False))
    rules = after.rules
    counted = {name for hand in before.hands for (_s, name), n in hand.extras.items() if n}
    lost = counted - {extra.name for extra in rules.extras}
    return {
        "totals": [(after.names[s], before.totals[s], after.totals[s]) for s in best_first],
        "to_play": [hand.cards for hand in after.hands if not hand.complete],
        "is_finished": after.status == "finished",
        "flagged": [new.number for old, new in pairs if set(new.flags) - set(old.flags)],
        "dropped": [shown_name(extra.name) for extra in before.rules.extras if extra.name in lost],
        "no_trump": [
            hand.number
            for hand in after.hands
            if rules.trump_multipliers and hand.complete and not hand.trump
        ],
    }
