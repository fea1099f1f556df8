"""The page that shows what was understood, before anything is stored."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from scorekeeper.exchange.forms.mends import posted_mends
from scorekeeper.exchange.forms.review import ReviewForm, scoring_label
from scorekeeper.exchange.importing import drafts
from scorekeeper.exchange.importing.plan import Plan, PlannedGame
from scorekeeper.exchange.importing.storing import store
from scorekeeper.exchange.models import Import
from scorekeeper.leagues.forms import posted, refusals_on
from scorekeeper.leagues.models import Membership
from scorekeeper.rules.explain import game_name
from scorekeeper.rules.scoring_words import SCORING_LABELS

from .sheet import sheet_context, with_mends

GAMES_A_PAGE, WARNINGS_A_PAGE = 25, 100


def review(request: HttpRequest, member: Membership, batch: Import) -> HttpResponse:
    survey, outcome = drafts.review_of(batch)
    plan = outcome if isinstance(outcome, Plan) else None
    page = Paginator(plan.games if plan else [], GAMES_A_PAGE).get_page(request.GET.get("page"))
    form = ReviewForm(batch, plan, list(page), posted(request))
    if form.is_valid():
        with refusals_on(form):
            if (mends := posted_mends(request.POST)) or form.has_changed():
                drafts.correct(
                    batch=batch, corrections=with_mends(request, form.corrections(), mends)
                )
                messages.success(request, _("Your changes are in. Check the games, then import."))
            elif "store" in request.POST:
                return redirect(store(batch=batch, member=member))
            turned_to = page.paginator.get_page(request.POST.get("page", page.number))
            return redirect(f"{batch.get_absolute_url()}?page={turned_to.number}")
    context = {
        "league": member.league,
        "job": batch,
        "form": form,
        "page": page,
        "games": [_card(game, form) for game in page],
        "known_players": member.league.players.values_list("name", flat=True),
    }
    context |= _summary(request, plan) if plan else {"error": outcome}
    context |= sheet_context(request, survey)
    return render(request, "exchange/review.html", context)


def _summary(request: HttpRequest, plan: Plan) -> dict[str, Any]:
    days = [game.played_on for game in plan.games if game.played_on]
    warnings = Paginator([w for w in plan.reading.warnings if w.code != "doubt"], WARNINGS_A_PAGE)
    scorings = Counter(
        (game.read.scored_with, game.read.scored_with.name in game.read.scorings)
        for game in plan.games
        if game.read.scored_with and not game.read.transcript
    )
    return {
        "plan": plan,
        "offers": [game for game in plan.new_games if game.corrects],
        "fates": dict(Counter(game.fate for game in plan.games)),
        "exported": sum(bool(game.read.transcript) for game in plan.games),
        "first_day": min(days, default=None),
        "last_day": max(days, default=None),
        "scorings": [(scoring_label(one), exact, n) for (one, exact), n in scorings.most_common()],
        "warnings": warnings.get_page(request.GET.get("warnings")),
    }


def _card(game: PlannedGame, form: ReviewForm) -> dict[str, Any]:
    recomputed = game.read.recomputed_totals or game.read.totals
    fields = form.fields_of(game)
    return {
        "game": game,
        "played_as": _played_as(game),
        "seats": list(zip(game.names, game.totals, game.read.totals, recomputed, strict=True)),
        "fields": fields,
        "open": any(field.errors for field in fields),
    }


def _played_as(game: PlannedGame) -> str:
    if transcript := game.read.transcript:
        return game_name(transcript.sheet.rules)
    return _(SCORING_LABELS[game.read.scoring]) if game.read.scoring else ""
