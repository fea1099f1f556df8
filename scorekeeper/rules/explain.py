"""The rules and the result, read back as plain sentences."""

from collections.abc import Sequence

from . import house_sentences
from .examples import example_sentence
from .hand import Hand
from .house_sentences import bidding_sentences, ending_sentences, points_sentences
from .i18n import gettext as _
from .i18n import ngettext
from .phrases import cards_phrase, figure, listed
from .presets import PRESETS
from .scoring_words import has_words, scoring_sentences
from .setting import Group
from .sheet import Sheet
from .table_rules import Rules
from .trumps import NO_TRUMPS, SUITS, trump_name


def game_name(rules: Rules) -> str:
    return _(PRESETS[rules.preset].name)


def ladder_headline(rules: Rules, dealt: Sequence[int] = ()) -> str:
    """Sum up the ladder, or the hands as they were `dealt` if the table changed any.

    >>> from scorekeeper.rules.table_rules import read_rules
    >>> ladder_headline(read_rules({"top": 7}, players=4))
    '13 hands: 7 down to 1 and back'
    """
    sizes = rules.ladder_sizes
    if dealt and (changed := tuple(dealt[: len(sizes)])) != sizes:
        shape = ", ".join(map(str, changed))
    elif len(set(sizes)) == 1 and len(sizes) > 1:
        shape = _("%(cards)s each") % {"cards": cards_phrase(rules.top)}
    elif isinstance(rules.ladder, str) and len(sizes) > 1:
        shape = {
            "down": _("%(top)d down to %(bottom)d"),
            "up": _("%(bottom)d up to %(top)d"),
            "down-up": _("%(top)d down to %(bottom)d and back"),
            "up-down": _("%(bottom)d up to %(top)d and back"),
        }[rules.ladder] % {"top": rules.top, "bottom": min(sizes)}
        if rules.step > 1:
            shape = _("%(ladder)s, in steps of %(step)d") % {"ladder": shape, "step": rules.step}
    else:
        shape = ", ".join(map(str, sizes))
    if rules.endless:
        return _("%(ladder)s, again and again") % {"ladder": shape}
    if rules.blind_rounds:
        shape = _("%(ladder)s, then blind") % {"ladder": shape}
    hands = len(rules.sizes)
    headline = ngettext("%(hands)d hand: %(shape)s", "%(hands)d hands: %(shape)s", hands)
    return headline % {"hands": hands, "shape": shape}


def rule_sentences(
    rules: Rules,
    players: int,
    names: Sequence[str] = (),
    *,
    choosing: bool = False,
    in_words: bool = False,
) -> list[str]:
    """Read the rules back. Without `names`, teams are given by their places at the table.

    The scoring is only an example unless it is wanted `in_words`. A table that is still `choosing`
    its rules hears those words, and any advice.
    """
    in_words = in_words or choosing
    has_examples = in_words and not has_words(rules.scoring)
    sentences = [
        *_repeats_sentences(rules),
        _trumps_sentence(rules, players),
        *house_sentences.sentences(rules, Group.TRUMPS),
        *_suits_sentences(rules),
        *bidding_sentences(rules),
        *(scoring_in_words(rules, players) if in_words else []),
        *([_scoring_example(rules, players)] if rules.bids and not has_examples else []),
        *points_sentences(rules, names),
        *house_sentences.sentences(rules, Group.HANDS),
        *ending_sentences(rules),
    ]
    return sentences + advice(rules, players) if choosing else sentences


def sentences_by_group(
    rules: Rules, players: int, names: Sequence[str] = ()
) -> dict[Group, list[str]]:
    """Read the rules back as the set-up does, under four headings."""
    hands = [*_repeats_sentences(rules), *house_sentences.sentences(rules, Group.HANDS)]
    trumps = [*_suits_sentences(rules), *house_sentences.sentences(rules, Group.TRUMPS)]
    points = [*points_sentences(rules, names), *ending_sentences(rules)]
    return {
        Group.HANDS: [f"{ladder_headline(rules)}.", *hands],
        Group.TRUMPS: [_trumps_sentence(rules, players), *trumps],
        Group.BIDDING: bidding_sentences(rules),
        Group.SCORING: [*scoring_in_words(rules, players), *points],
    }


def scoring_in_words(rules: Rules, players: int) -> list[str]:
    """Say what bids score. Examples stand in for whatever we have no words for."""
    if not rules.bids:
        return []
    said = scoring_sentences(rules.scoring)
    return said if has_words(rules.scoring) else [*said, example_sentence(rules, players)]


def advice(rules: Rules, players: int) -> list[str]:
    if players in (usual := PRESETS[rules.preset].usual_players):
        return []
    sentence = _("%(game)s is usually for %(fewest)d to %(most)d, but you can play it.")
    return [sentence % {"game": game_name(rules), "fewest": usual[0], "most": usual[-1]}]


def announcement(hand: Hand) -> str:
    """Return what the table must hear before it picks up this hand, if anything."""
    house = hand.rules.house
    said = [rule.announcement(hand) for rule in house] + [rule.reminder(hand) for rule in house]
    return next(filter(None, said), "")


def result_headline(sheet: Sheet) -> str:
    if not sheet.has_scores and sheet.winner is None:
        return _("No hand was played")
    if sheet.rules.board and sheet.winner is None and sheet.paper_totals is None:
        return _("No winner was named")
    leaders = sheet.leaders
    facts: dict[str, object] = {"names": listed([sheet.names[seat] for seat in leaders])}
    team = sheet.rules.team_of(leaders[0])
    if not set(leaders) <= set(team):
        return _("%(names)s share the win") % facts
    best = sheet.totals[leaders[0]]
    gaps = [abs(best - sheet.totals[seat]) for seat in sheet.contenders if seat not in team]
    facts["margin"] = min(gaps)
    if sheet.winner is not None:
        return ngettext("%(names)s wins", "%(names)s win", len(leaders)) % facts
    if not facts["margin"]:
        return (
            ngettext("%(names)s wins on bids made", "%(names)s win on bids made", len(leaders))
            % facts
        )
    return (
        ngettext("%(names)s wins by %(margin)d", "%(names)s win by %(margin)d", len(leaders))
        % facts
    )


def latecomers_sentence(sheet: Sheet) -> str:
    """Account for the points that nobody scored in a hand."""
    sentence = _("%(name)s joined with %(points)s.")
    return " ".join(
        sentence % {"name": seat.name, "points": figure(seat.starting_points)}
        for seat in sheet.seats
        if seat.starting_points
    )


def _repeats_sentences(rules: Rules) -> list[str]:
    sizes = rules.ladder_sizes
    if not isinstance(rules.ladder, str) or len(set(sizes)) == 1:
        return []
    return [
        ngettext(
            "The %(cards)d-card hand is played %(times)d time in a row.",
            "The %(cards)d-card hand is played %(times)d times in a row.",
            times,
        )
        % {"cards": cards, "times": times}
        for cards, times in ((min(sizes), rules.bottom_repeats), (rules.top, rules.top_repeats))
        if times > 1
    ]


def _suits_sentences(rules: Rules) -> list[str]:
    if rules.suits == "french":
        return []
    if isinstance(rules.suits, str):
        suits = [trump_name(suit, rules.suits) for suit in SUITS if suit != NO_TRUMPS]
        return [_("The suits: %(suits)s.") % {"suits": listed(suits)}]
    colours = [trump_name(colour) for colour in rules.suits]
    sentence = ngettext("The colour: %(colours)s.", "The colours: %(colours)s.", len(colours))
    return [sentence % {"colours": listed(colours)}]


def _trumps_sentence(rules: Rules, players: int) -> str:
    if not isinstance(rules.trumps, str):
        run = [trump_name(trump, rules.suits) for trump in rules.trumps]
        if len(run) == 1:
            return _("Trumps in every hand: %(trump)s.") % {"trump": run[0]}
        return _("Trumps run: %(run)s.") % {"run": ", ".join(run)}
    if rules.trumps == NO_TRUMPS:
        return _("There are no trumps.")
    if rules.trumps == "called":
        return _("Trumps are called each hand.")
    if max(rules.sizes) * players == rules.pack:
        return _("A card is turned up for trumps; with none left, there are no trumps.")
    return _("A card is turned up for trumps.")


def _scoring_example(rules: Rules, players: int) -> str:
    cards = rules.top
    table = rules.points_table(cards, players)
    high = min(cards, 3)
    took = high - 1
    example = _(
        "Bid %(took)d and take %(took)d: %(made)s. Bid %(high)d and take %(took)d: %(missed)s."
    )
    return example % {
        "took": took,
        "high": high,
        "made": figure(table[took][took]),
        "missed": figure(table[high][took]),
    }
