"""Saving a table's rules, and the page that their link opens."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.authentication import logged_in
from scorekeeper.api.parsing import read_json
from scorekeeper.common.addresses import secret_page
from scorekeeper.common.once import if_gone
from scorekeeper.games.forms.new_game import NewGame
from scorekeeper.rulebook.models import SavedRules
from scorekeeper.rulebook.saving import save_rules
from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.table_rules import read_rules_for_any_table


@login_required
def save(request: HttpRequest) -> HttpResponse:
    """Ask for a name for the rules in the address: those of a game, or someone else's."""
    typed = request.GET.get("rules", "")
    try:
        changes = read_json(typed.encode())
        rules, players = read_rules_for_any_table(changes)
    except InvalidError:
        messages.error(request, _("Those rules can't be read. Set them up here, then save them."))
        return redirect("new-game")
    name, problem = request.POST.get("name", request.GET.get("name", "")), ""
    if request.method == "POST":
        try:
            return redirect(save_rules(owner=logged_in(request), name=name, rules=changes))
        except InvalidError as error:
            problem = error.detail
    context = {"rules": rules, "players": players, "name": name, "problem": problem}
    return render(request, "rulebook/save.html", context)


@require_POST
@login_required
def save_from_set_up(request: HttpRequest) -> HttpResponse:
    """Save what the set-up page shows. With htmx the page stays as it is, names and all."""
    table, name = NewGame.submitted(request.POST), request.POST.get("rules_name", "")
    try:
        saved = save_rules(owner=logged_in(request), name=name, rules=table.rules_to_keep())
    except InvalidError as error:
        context: dict[str, object] = {"problem": error.detail}
    else:
        context = {"saved": saved}
    part = "#outcome" if request.htmx else ""  # type: ignore[attr-defined]
    return render(request, f"rulebook/saved.html{part}", context)


@secret_page
def shared(request: HttpRequest, token: str) -> HttpResponse:
    saved = get_object_or_404(SavedRules, token=token)
    rules, players = read_rules_for_any_table(saved.rules)
    context = {"saved": saved, "rules": rules, "players": players}
    response = render(
        request, "rulebook/shared.html", {**context, "mine": saved.owner_id == request.user.pk}
    )
    # With no referrer at all, a browser sends the Delete form from a null origin.
    response["Referrer-Policy"] = "same-origin"
    return response


@if_gone("rules-index")
@require_POST
@login_required
def delete(request: HttpRequest, rules_id: UUID) -> HttpResponse:
    saved = get_object_or_404(logged_in(request).saved_rules, pk=rules_id)
    saved.delete()
    messages.success(request, _("“%(name)s” is deleted.") % {"name": saved.name})
    return redirect("rules-index")
