"""What is worth telling of a finished game. Each of these is read straight from the sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import fmean
from typing import Literal

from scorekeeper.rules.hand import MISSED, Hand
from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.i18n import ngettext
from scorekeeper.rules.phrases import listed
from scorekeeper.rules.sheet import Sheet

from .habits import hands_played

FEWEST_HANDS = 3
SHORTEST_RUN = 3


@dataclass(frozen=True)
class Highlight:
    """`figure` is the points behind, the bids in a row, or the score. Only a league has records."""

    kind: Literal["comeback", "turning-point", "wire-to-wire", "run", "score"]
    title: str
    sentence: str
    seats: tuple[int, ...]
    hand: int | None = None
    figure: int | None = None
    is_record: bool = False


def highlights(sheet: Sheet) -> list[Highlight]:
    """Return at most one each of a comeback, how the lead was won, and the best run."""
    played = [hand for hand in sheet.hands if hand.complete]
    if sheet.status == "playing" or sheet.paper_totals is not None or len(played) < FEWEST_HANDS:
        return []
    return [*_race(sheet, played), *_best_run(sheet)]


def _race(sheet: Sheet, played: Sequence[Hand]) -> Iterator[Highlight]:
    winners = tuple(sheet.winners)
    by_points = winners and not any(rule.names_winner for rule in sheet.rules.house)
    # A hand that was opened again leaves a gap, in which nobody's lead is known.
    if not by_points or played[-1].number != len(played):
        return
    team = sheet.rules.team_of(winners[0])
    if not set(winners) <= set(team) or any(sheet.seats[seat].leaves for seat in team):
        return
    leads = {
        hand.number: _lead(sheet, hand.number, winners[0])
        for hand in played
        if sheet.seats[winners[0]].is_there(hand.number)
    }
    yield from _comeback(sheet, winners, leads)
    if leads.get(len(played), 0) > 0:
        ahead_from = max((number + 1 for number, lead in leads.items() if lead <= 0), default=1)
        if ahead_from > 1:
            yield _turning_point(sheet, winners, played[ahead_from - 1])
        elif 1 in leads:
            said = ngettext(
                "%(names)s led after every hand.", "%(names)s led after every hand.", len(winners)
            )
            sentence = said % {"names": _names(sheet, winners)}
            yield Highlight("wire-to-wire", _("From start to finish"), sentence, winners)


def _merits(sheet: Sheet, number: int) -> dict[int, int]:
    """Return how all who had joined by a hand stood after it. More is better."""
    totals = sheet.running_totals[number - 1]
    joined = (seat for seat in sheet.circle if (sheet.seats[seat].joins or 1) <= number)
    return {seat: sheet.rules.merit(totals[seat]) for seat in joined}


def _lead(sheet: Sheet, number: int, seat: int) -> int:
    merits, team = _merits(sheet, number), sheet.rules.team_of(seat)
    return merits[seat] - max((n for other, n in merits.items() if other not in team), default=0)


def _comeback(sheet: Sheet, winners: tuple[int, ...], leads: dict[int, int]) -> Iterator[Highlight]:
    if not leads:
        return
    number = min(reversed(leads), key=leads.__getitem__)
    usual = fmean(abs(points) for hand in sheet.hands for points in hand.points.values())
    # What one good hand makes up is no comeback.
    if (behind := -leads[number]) > 2 * usual:
        said = ngettext(
            "%(names)s won from %(behind)d behind after hand %(hand)d.",
            "%(names)s won from %(behind)d behind after hand %(hand)d.",
            len(winners),
        )
        sentence = said % {"names": _names(sheet, winners), "behind": behind, "hand": number}
        yield Highlight("comeback", _("A comeback"), sentence, winners, number, behind)


def _turning_point(sheet: Sheet, winners: tuple[int, ...], hand: Hand) -> Highlight:
    said = ngettext(
        "%(names)s took the lead for good in hand %(hand)d.",
        "%(names)s took the lead for good in hand %(hand)d.",
        len(winners),
    )
    sentence = said % {"names": _names(sheet, winners), "hand": hand.number}
    before = _merits(sheet, hand.number - 1)
    seat, *level = (seat for seat, merit in before.items() if merit == max(before.values()))
    contract = hand.contract(seat)
    if contract and not (level or seat in winners or sheet.rules.teams or hand.made(seat)):
        slip = _("%(name)s bid %(bid)d and took %(took)s.")
        if contract[1] == MISSED:
            slip = _("%(name)s bid %(bid)d and missed.")
        facts = {"name": sheet.names[seat], "bid": contract[0], "took": contract[1]}
        sentence += f" {slip % facts}"
    return Highlight("turning-point", _("The turning point"), sentence, winners, hand.number)


def _best_run(sheet: Sheet) -> Iterator[Highlight]:
    runs = {}
    for seat in sheet.circle:
        results = groupby(hand.made(seat) for hand in hands_played(sheet, seat))
        runs[seat] = max((len(list(run)) for made, run in results if made), default=0)
    best = max(runs.values())
    seats = tuple(seat for seat, run in runs.items() if run == best)
    # What most of the table did is no feat.
    if best < SHORTEST_RUN or 2 * len(seats) > len(runs):
        return
    said = ngettext(
        "%(names)s made %(run)d bids in a row.", "%(names)s made %(run)d bids in a row.", len(seats)
    )
    if all(best == len(hands_played(sheet, seat)) for seat in seats):
        said = ngettext(
            "%(names)s made all %(run)d bids.", "%(names)s made all %(run)d bids.", len(seats)
        )
    sentence = said % {"names": _names(sheet, seats), "run": best}
    yield Highlight("run", _("Best run"), sentence, seats, figure=best)


def _names(sheet: Sheet, seats: Sequence[int]) -> str:
    return listed([sheet.names[seat] for seat in seats])
