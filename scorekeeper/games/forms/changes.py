"""Forms for what happens at a real table. Each turns into the entries of one gesture."""

from collections.abc import Iterable
from typing import Any, ClassVar
from uuid import UUID, uuid4, uuid5

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.games.forms import Words
from scorekeeper.rules import entries
from scorekeeper.rules.entry_json import LONGEST_NOTE, read_entry
from scorekeeper.rules.hand import Hand
from scorekeeper.rules.names import LONGEST_NAME, name_key
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.table_rules import MOST_CARDS
from scorekeeper.rules.values import MOST_POINTS
from scorekeeper.rules.wording import cards_phrase

NOBODY = -1


class ChangeForm(forms.Form):
    title: Words
    button: ClassVar[Words]
    about: ClassVar[Words] = ""
    after_the_game: ClassVar[bool] = False
    page: ClassVar[str] = "games/change.html"

    warning = ""

    nonce = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)

    def __init__(self, sheet: Sheet, hand: Hand, data: Any = None) -> None:
        super().__init__(data)
        self.sheet, self.at = sheet, hand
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
        # Sending the same form twice gives the same ids, so it counts once.
        nonce: UUID = self.cleaned_data["nonce"]
        return [
            read_entry({**entry, "force": force, "id": str(uuid5(nonce, ascii(entry)))})
            for entry in (*deals, *self.wanted())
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
    about = _("Someone who left comes back to their old seat and score.")

    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME)
    after = _pick(_("Sits after"), forms.RadioSelect)
    hand = _pick(_("Plays from"))
    points = forms.IntegerField(label=_("Points to start with"), initial=0, required=False)

    def fit_to_table(self) -> None:
        self.offer_seats("after", self.present())
        self.initial["after"] = self.present()[-1]
        self.offer_hands_to_come()
        totals = {"low": min(self.sheet.totals), "high": max(self.sheet.totals)}
        self.fields["points"].help_text = _("The others have from %(low)d to %(high)d.") % totals

    def wanted(self) -> list[dict[str, Any]]:
        given = {name: self.cleaned_data[name] for name in ("name", "after", "hand", "points")}
        for number, seat in enumerate(self.sheet.seats):
            if seat.leaves and name_key(seat.name) == name_key(given["name"]):
                return [{"kind": "return", "hand": given["hand"], "seat": number}]
        return [{"kind": "join", **given}]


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
    about = _("The totals stand as they are after the last complete hand. You can undo this.")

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
            self.warning = warning % {"hand": self.at.number}

    def wanted(self) -> list[dict[str, Any]]:
        winner = self.cleaned_data.get("winner", NOBODY)
        return [{"kind": "end"} | ({} if winner == NOBODY else {"winner": winner, "correct": True})]
