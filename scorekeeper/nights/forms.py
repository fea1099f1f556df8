"""Opening a night, saying who is here, and seating by hand."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.games.players import known_players
from scorekeeper.leagues.forms import EditForm, date_field
from scorekeeper.leagues.models import LONGEST_TITLE, League, Membership, Ranking
from scorekeeper.rules import limits
from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.explain import game_name, ladder_headline
from scorekeeper.rules.names import name_key
from scorekeeper.rules.presets import DEFAULT_PRESET, PRESETS
from scorekeeper.rules.table_rules import read_rules_for_any_table

from .attendance import Side, names_of, sides_by_ids, sides_here
from .leaderboard import leaderboard
from .models import MOST_ROUNDS, Night, Seating
from .pasting import read_list
from .round_rules import is_in_pairs

_ID = re.compile(r"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}")
_USUAL_ROUNDS = 3


class _SidesField(forms.MultipleChoiceField):
    """Takes any players' ids, as those on a stale page may since have been merged or paired."""

    def valid_value(self, value: str) -> bool:
        return True


class PlayersForm(forms.Form):
    here = _SidesField(label=_("Who is here?"), required=False, widget=forms.CheckboxSelectMultiple)
    names = forms.CharField(
        label=_("Anyone else"),
        required=False,
        max_length=20_000,
        widget=forms.Textarea({"rows": 2, "autocapitalize": "words"}),
        help_text=_("Type or paste names, one a line. In a team game, a pair a line: Ann & Bob."),
    )

    league: League

    def offer(self, ticked: Sequence[Side], *, in_pairs: bool) -> None:
        taken = set(chain(*ticked))
        others = (
            [] if in_pairs else [(one,) for one in known_players(self.league) if one not in taken]
        )
        field: Any = self.fields["here"]
        field.choices = [
            (_key(side), " & ".join(map(str, side)))
            for some in (sorted(ticked, key=lambda side: side[0].key), others)
            for side in some
        ]
        self.initial["here"] = [_key(side) for side in ticked]
        if not field.choices:
            self.fields["names"].label = field.label

    def sides_of(self, keys: Iterable[str], *, in_pairs: bool) -> list[list[str]]:
        """Return the names of these sides, and of those that were typed and aren't among them."""
        sides = names_of(sides_by_ids(self.league.pk, [_ID.findall(key) for key in keys]))
        ticked = set(map(name_key, chain(*sides)))
        typed = read_list(self.cleaned_data["names"], in_pairs=in_pairs)
        sides += [side for side in typed if not ticked.issuperset(map(name_key, side))]
        return sides if in_pairs else [[name] for name in chain(*sides)]


class HereForm(PlayersForm):
    """Knows who was here when it was shown, so that it doesn't undo another organiser's change."""

    was = _SidesField(required=False, widget=forms.MultipleHiddenInput)

    def __init__(self, night: Night, data: QueryDict | None) -> None:
        super().__init__(data)
        self.league, self.in_pairs = night.league, is_in_pairs(night.rules)
        self.present = sides_here(night)
        self.offer(self.present, in_pairs=self.in_pairs)
        self.initial["was"] = self.initial["here"]

    def sides(self) -> list[list[str]]:
        ticked, was = self.cleaned_data["here"], self.cleaned_data["was"]
        staying = [key for key in map(_key, self.present) if key in ticked or key not in was]
        came = [key for key in ticked if key not in was]
        return self.sides_of(staying + came, in_pairs=self.in_pairs)


def _ranking_field() -> forms.ChoiceField:
    usual = ("", _("Shares of opponents beaten, added up"))
    return forms.ChoiceField(label=_("Rank by"), choices=[usual, *Ranking.choices], required=False)


def _size_field() -> forms.IntegerField:
    fewest, most = limits.FEWEST_PLAYERS, limits.MOST_PLAYERS
    return forms.IntegerField(label=_("Players at a table"), min_value=fewest, max_value=most)


def _rounds_field() -> forms.IntegerField:
    return forms.IntegerField(label=_("Rounds"), min_value=1, max_value=MOST_ROUNDS)


def _name_field() -> forms.CharField:
    return forms.CharField(label=_("Name (optional)"), max_length=LONGEST_TITLE, required=False)


class OpenForm(PlayersForm):
    """Starts from the league's last night."""

    table_size = _size_field()
    rounds = _rounds_field()
    rules = forms.ChoiceField(label=_("Rules"))
    top = forms.IntegerField(
        label=_("Largest hand"),
        min_value=1,
        max_value=limits.MOST_CARDS,
        required=False,
        help_text=_("Blank: as the rules say. Hands shrink to fit the largest table."),
    )
    seating = forms.ChoiceField(label=_("Seating"), choices=Seating, widget=forms.RadioSelect)
    ranking = _ranking_field()
    name = _name_field()
    played_on = date_field(_("First day"))

    def __init__(self, member: Membership, data: QueryDict | None) -> None:
        super().__init__(data)
        self.league = league = member.league
        last = league.nights.order_by("-created_at").first()
        usual = last or Night(table_size=limits.USUAL_PLAYERS, rounds=_USUAL_ROUNDS)
        kept = ("table_size", "rounds", "seating", "ranking", "name")
        self.initial = {name: getattr(usual, name) for name in kept}
        self.initial["played_on"] = league.today()
        self.offered = _rules_on_offer(member, last)
        field: Any = self.fields["rules"]
        field.choices = [(key, label) for key, (label, _rules) in self.offered.items()]
        self.offer(_regulars(last) if last else [], in_pairs=False)

    def choices(self) -> dict[str, Any]:
        """Return what `read_choices` takes."""
        data = self.cleaned_data
        rules = {"preset": DEFAULT_PRESET} | self.offered[data["rules"]][1]
        given = {
            name: data[name] for name in ("table_size", "rounds", "seating", "ranking", "name")
        }
        top = {"top": data["top"]} if data["top"] else {}
        return given | {"rules": rules | top, "played_on": data["played_on"].isoformat()}


class NightForm(EditForm):
    name = _name_field()
    table_size = _size_field()
    rounds = _rounds_field()
    ranking = _ranking_field()


class SeatForm(forms.Form):
    """`how` is a seating or a final. `again` is a round to draw again, while it has that `seed`."""

    FINAL = "final"

    number = forms.IntegerField(min_value=1, max_value=MOST_ROUNDS, required=False)
    again = forms.IntegerField(min_value=1, max_value=MOST_ROUNDS, required=False)
    seed = forms.IntegerField(required=False)
    how = forms.ChoiceField(
        choices=[(one, one) for one in (*Seating.values, FINAL)], required=False
    )
    top = forms.IntegerField(required=False)
    watch = forms.BooleanField(required=False)


class SwapForm(forms.Form):
    one = forms.ChoiceField(label=_("Who moves?"))
    other = forms.ChoiceField(label=_("Changes places with"))

    def __init__(self, choices: Collection[tuple[str, str]], data: QueryDict | None) -> None:
        super().__init__(data)
        field: Any
        for field in self.fields.values():
            field.choices = [("", "—"), *choices]


def _key(side: Side) -> str:
    return " ".join(str(player.pk) for player in side)


def _regulars(last: Night) -> list[Side]:
    """Return last time's pairs or players, with those who left early."""
    everyone = [[str(row.player_id)] for row in leaderboard(last)]
    sides = sides_by_ids(last.league_id, last.here if is_in_pairs(last.rules) else everyone)
    return [side for side in sides if not any(player.retired for player in side)]


def _rules_on_offer(member: Membership, last: Night | None) -> dict[str, tuple[str, Any]]:
    named = {"last": (gettext("As last time"), last.rules)} if last else {}
    named["house"] = (gettext("House rules"), member.league.house_rules)
    return {
        **{key: (_summed_up(label, rules), rules) for key, (label, rules) in named.items()},
        **{str(saved.pk): (saved.name, saved.rules) for saved in member.user.saved_rules.all()},
        **{slug: (gettext(preset.name), {"preset": slug}) for slug, preset in PRESETS.items()},
    }


def _summed_up(label: str, rules: dict[str, Any]) -> str:
    try:
        read = read_rules_for_any_table(rules)[0]
    except InvalidError:
        return label
    return f"{label}: {game_name(read)}, {ladder_headline(read)}"
