"""The house rules as form fields."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.house_rules import (
    EACH_PLAYER,
    LONGEST_EXTRA_NAME,
    LONGEST_STREAK,
    seating_of,
)
from scorekeeper.rules.presets import PRESET_EXTRAS, Preset
from scorekeeper.rules.table_rules import MOST_CARDS, MOST_HANDS
from scorekeeper.rules.trumps import COLOURS
from scorekeeper.rules.values import MOST_POINTS

from .rule_fields import OWN, number, radios, switch, text

_BIDDINGS = {
    "in-turn": _("Dealer last"),
    "dealer-first": _("Dealer first"),
    "together": _("All at once"),
}
_TIE_BREAKS = {
    "shared": _("Share the place"),
    "most-made": _("Most bids made"),
    "extra-hand": _("Another hand"),
}
_TEAMS = {
    "none": _("No teams"),
    "opposite": _("Partners sit opposite"),
    "alternate": _("Two teams, every other seat"),
    OWN: _("Other teams"),
}
_SUITS = {"french": _("French"), "german": _("German"), "swiss": _("Swiss"), OWN: _("Colours")}
_FOLLOW_IF_BLANK = ("bottom", "step", "hook_from", "bidding", "tie_break")
_ENDS = ("top", "bottom")
_EXTRA = re.compile(r"(.+?)[\s:,;]+([+-]?\d{1,9})[\s,;]+(\d{1,9})")


def _points(label: Any, help_text: Any = "") -> forms.IntegerField:
    return number(label, -MOST_POINTS, MOST_POINTS, help_text)


class HouseRulesForm(forms.Form):
    bottom = number(_("Cards in the smallest hand"), 1, MOST_CARDS)
    step = number(_("Step from hand to hand"), 1, MOST_CARDS)
    top_repeats = number(_("Times to play the largest"), 1, MOST_HANDS)
    top_each = switch(_("Largest: once for each player"))
    bottom_repeats = number(_("Times to play the smallest"), 1, MOST_HANDS)
    bottom_each = switch(_("Smallest: once for each player"))

    bidding = radios(_("Order of bidding"), _BIDDINGS, required=False)
    hook_from = number(_("Fewest cards for the hook"), 1, MOST_CARDS)
    zero_limit = number(_("Most zero bids in a row"), 0, MOST_HANDS)

    streak_length = number(_("Hands in a row for a streak"), 1, LONGEST_STREAK)
    streak_made = _points(_("Points if all were made"))
    streak_missed = _points(_("Points if all were missed"))

    teams = radios(_("Teams"), _TEAMS, required=False)
    team_list = text(
        _("Players' numbers, team by team"),
        60,
        _("For example: 1 2, 3 4 5. These teams fit only that many players."),
    )

    extras = forms.CharField(
        label=_("Extras to count in each hand"),
        help_text=_("One to a line: its name, its points, and the most one can have. Joker, -5, 2"),
        max_length=400,
        required=False,
        widget=forms.Textarea({"rows": 3, "spellcheck": "false"}),
    )
    no_bids = switch(_("No bids: only extras score"))
    saboteur_points = _points(_("A saboteur's points"))
    saboteur_less = text(_("Less the others' count of"), LONGEST_EXTRA_NAME)

    target = _points(_("Target score"), _("The game ends when someone reaches it."))
    endless = switch(_("The ladder starts over"))
    board = switch(_("A board decides who wins"))
    tie_break = radios(_("A tie"), _TIE_BREAKS, required=False)

    suits = radios(_("Kind of cards"), _SUITS, required=False)
    colours = forms.MultipleChoiceField(
        label=_("The pack's colours"),
        choices={colour: _(name) for colour, name in COLOURS.items()},
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    @property
    def seats_in_teams(self) -> int:
        """How many players the typed teams hold, or 0 if the teams fit any table."""
        typed = self["team_list"].data if self["teams"].data == OWN else ""
        return sum(map(len, _team_words(typed or "")))

    def house_changes(self, preset: Preset) -> dict[str, Any]:
        data = self.cleaned_data
        rules = {name: data[name] for name in _FOLLOW_IF_BLANK if data[name]}
        rules |= {name: data[name] for name in ("zero_limit", "target", "endless", "board")}
        for end in _ENDS:
            if times := EACH_PLAYER if data[f"{end}_each"] else data[f"{end}_repeats"]:
                rules[f"{end}_repeats"] = times
            elif not preset.varies(f"{end}_repeats"):
                rules[f"{end}_repeats"] = 1
        if data["suits"] == OWN and not data["colours"]:
            raise InvalidError(gettext("Choose the pack's colours."), field="suits")
        if data["suits"]:
            rules["suits"] = data["colours"] if data["suits"] == OWN else data["suits"]
        return rules | {
            "streak": _read_streak(data),
            "teams": _read_teams(data["teams"], data["team_list"]),
            "extras": _read_extras(data["extras"]),
            "bids": not data["no_bids"],
            "saboteur": _read_saboteur(data),
        }


def house_values(rules: dict[str, Any]) -> dict[str, Any]:
    """Return what each field shows for these rules."""
    streak, saboteur, suits = rules["streak"] or {}, rules["saboteur"] or {}, rules["suits"]
    extras, teams = rules["extras"] or [], rules["teams"]
    shown = {n: rules[n] for n in (*_FOLLOW_IF_BLANK, "zero_limit", "target", "endless", "board")}
    for end in _ENDS:
        times = rules[f"{end}_repeats"]
        shown[f"{end}_each"] = times == EACH_PLAYER
        shown[f"{end}_repeats"] = None if times == EACH_PLAYER else times
    seating = _seating(teams)
    return shown | {
        **{f"streak_{part}": streak.get(part) for part in ("length", "made", "missed")},
        "saboteur_points": saboteur.get("points"),
        "saboteur_less": _shown_name(saboteur["less"]) if saboteur else None,
        "teams": seating,
        "team_list": ", ".join(" ".join(str(seat + 1) for seat in team) for team in teams)
        if seating == OWN
        else "",
        "extras": "\n".join(
            f"{_shown_name(extra['name'])}, {extra['points']}, {extra['most']}" for extra in extras
        ),
        "no_bids": not rules["bids"],
        "suits": suits if isinstance(suits, str) else OWN,
        "colours": [] if isinstance(suits, str) else list(suits),
    }


def _seating(teams: str | list[list[int]] | None) -> str:
    if isinstance(teams, str):
        return teams
    return (seating_of(teams) or OWN) if teams else "none"


def _read_teams(seating: str, typed: str) -> str | list[list[int]] | None:
    if seating != OWN:
        return None if seating in {"", "none"} else seating
    teams = _team_words(typed)
    if not all(team and all(word.isdecimal() for word in team) for team in teams):
        problem = gettext("Give the teams by the players' numbers, such as: 1 2, 3 4.")
        raise InvalidError(problem, field="teams")
    return [[int(word) - 1 for word in team] for team in teams]


def _team_words(typed: str) -> list[list[str]]:
    return [re.findall(r"[^\s+&]+", team) for team in re.split(r"[,;/]", typed)]


def _read_streak(data: dict[str, Any]) -> dict[str, int] | None:
    streak = {part: data[f"streak_{part}"] or 0 for part in ("length", "made", "missed")}
    if not any(streak.values()):
        return None
    if not streak["length"] or not (streak["made"] or streak["missed"]):
        problem = gettext("For a streak, give both the hands in a row and the points.")
        raise InvalidError(problem, field="streak")
    return streak


def _read_extras(typed: str) -> list[dict[str, Any]]:
    extras = []
    for line in filter(None, map(str.strip, typed.replace("−", "-").splitlines())):
        if not (found := _EXTRA.fullmatch(line)):
            problem = gettext(
                "“%(line)s” needs a name, its points and the most one can have: Joker, -5, 2."
            )
            raise InvalidError(problem % {"line": line}, field="extras")
        name = _stored_name(found[1])
        extras.append({"name": name, "points": int(found[2]), "most": int(found[3])})
    return extras


def _read_saboteur(data: dict[str, Any]) -> dict[str, Any] | None:
    if data["saboteur_points"] is None:
        return None
    return {"points": data["saboteur_points"], "less": _stored_name(data["saboteur_less"])}


def _shown_name(name: str) -> str:
    return gettext(name) if name in PRESET_EXTRAS else name


def _stored_name(typed: str) -> str:
    """A preset's extras are stored in English, so that each reader gets their own language."""
    return next((name for name in PRESET_EXTRAS if gettext(name) == typed), typed)
