"""Sending a spreadsheet, and following its import."""

from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scorekeeper.common.once import if_gone
from scorekeeper.exchange.forms.files import SheetForm, file_key
from scorekeeper.exchange.forms.mends import MEANINGS, place_in, posted_mends
from scorekeeper.exchange.importing import drafts
from scorekeeper.exchange.importing.undoing import undo
from scorekeeper.exchange.reading import ROLES, SheetError
from scorekeeper.exchange.uploads import TOO_LARGE
from scorekeeper.leagues.access import league_page
from scorekeeper.leagues.forms import posted
from scorekeeper.leagues.models import Membership, Role
from scorekeeper.rules.errors import RuleError

from .review import review
from .sheet import with_mends


@league_page(Role.SCORER)
def imports(request: HttpRequest, member: Membership) -> HttpResponse:
    league, form = member.league, SheetForm(posted(request), request.FILES or None)
    if form.is_valid():
        data, name = form.content()
        key = file_key(request, data)
        try:
            batch, _outcome = drafts.upload(member=member, data=data, name=name, mend=True, key=key)
        except SheetError as error:
            form.add_error(None, error.detail)
        else:
            if batch.corrections and batch.is_open:
                messages.success(request, _("The sheet is read the way that you chose last time."))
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
    """Mends one cell, row or column. The link says what it holds, so the file isn't read here."""
    batch = get_object_or_404(member.league.imports, pk=import_id)
    worksheet, row, column = place_in(request.GET)
    query = {"worksheet": worksheet or "", "row": row, "column": "" if column is None else column}
    back = f"{batch.get_absolute_url()}?{urlencode(query)}#sheet"
    if request.method == "POST":
        try:
            keep = -1 if "undo" in request.POST else None
            mended = with_mends(request, batch.corrections, posted_mends(request.POST), keep)
            drafts.correct(batch=batch, corrections={} if "forget" in request.POST else mended)
        except RuleError as error:
            messages.error(request, error.detail)
        return redirect(back)
    context = {"league": member.league, "job": batch, "back": back, "row": row, "column": column}
    roles = [(role, MEANINGS[role]) for role in ROLES]
    return render(request, "exchange/mend.html", context | {"roles": roles})


@require_POST
@if_gone("imports", "league_id")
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
