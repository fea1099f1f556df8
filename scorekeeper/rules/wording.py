"""Entries in words, for the history, the Undo button and refusals."""

from collections.abc import Sequence

from . import entries
from .hand import MISSED, Result
from .i18n import gettext as _
from .i18n import gettext_noop, ngettext
from .phrases import cards_phrase as cards_phrase
from .phrases import figure as figure
from .phrases import listed as listed
from .phrases import signed as signed
from .setting import Group
from .settings import SETTINGS
from .trumps import Suits, trump_name

# As they stand in "New rules for …".
_GROUPS = {
    Group.HANDS: gettext_noop("the hands"),
    Group.TRUMPS: gettext_noop("the trumps"),
    Group.BIDDING: gettext_noop("the bidding"),
    Group.SCORING: gettext_noop("the scoring"),
    Group.ENDING: gettext_noop("the ending"),
}


def cell_sentence(what: str, name: str, value: Result) -> str:
    if value == MISSED:
        return _("%(name)s missed") % {"name": name}
    sentence = _("%(name)s bid %(count)d") if what == "bid" else _("%(name)s took %(count)d")
    return sentence % {"name": name, "count": value}


def trick_sentence(name: str, number: int) -> str:
    return _("%(name)s won trick %(trick)d") % {"name": name, "trick": number}


def extra_sentence(name: str, extra: str, count: int) -> str:
    return f"{name}: {count} × {_(extra)}"


def saboteur_sentence(names: Sequence[str], seat: int | None) -> str:
    if seat is None:
        return _("Nobody is the saboteur")
    return _("%(name)s is the saboteur") % {"name": seat_name(names, seat)}


def entry_sentence(entry: entries.Entry, names: Sequence[str], suits: Suits = "french") -> str:
    """Say what an entry does, leaving out the hand that it belongs to."""
    match entry:
        case entries.Play():
            cells = [("bid", seat, bid) for seat, bid in entry.new_bids.items()]
            results = [("tricks", seat, result) for seat, result in entry.new_tricks.items()]
            sentence = ", ".join(
                cell_sentence(what, seat_name(names, seat), value)
                for what, seat, value in (*cells, *results)
            )
        case entries.Trick():
            sentence = trick_sentence(seat_name(names, entry.seat), entry.number)
        case entries.Trump():
            sentence = _("Trumps: %(trump)s") % {"trump": trump_name(entry.value, suits)}
        case entries.CountExtra():
            sentence = extra_sentence(seat_name(names, entry.seat), entry.name, entry.value)
        case entries.Sabotage():
            sentence = saboteur_sentence(names, entry.seat)
        case entries.Double():
            said = _("%(name)s doubles") if entry.value else _("%(name)s doesn’t double")
            sentence = said % {"name": seat_name(names, entry.seat)}
        case entries.Adjust():
            sentence = f"{seat_name(names, entry.seat)} {signed(entry.value)}"
            sentence += f" ({entry.note})" if entry.note else ""
        case _:
            sentence = _table_sentence(entry, names)
    return sentence


def _table_sentence(entry: entries.Entry, names: Sequence[str]) -> str:
    match entry:
        case entries.Deal():
            sentence = _deal_sentence(entry, names)
        case entries.Join():
            facts = {"name": entry.name, "points": figure(entry.points)}
            sentence = _("%(name)s joins with %(points)s") % facts
        case entries.Leave():
            sentence = _("%(name)s leaves") % {"name": seat_name(names, entry.seat)}
        case entries.Return():
            sentence = _("%(name)s is back") % {"name": seat_name(names, entry.seat)}
        case entries.PaperResult():
            totals = (
                f"{seat_name(names, seat)} {figure(total)}"
                for seat, total in enumerate(entry.totals)
            )
            sentence = _("Totals from paper: %(totals)s") % {"totals": ", ".join(totals)}
        case entries.ChangeRules():
            sentence = _rules_sentence(entry)
        case entries.End(winner=int(winner)):
            sentence = _("%(name)s wins") % {"name": seat_name(names, winner)}
        case entries.End():
            sentence = _("The table ends the game")
        case _:
            sentence = _("Undo")
    return sentence


def undo_label(
    gesture: Sequence[entries.Entry], names: Sequence[str], suits: Suits = "french"
) -> str:
    """Name what the Undo button takes back, in a few words."""
    entry = gesture[-1]
    match entry:
        case entries.Play() if entry.correct:
            label = _("Undo the correction to hand %(hand)d") % {"hand": entry.hand}
        case entries.Bid() | entries.Tricks() if len(gesture) == 1 and entry.value != MISSED:
            facts = {"name": seat_name(names, entry.seat), "value": entry.value}
            label = _("Undo %(name)s’s %(value)s") % facts
        case entries.Play():
            label = _("Undo scoring hand %(hand)d") % {"hand": entry.hand}
        case entries.ChangeRules():
            label = _("Undo the change of rules")
        case entries.Trick():
            label = _("Undo %(name)s’s trick") % {"name": seat_name(names, entry.seat)}
        case entries.CountExtra() if len(gesture) > 1:
            label = _("Undo scoring hand %(hand)d") % {"hand": entry.hand}
        case _:
            label = _("Undo: %(entry)s") % {"entry": entry_sentence(entry, names, suits)}
    return label


def _rules_sentence(entry: entries.ChangeRules) -> str:
    changed = {SETTINGS[name].group for name in entry.spelled or () if name in SETTINGS}
    groups = [_(name) for group, name in _GROUPS.items() if group in changed]
    if not groups:
        return _("The rules change")
    return _("New rules for %(groups)s") % {"groups": listed(groups)}


def _deal_sentence(deal: entries.Deal, names: Sequence[str]) -> str:
    parts = []
    if deal.dealer is not None:
        parts.append(_("%(name)s deals") % {"name": seat_name(names, deal.dealer)})
    if deal.cards is not None:
        parts.append(cards_phrase(deal.cards))
    if deal.out:
        who = {"names": listed([seat_name(names, seat) for seat in deal.out])}
        parts.append(ngettext("%(names)s sits out", "%(names)s sit out", len(deal.out)) % who)
    elif deal.out is not None:
        parts.append(_("nobody sits out"))
    return ", ".join(parts)


def seat_name(names: Sequence[str], seat: int) -> str:
    """The history still speaks of seats whose joining was undone."""
    return names[seat] if 0 <= seat < len(names) else _("A latecomer")
