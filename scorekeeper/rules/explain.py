"""The rules and the result, read back as plain sentences."""

from .hand import Hand
from .i18n import gettext as _
from .i18n import ngettext
from .ladder import hand_sizes
from .presets import PRESETS
from .scoring import points_table
from .sheet import Sheet
from .table_rules import Rules
from .trumps import NO_TRUMPS, trump_name
from .wording import cards_phrase, listed, signed


def game_name(rules: Rules) -> str:
    return _(PRESETS[rules.preset].name)


def ladder_headline(rules: Rules) -> str:
    """Sum up the ladder.

    >>> from scorekeeper.rules.table_rules import read_rules
    >>> ladder_headline(read_rules({"top": 7}, players=4))
    '13 hands: 7 down to 1 and back'
    """
    if isinstance(rules.ladder, str) and rules.top > 1:
        shape = {
            "down": _("%(top)d down to 1"),
            "up": _("1 up to %(top)d"),
            "down-up": _("%(top)d down to 1 and back"),
            "up-down": _("1 up to %(top)d and back"),
        }[rules.ladder] % {"top": rules.top}
    else:
        shape = ", ".join(map(str, hand_sizes(rules.ladder, rules.top)))
    if rules.blind_rounds:
        shape = _("%(ladder)s, then blind") % {"ladder": shape}
    hands = len(rules.sizes)
    headline = ngettext("%(hands)d hand: %(shape)s", "%(hands)d hands: %(shape)s", hands)
    return headline % {"hands": hands, "shape": shape}


def rule_sentences(rules: Rules, players: int) -> list[str]:
    sentences = [
        _trumps_sentence(rules, players),
        _("The dealer may not make the bids add up.") if rules.hook else _("Any bid is allowed."),
        _scoring_example(rules, players),
    ]
    if rules.all_bonus:
        sentence = _("Bid and take every trick: %(bonus)s, except with one card.")
        sentences.append(sentence % {"bonus": signed(rules.all_bonus)})
    if rules.none_bonus:
        sentence = _("Bid and take none: %(bonus)s, except with one card.")
        sentences.append(sentence % {"bonus": signed(rules.none_bonus)})
    if rules.forehead:
        sentences.append(_("One-card hands are played on the forehead."))
    sentences.append(_blind_sentence(rules))
    if rules.lowest_wins:
        sentences.append(_("The lowest total wins."))
    if players not in (usual := PRESETS[rules.preset].usual_players):
        sentence = _("%(game)s is usually for %(fewest)d to %(most)d, but you can play it.")
        sentences.append(
            sentence % {"game": game_name(rules), "fewest": usual[0], "most": usual[-1]}
        )
    return sentences


def announcement(hand: Hand) -> str:
    """Return what the table must hear before it picks up this hand, if anything."""
    if hand.blindness == "blind":
        return _("Blind hand: bid before you look at your cards. Points × 2.")
    if hand.blindness == "double-blind":
        return _("Double-blind hand: never look at your cards. Points × 4.")
    if hand.on_forehead:
        return _("Forehead hand: hold your card up without looking at it.")
    return ""


def result_headline(sheet: Sheet) -> str:
    if not sheet.has_scores:
        return _("No hand was played")
    winners = [sheet.names[seat] for seat in sheet.leaders]
    if len(winners) > 1:
        return _("%(names)s share the win") % {"names": listed(winners)}
    totals = [sheet.totals[seat] for seat in sheet.contenders]
    best = sheet.totals[sheet.leaders[0]]
    margin = sorted(abs(best - total) for total in totals)[1]
    return _("%(name)s wins by %(margin)d") % {"name": winners[0], "margin": margin}


def latecomers_sentence(sheet: Sheet) -> str:
    """Account for the points that nobody scored in a hand."""
    sentence = _("%(name)s joined with %(starting_points)d.")
    return " ".join(sentence % vars(seat) for seat in sheet.seats if seat.starting_points)


def _trumps_sentence(rules: Rules, players: int) -> str:
    if not isinstance(rules.trumps, str):
        return _("Trumps run: %(run)s.") % {"run": ", ".join(map(trump_name, rules.trumps))}
    if rules.trumps == NO_TRUMPS:
        return _("There are no trumps.")
    if rules.trumps == "called":
        return _("Trumps are called each hand.")
    if max(rules.sizes) * players == rules.pack:
        return _("A card is turned up for trumps; with none left, there are no trumps.")
    return _("A card is turned up for trumps.")


def _scoring_example(rules: Rules, players: int) -> str:
    cards = rules.top
    table = points_table(rules.scoring, cards, players, rules.top)
    high = min(cards, 3)
    took = high - 1
    example = _(
        "Bid %(took)d and take %(took)d: %(made)d. Bid %(high)d and take %(took)d: %(missed)d."
    )
    return example % {
        "took": took,
        "high": high,
        "made": table[took][took],
        "missed": table[high][took],
    }


def _blind_sentence(rules: Rules) -> str:
    if not rules.blind_rounds:
        return _("No blind hands.")
    kinds = {"blind": _("a blind hand (× 2)"), "double-blind": _("a double-blind hand (× 4)")}
    return _("To finish, with %(cards)s: %(hands)s.") % {
        "cards": cards_phrase(rules.blind_cards),
        "hands": listed([kinds[kind] for kind in rules.blind_rounds]),
    }
