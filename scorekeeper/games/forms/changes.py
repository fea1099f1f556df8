"""Forms for what happens at a real table. Each turns into the entries of one gesture."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, ClassVar
from uuid import NAMESPACE_OID, UUID, uuid4, uuid5

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.games.forms import Words
from scorekeeper.rules import entries
from scorekeeper.rules.entry_json import LONGEST_NOTE, read_entry
from scorekeeper.rules.hand import Hand
from scorekeeper.rules.limits import MOST_CARDS
from scorekeeper.rules.names import LONGEST_NAME, name_key
from scorekeeper.rules.phrases import cards_phrase, figure
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.values import MOST_POINTS

NOBODY = -1
_NOT_VALUES = {"csrfmiddlewaretoken", "force", "shrink"}


def gesture_of(data: QueryDict) -> UUID:
    """Return the id of a form's first entry: the same whenever it is sent with the same values."""
    given = sorted(pair for pair in data.lists() if pair[0] not in _NOT_VALUES)
    return uuid5(NAMESPACE_OID, ascii(given))


class ChangeForm(forms.Form):
    title: Words
    button: ClassVar[Words]
    about: Words = ""
    after_the_game: ClassVar[bool] = False
    page: ClassVar[str] = "games/change.html"

    warning = ""
    # Set where there is nothing to choose: it says what to do, in place of the form.
    instead = ""

    nonce = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)

    data: QueryDict

    def __init__(
        self, sheet: Sheet, hand: Hand, data: Any = None, known: Iterable[str] = ()
    ) -> None:
        super().__init__(data)
        self.sheet, self.at, self.known = sheet, hand, known
        self.fit_to_table()

    @classmethod
    def is_open(cls, sheet: Sheet) -> bool:
        return sheet.status == "playing" or cls.after_the_game

    def fit_to_table(self) -> None:
        """Fill in the choices and the first values."""

    def wanted(self) -> list[dict[str, Any]]:
        """Return the entries as JSON, without ids."""
        raise NotImplementedError

    def entries(self, *, force: bool, smaller_hands: dict[int, int]) -> list[entries.Entry]:
        deals = [
            {"kind": "deal", "hand": hand, "cards": cards, "correct": True}
            for hand, cards in smaller_hands.items()
        ]
        first = gesture_of(self.data)
        return [
            read_entry({**entry, "force": force, "id": str(uuid5(first, str(n)) if n else first)})
            for n, entry in enumerate((*deals, *self.wanted()))
        ]

    def offer_seats(self, name: str, seats: Iterable[int]) -> None:
        self._offer(name, self._named(seats))

    def offer_hands(self, hands: Iterable[Hand], first_choice: int) -> None:
        label = gettext("Hand %(hand)d: %(cards)s")
        self._offer(
            "hand",
            [(h.number, label % {"hand": h.number, "cards": cards_phrase(h.cards)}) for h in hands],
        )
        self.initial["hand"] = first_choice

    def offer_hands_to_come(self) -> None:
        hands = [hand for hand in self.sheet.hands[self.at.number - 1 :] if not hand.has_results]
        undealt = (hand.number for hand in hands if not hand.started)
        self.offer_hands(hands, next(undealt, self.at.number))
        if not hands:
            self.instead = gettext(
                "Hand %(hand)d is being counted, and no hand follows it yet. Go back and score it. "
                "To change who plays in it, undo its results first."
            ) % {"hand": self.at.number}

    def present(self) -> list[int]:
        return [
            seat for seat in self.sheet.circle if self.sheet.seats[seat].is_there(self.at.number)
        ]

    def _named(self, seats: Iterable[int]) -> list[tuple[int, str]]:
        return [(seat, self.sheet.names[seat]) for seat in seats]

    def _offer(self, name: str, choices: list[tuple[int, str]]) -> None:
        field: Any = self.fields[name]
        field.choices = choices


def _pick(label: Words, widget: Any = forms.Select) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, coerce=int, widget=widget)


class AdjustForm(ChangeForm):
    title = _("Penalty or bonus")
    button = _("Put it on the sheet")
    after_the_game = True

    seat = _pick(_("Who gets it?"), forms.RadioSelect)
    sign = forms.TypedChoiceField(
        label=_("Which way?"),
        coerce=int,
        choices=[(-1, _("− Take off")), (1, _("+ Add"))],
        initial=-1,
        widget=forms.RadioSelect,
    )
    points = forms.IntegerField(
        label=_("Points"),
        min_value=1,
        max_value=MOST_POINTS,
        initial=10,
        widget=forms.NumberInput({"inputmode": "numeric"}),
    )
    hand = _pick(_("In"))
    note = forms.CharField(label=_("What for? (optional)"), max_length=LONGEST_NOTE, required=False)

    def fit_to_table(self) -> None:
        self.offer_seats("seat", self.sheet.circle)
        self.offer_hands(self.sheet.hands[: self.sheet.reached], self.at.number)

    def wanted(self) -> list[dict[str, Any]]:
        data = self.cleaned_data
        given = {name: data[name] for name in ("hand", "seat", "note")}
        return [{"kind": "adjust", "value": data["sign"] * data["points"], **given}]


class JoinForm(ChangeForm):
    title = _("Someone joins")
    button = _("Deal them in")
    page = "games/change_join.html"

    name = forms.CharField(
        label=_("Name"),
        max_length=LONGEST_NAME,
        widget=forms.TextInput({"list": "known-names", "autocomplete": "off"}),
    )
    after = _pick(_("Sits after"), forms.RadioSelect)
    hand = _pick(_("Plays from"))
    points = forms.IntegerField(label=_("Points to start with"), initial=0, required=False)

    def fit_to_table(self) -> None:
        self.offer_seats("after", self.present())
        self.initial["after"] = self.present()[-1]
        self.offer_hands_to_come()
        totals = {"low": min(self.sheet.totals), "high": max(self.sheet.totals)}
        self.fields["points"].help_text = _("The others have from %(low)d to %(high)d.") % totals
        if self._leavers:
            self.about = _(
                "Someone who left comes back to their old seat, and to their old score "
                "unless you give other points."
            )

    @cached_property
    def names(self) -> list[str]:
        """Who might join: those who left, then the league's other players."""
        seated = {name_key(name) for name in self.sheet.names}
        others = (name for name in self.known if name_key(name) not in seated)
        return [*(self.sheet.names[seat] for seat in self._leavers), *others]

    @property
    def _leavers(self) -> list[int]:
        return [number for number, seat in enumerate(self.sheet.seats) if seat.leaves]

    def wanted(self) -> list[dict[str, Any]]:
        given = {name: self.cleaned_data[name] for name in ("name", "after", "hand", "points")}
        for seat in self._leavers:
            if name_key(self.sheet.names[seat]) == name_key(given["name"]):
                back = {"kind": "return", "hand": given["hand"], "seat": seat}
                return [*self._new_score(seat, given["points"]), back]
        return [{"kind": "join", **given}]

    def _new_score(self, seat: int, points: int | None) -> list[dict[str, Any]]:
        if not points:
            return []
        note = gettext("Comes back with %(points)s") % {"points": figure(points)}
        gap = points - self.sheet.totals[seat]
        return [
            {"kind": "adjust", "hand": self.at.number, "seat": seat, "value": gap, "note": note}
        ]


class LeaveForm(ChangeForm):
    title = _("Someone leaves")
    button = _("Deal them out")
    about = _("Their scores stay on the sheet, and the deal skips them.")

    seat = _pick(_("Who is leaving?"), forms.RadioSelect)
    hand = _pick(_("Plays no more from"))

    def fit_to_table(self) -> None:
        self.offer_seats("seat", self.present())
        self.offer_hands_to_come()

    def wanted(self) -> list[dict[str, Any]]:
        data = self.cleaned_data
        return [{"kind": "leave", "hand": data["hand"], "seat": data["seat"], "correct": True}]


class DealForm(ChangeForm):
    title = _("Change the deal")
    button = _("Save the deal")
    about = _("The deal passes on from whoever deals this hand.")
    after_the_game = True
    page = "games/change_deal.html"

    dealer = _pick(_("Who deals?"), forms.RadioSelect)
    cards = forms.IntegerField(
        label=_("Cards each"),
        min_value=1,
        max_value=MOST_CARDS,
        widget=forms.NumberInput({"inputmode": "numeric"}),
    )
    out = forms.TypedMultipleChoiceField(
        label=_("Sitting this hand out"),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def fit_to_table(self) -> None:
        self.offer_seats("dealer", self.present())
        self.offer_seats("out", self.present())
        self.initial.update(dealer=self.at.dealer, cards=self.at.cards, out=self.at.out)

    def wanted(self) -> list[dict[str, Any]]:
        changed: dict[str, Any] = {
            k: self.cleaned_data[k] for k in ("dealer", "cards", "out") if k in self.changed_data
        }
        return (
            [{"kind": "deal", "hand": self.at.number, "correct": True, **changed}]
            if changed
            else []
        )


class EndForm(ChangeForm):
    title = _("End the game early")
    button = _("End the game")
    about = _("The totals stand as they are now. You can undo this.")

    @classmethod
    def is_open(cls, sheet: Sheet) -> bool:
        return super().is_open(sheet) or sheet.rules.board

    def fit_to_table(self) -> None:
        rules = self.sheet.rules
        if rules.endless or rules.board:
            self.title = self.button
        if rules.board:
            self.fields["winner"] = _pick(_("Who won on the board?"), forms.RadioSelect)
            self._offer(
                "winner", [*self._named(self.sheet.circle), (NOBODY, gettext("Nobody yet"))]
            )
        if self.at.started and not self.at.complete:
            warning = _(
                "Hand %(hand)d isn't scored yet and won't count. To count it, go back and score it."
            )
            if self.at.adjusted:
                warning = _(
                    "Hand %(hand)d isn't scored yet, so only its penalties and bonuses will count. "
                    "To count the rest, go back and score it."
                )
            self.warning = warning % {"hand": self.at.number}

    def wanted(self) -> list[dict[str, Any]]:
        winner = self.cleaned_data.get("winner", NOBODY)
        return [{"kind": "end"} | ({} if winner == NOBODY else {"winner": winner, "correct": True})]
