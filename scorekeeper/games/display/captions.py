"""The words around a sheet, the same on pages, in print and in pictures."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scorekeeper.rules import house_sentences
from scorekeeper.rules.explain import latecomers_sentence
from scorekeeper.rules.hand import Hand
from scorekeeper.rules.phrases import listed
from scorekeeper.rules.sheet import Sheet


def hand_title(sheet: Sheet, hand: Hand) -> str:
    """Say which hand this is, and of how many if the game has a last one."""
    title = _("Hand %(number)s") if sheet.rules.endless else _("Hand %(number)s of %(hands)s")
    return title % {"number": hand.number, "hands": len(sheet.hands)}


def legend(sheet: Sheet) -> list[str]:
    """Say how to read the cells."""
    rules = sheet.rules
    sentences = [
        _("A ring is a bid made; 3/2 is bid 3, took 2.")
        if rules.bids
        else _("Each cell has the hand’s points, then the total."),
        house_sentences.legend(rules, sheet.names),
    ]
    if any(hand.flags for hand in sheet.hands):
        sentences.append(_("! marks a hand that was recorded anyway."))
    return list(filter(None, sentences))


def totals_notes(sheet: Sheet) -> list[str]:
    """Account for totals that the hands alone don't give."""
    notes = [latecomers_sentence(sheet)]
    if sheet.paper_totals is not None:
        notes.append(_("The totals were entered from paper."))
    return list(filter(None, notes))


def ending_notes(sheet: Sheet) -> list[str]:
    """Account for hands that were never scored."""
    notes = [_("The game was ended early.")] if sheet.status == "ended" else []
    if sheet.stopped and sheet.paper_totals is None and (hand := sheet.open_hand) and hand.started:
        notes.append(_("Hand %(number)s was not played out.") % {"number": hand.number})
    return notes


def who_is_ahead(sheet: Sheet) -> str:
    """Sum up a game in play. On a board the points don't say."""
    if not sheet.has_scores or sheet.rules.board:
        return ""
    leaders = sheet.leaders
    if len(leaders) == len(sheet.circle):
        return _("All level")
    said = ngettext("%(names)s is ahead", "%(names)s are ahead", len(leaders))
    return said % {"names": listed([sheet.names[seat] for seat in leaders])}
