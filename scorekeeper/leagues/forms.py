import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _

from scorekeeper.common.limits import LimitError
from scorekeeper.common.once import mark
from scorekeeper.rules.errors import RuleError

from .lifecycle import MOST_GAMES
from .models import LONGEST_TITLE, Ranking
from .time_zones import time_zones


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@contextmanager
def refusals_on(form: forms.BaseForm) -> Iterator[None]:
    """Show a refusal from inside the block as an error of the form."""
    try:
        yield
    except LimitError:
        raise  # no change to the form would help, so it has a page of its own
    except RuleError as error:
        form.add_error(error.field if error.field in form.fields else None, error.detail)


def date_field(label: Any) -> forms.DateField:
    return forms.DateField(label=label, widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"))


class EditForm(forms.Form):
    """Knows what it showed, so that a stale page doesn't put back what was changed since."""

    def __getitem__(self, name: str) -> forms.BoundField:
        self.fields[name].show_hidden_initial = True
        return super().__getitem__(name)

    def changes(self, request: HttpRequest) -> dict[str, Any]:
        """Return the values that were changed on the page."""
        unknown = {field.name for field in self if field.html_initial_name not in self.data}
        changed = unknown.union(self.changed_data)
        # Whoever goes Back to put a value back sends what the page first showed.
        changed |= mark(request, changed, among=self.fields)
        return {name: self.cleaned_data[name] for name in changed}


class LeagueForm(EditForm):
    name = forms.CharField(label=_("Name"), max_length=LONGEST_TITLE)
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()],
        initial="UTC",
        help_text=_("It decides which day a game counts for."),
    )


class PointsField(forms.CharField):
    """Points per place, written as 3-2-1 or 3, 1, 0, -1."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        typed = re.sub("[−–—]", "-", super().clean(value))
        # A dash parts two numbers if it touches the first or stands clear of both.
        words = re.findall(r"[^\s,;/]+", re.sub(r"(?<=\d)(-|\s+-\s)", " ", typed))
        if not words or not all(re.fullmatch(r"-?\d{1,4}", word) for word in words):
            raise forms.ValidationError(
                _("Give whole numbers from first place down, such as 3-2-1.")
            )
        return [int(word) for word in words]


class RankingForm(EditForm):
    ranking = forms.ChoiceField(label=_("Rank by"), choices=Ranking, widget=forms.RadioSelect)
    place_points = PointsField(
        label=_("Points per place"),
        max_length=100,
        help_text=_("Used when ranking by points per place."),
    )
    minimum_games = forms.IntegerField(
        label=_("Games needed for a place"), min_value=0, max_value=MOST_GAMES
    )
    best_games = forms.IntegerField(
        label=_("Count only each player's best games"),
        min_value=1,
        max_value=100,
        required=False,
        help_text=_("Blank: all games count."),
    )


class SeasonForm(EditForm):
    name = forms.CharField(label=_("Name"), max_length=LONGEST_TITLE)
    starts = date_field(_("First day"))
    ends = date_field(_("Last day"))
