"""Refuses what can't have been played, and drops the hands that never were."""

from functools import lru_cache
from itertools import combinations, pairwise, product

from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.hand import MISSED
from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.ladder import LADDERS, hand_sizes
from scorekeeper.rules.presets import FEWEST_PLAYERS
from scorekeeper.rules.start import read_players
from scorekeeper.rules.table_rules import MOST_CARDS, MOST_HANDS

from .choices import CardsFrom
from .drafts import GameDraft, HandDraft, Play
from .errors import impossible
from .model import Warnings


def complete(game: GameDraft, warnings: Warnings, cards_from: CardsFrom | None = None) -> bool:
    """Leave only whole hands, each with its cards. Return whether there is a game left."""
    if game.hands:
        _drop_unplayed(game, warnings)
        # Our export of a game with no bids ends in rows of totals.
        scored = any(total.points for total in game.totals.values())
        if not game.hands and (game.side_by_side or not scored):
            return False
    elif not game.totals:
        return False
    if game.side_by_side or not game.hands:
        _drop_absent(game)
    if len(game.players) == 1:
        problem = _("Nobody else plays in this game. Check the game and the date in this row.")
        raise impossible(problem, game.place, game.players[0])
    try:
        _check_players(*game.players)
    except InvalidError as error:
        raise impossible(error.detail, game.place) from None
    if len(game.hands) > MOST_HANDS:
        problem = _("A game has at most %(most)d hands. Tell the games apart by date or name.")
        raise impossible(problem % {"most": MOST_HANDS}, game.hands[MOST_HANDS].place)
    for hand in game.hands:
        _check_plays(game, hand, warnings)
    if warnings.problems:
        return False
    if game.hands and not game.side_by_side:
        _check_spellings(game, warnings)
    for hand in _fill_cards(game, cards_from, warnings):
        _check_plays(game, hand, warnings)
    return not warnings.problems


@lru_cache(maxsize=256)
def _check_players(*names: str) -> None:
    """The same few people sit down again and again."""
    read_players(list(names))


def _has_result(game: GameDraft, play: Play) -> bool:
    if game.has_tricks:
        return play.tricks is not None
    return play.points is not None or play.total is not None


def _drop_unplayed(game: GameDraft, warnings: Warnings) -> None:
    def played(hand: HandDraft) -> bool:
        # Formulas fill the scores of a ladder that was written out and not played to its end.
        plays = hand.plays if game.has_tricks else hand.bidders
        return any(_has_result(game, play) for play in plays.values())

    while game.hands and not played(last := game.hands[-1]):
        game.hands.pop()
        if last.bidders or any(play.adjustment or play.points for play in last.plays.values()):
            problem = _("This hand has no results, so it is left out.")
            warnings.add("unfinished-hand", problem, last.place)
    for hand in game.hands:
        if not played(hand) and not hand.bidders:
            warnings.add("unfinished-hand", _("This hand is blank, so it is left out."), hand.place)
    numbers = [hand.number for hand in game.hands]
    if numbers == sorted(set(filter(None, numbers))):
        for before, hand in pairwise(game.hands):
            if before.number and hand.number != before.number + 1:
                problem = _("Hand %(number)d is missing.") % {"number": before.number + 1}
                warnings.add("missing-hand", problem, hand.place)
    game.hands = [hand for hand in game.hands if played(hand) or hand.bidders]


def _drop_absent(game: GameDraft) -> None:
    """A sheet has columns for the whole club, whoever came."""
    present = {seat for seat, total in game.totals.items() if total.points or not game.hands}
    for hand in game.hands:
        present.update(
            seat
            for seat, play in hand.plays.items()
            if play.bid is not None or play.tricks is not None or play.adjustment or play.points
        )
    if len(present) == len(game.players):
        return
    seats = {old: new for new, old in enumerate(sorted(present))}
    game.players = [game.players[old] for old in seats]
    game.totals = {seats[old]: total for old, total in game.totals.items() if old in seats}
    for hand in game.hands:
        hand.plays = {seats[old]: play for old, play in hand.plays.items() if old in seats}


def _check_plays(game: GameDraft, hand: HandDraft, warnings: Warnings) -> None:
    cards = hand.cards or MOST_CARDS
    for seat, play in hand.plays.items():
        if play.bid is None and play.tricks is not None:
            role, problem = "bid", _("The bid is missing, and a blank is never a zero. Fill it in.")
        elif play.bid is not None and not _has_result(game, play):
            role = "tricks" if game.has_tricks else "points"
            problem = _("The result is missing, and a blank is never a zero. Fill it in.")
        elif isinstance(play.tricks, int) and play.tricks > cards:
            problem = _("%(count)d tricks can't be taken in a hand of %(cards)d. Correct one.")
            role, problem = "tricks", problem % {"count": play.tricks, "cards": cards}
        elif play.bid is not None and play.bid > cards:
            problem = _("%(count)d can't be bid in a hand of %(cards)d. Correct one.")
            role, problem = "bid", problem % {"count": play.bid, "cards": cards}
        else:
            continue
        warnings.refuse(impossible(problem, play.place, game.players[seat], role))
    if len(bidders := hand.bidders) < FEWEST_PLAYERS and not warnings.problems:
        problem = _("Nobody else has a bid in this hand. Fill in the others, or remove it.")
        warnings.refuse(impossible(problem, hand.place, game.players[next(iter(bidders))]))


def _check_spellings(game: GameDraft, warnings: Warnings) -> None:
    """Where a name is typed in every row, a slip in one of them makes a new player."""
    hands = [
        {at for at, hand in enumerate(game.hands) if seat in hand.plays}
        for seat in range(len(game.players))
    ]
    for pair in combinations(range(len(hands)), 2):
        rare, usual = sorted(pair, key=lambda seat: len(hands[seat]))
        if hands[rare] and hands[rare].isdisjoint(hands[usual]):
            problem = _(
                "This player is never in a hand with %(other)s. "
                "If they are one person, spell the name the same in every row."
            )
            place = game.hands[min(hands[rare])].plays[rare].place
            facts = {"other": game.players[usual]}
            warnings.add("split-player", problem % facts, place, game.players[rare])


def _fill_cards(game: GameDraft, source: CardsFrom | None, warnings: Warnings) -> list[HandDraft]:
    """Return the hands that had none. A trick that nobody noted shows as a dent in the ladder."""
    unsized = [hand for hand in game.hands if hand.cards is None]
    for hand in unsized:
        results = [play.tricks for play in hand.bidders.values()]
        counts = [result for result in results if result is not None and result != MISSED]
        if len(counts) < len(results) or not 1 <= sum(counts) <= MOST_CARDS:
            problem = _(
                "The number of cards is missing, and the tricks don't tell it. "
                "Give it in a column headed Cards."
            )
            raise impossible(problem, hand.place)
        hand.cards = sum(counts)
    if unsized:
        problem = _("Where the number of cards is missing, it is taken to be that of the tricks.")
        warnings.add("assumed-cards", problem, unsized[0].place)
    if unsized and source != "tricks":
        ladder = _nearest_ladder(tuple(hand.cards or 0 for hand in game.hands))
        for hand, cards in zip(game.hands, ladder, strict=True):
            if hand in unsized and hand.cards != cards:
                problem = _(
                    "The tricks add up to %(tricks)d, but by the other hands this one has "
                    "%(cards)d cards. Correct the tricks, or choose which counts."
                )
                if not source:
                    facts = {"tricks": hand.cards, "cards": cards}
                    warnings.add("ambiguous-cards", problem % facts, hand.place)
                hand.cards = cards
    return unsized


@lru_cache(maxsize=256)
def _nearest_ladder(sizes: tuple[int, ...]) -> tuple[int, ...]:
    """Return the start of a usual ladder that few of these sizes differ from, or else the sizes."""
    tops = {min(max(sizes) + more, MOST_CARDS) for more in (-1, 0, 1)} - {0}

    def distance(ladder: tuple[int, ...]) -> int:
        return sum(abs(size - usual) for size, usual in zip(sizes, ladder, strict=True))

    # 1, 2, 2 is a ladder with its top repeated, but more likely 1, 2, 3 with a trick lost.
    for turns in ([1], range(1, 7)):
        ladders = [
            hand_sizes(name, top, step=step, top_repeats=high, bottom_repeats=low)[: len(sizes)]
            for name, top, step, high, low in product(LADDERS, sorted(tops), (1, 2), turns, turns)
        ]
        ladders = [one for one in ladders if len(one) == len(sizes)] + [(max(sizes),) * len(sizes)]
        best = min(ladders, key=lambda ladder: (distance(ladder), -sum(ladder)))
        if distance(best) <= min((len(sizes) + 2) // 5, len(turns)):
            return best
    return sizes
