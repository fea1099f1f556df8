"""Sending a spreadsheet, and following its import."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scorekeeper.exchange.forms.columns import ColumnsForm
from scorekeeper.exchange.forms.files import SheetForm
from scorekeeper.exchange.importing import drafts
from scorekeeper.exchange.importing.corrections import Corrections
from scorekeeper.exchange.importing.undoing import undo
from scorekeeper.exchange.reading import SheetError
from scorekeeper.exchange.reading.files import read_grids
from scorekeeper.exchange.uploads import TOO_LARGE
from scorekeeper.leagues.access import league_page
from scorekeeper.leagues.forms import posted, refusals_on
from scorekeeper.leagues.models import Membership, Role
from scorekeeper.rules.errors import RuleError

from .review import review


@league_page(Role.SCORER)
def imports(request: HttpRequest, member: Membership) -> HttpResponse:
    league, form = member.league, SheetForm(posted(request), request.FILES or None)
    if form.is_valid():
        data, name = form.content()
        try:
            batch, outcome = drafts.upload(member=member, data=data, name=name)
        except SheetError as error:
            form.add_error(None, error.detail)
        else:
            if isinstance(outcome, SheetError):
                messages.warning(request, outcome.detail)
                return redirect("import-columns", league.pk, batch.pk)
            return redirect(batch)
    elif TOO_LARGE in request.GET and not form.is_bound:
        messages.error(request, _("The file is larger than 5 MB. Split it into smaller files."))
    earlier = Paginator(league.imports.select_related("staging"), 20)
    context = {"league": league, "form": form, "page": earlier.get_page(request.GET.get("page"))}
    return render(request, "exchange/imports.html", context)


@league_page(Role.SCORER)
def one_import(request: HttpRequest, member: Membership, import_id: UUID) -> HttpResponse:
    batch = get_object_or_404(member.league.imports.select_related("staging"), pk=import_id)
    if batch.is_open:
        return review(request, member, batch)
    return render(request, "exchange/import.html", {"league": member.league, "job": batch})


@league_page(Role.SCORER)
def columns(request: HttpRequest, member: Membership, import_id: UUID) -> HttpResponse:
    batch = get_object_or_404(member.league.imports, pk=import_id)
    if not batch.is_open:
        return redirect(batch)
    chosen = Corrections.from_json(batch.corrections).choices
    grids = [grid for grid in read_grids(drafts.data_of(batch)) if not grid.hidden]
    grids.sort(key=lambda grid: (grid.name in chosen.skip_worksheets, -len(grid.rows)))
    preview = grids[0].preview() if grids else ()
    form = ColumnsForm(preview, chosen.layout, posted(request))
    if (forget := "forget" in request.POST) or form.is_valid():
        choices = chosen.to_json() | {"layout": None if forget else form.layout()}
        with refusals_on(form):
            corrections = batch.corrections | {"choices": choices, "games": []}
            return redirect(drafts.correct(batch=batch, corrections=corrections))
    context = {"league": member.league, "job": batch, "form": form, "layout": chosen.layout}
    return render(request, "exchange/columns.html", context)


@require_POST
@league_page(Role.SCORER)
def undo_import(request: HttpRequest, member: Membership, import_id: UUID) -> HttpResponse:
    batch = get_object_or_404(member.league.imports, pk=import_id)
    try:
        undo(batch=batch)
    except RuleError as error:
        messages.error(request, error.detail)
    else:
        done = _("The file is discarded.") if batch.is_open else _("The import is undone.")
        messages.success(request, done)
    return redirect("imports", member.league_id)
