"""All that the set-up needs with no signal. `static/phone/set-up.js` reads it."""

import json
from contextlib import suppress
from functools import lru_cache
from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.models import User
from scorekeeper.games.lifecycle import next_table
from scorekeeper.games.models import ResultsMode
from scorekeeper.games.players import known_players
from scorekeeper.leagues.access import private_league
from scorekeeper.leagues.models import League, Role
from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.explain import rule_sentences
from scorekeeper.rules.limits import FEWEST_PLAYERS, MOST_PLAYERS
from scorekeeper.rules.plan import rules_plan
from scorekeeper.rules.presets import DEFAULT_PRESET, PRESETS
from scorekeeper.rules.rescoring import rules_for_next_game
from scorekeeper.rules.table_rules import read_rules

MOST_LEAGUES = 20


def kit_for(user: User | None) -> dict[str, Any]:
    """Return the rules to choose from, and the leagues with their players, casual games first."""
    named: list[tuple[str, dict[str, Any]]] = []
    leagues = []
    if user:
        scoring = League.objects.filter(memberships__user=user, memberships__role__gte=Role.SCORER)
        shared = scoring.filter(private_to=None).order_by("name")[:MOST_LEAGUES]
        leagues = [_league(league) for league in (private_league(user), *shared)]
        named += [(one.name, one.rules) for one in user.saved_rules.all()]
        named += [(one["name"] or _("Your last rules"), one["rules"]) for one in leagues]
        named += [
            (_("Last game in %(league)s") % {"league": one["name"]}, one["last_rules"])
            for one in leagues
            if one["last_rules"] not in (None, one["rules"])
        ]
    presets = [(_(preset.name), {"preset": slug}) for slug, preset in PRESETS.items()]
    own = [choice for choice in named if choice[1] not in [rules for _name, rules in presets]]
    choices = [
        {"name": name, "changes": rules, **_for_each_table(json.dumps(rules), get_language())}
        for name, rules in (*own, *presets)
    ]
    return {"choices": choices, "leagues": leagues}


def _league(league: League) -> dict[str, Any]:
    last, rules, table = league.games.order_by("-created_at").first(), league.house_rules, None
    last_rules = rules_for_next_game(last.sheet).changes(last.sheet.starters) if last else None
    if league.is_private and last:
        rules, table = last_rules, dict(zip(("names", "dealer"), next_table(last), strict=True))
    return {
        "id": league.pk,
        "name": "" if league.is_private else league.name,
        "players": [{"id": player.pk, "name": player.name} for player in known_players(league)],
        "rules": {"preset": DEFAULT_PRESET} | rules,
        "last_rules": last_rules,
        "table": table,
        "mode": last.results_mode if last else ResultsMode.COUNTS,
    }


@lru_cache(maxsize=256)
def _for_each_table(changes: str, _language: str) -> dict[str, Any]:
    """Spell rules out for each number of players: once whole, and then only what differs."""
    counts = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    plans = {players: _plan(json.loads(changes), players) for players in counts}
    usual = next((plan for plan in plans.values() if "problem" not in plan), {})
    return {"usual": usual, "tables": {n: _differing(plan, usual) for n, plan in plans.items()}}


def _differing(plan: dict[str, Any], usual: dict[str, Any]) -> dict[str, Any]:
    differing = {name: value for name, value in plan.items() if value != usual.get(name)}
    if "stored" in differing:
        differing["stored"] = _differing(plan["stored"], usual["stored"])
    return differing


def _plan(changes: dict[str, Any], players: int) -> dict[str, Any]:
    """The phone fills the names in. `steady` sentences hold whatever the largest hand is."""
    names = [f"{{{seat}}}" for seat in range(players)]
    try:
        rules = read_rules(changes, players)
    except InvalidError as error:
        if "top" not in changes or (plan := _plan(_without_top(changes), players)).get("problem"):
            return {"problem": error.detail}
        # The table may still choose a smaller hand.
        return plan
    plan = rules_plan(rules, names)
    steady = set(plan["sentences"])
    for top in {1, max(rules.top - 1, 1), rules.top + 1}:
        with suppress(InvalidError):
            other = read_rules(changes | {"top": top}, players)
            steady &= set(rule_sentences(other, players, names, choosing=True))
    return plan | {"steady": [n for n, one in enumerate(plan["sentences"]) if one in steady]}


def _without_top(changes: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in changes.items() if name != "top"}
