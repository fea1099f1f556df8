"""House rules as sentences. A rule that a table doesn't use gets none."""

from collections.abc import Sequence

from .i18n import gettext as _
from .i18n import ngettext
from .table_rules import Rules
from .wording import cards_phrase, figure, listed, signed


def bidding_sentences(rules: Rules) -> list[str]:
    if not rules.bids:
        return [_("No bids or tricks are noted.")]
    sentences = []
    if rules.bidding == "together":
        sentences.append(_("Everyone bids at once."))
    if rules.bidding == "dealer-first":
        sentences.append(_("The dealer bids first."))
    if rules.has_hook and rules.bidding == "in-turn":
        sentences.append(_("The dealer may not make the bids add up."))
    elif rules.has_hook:
        sentences.append(_("The last bidder may not make the bids add up."))
    elif rules.zero_limit is None:
        sentences.append(_("Any bid is allowed."))
    if rules.has_hook and rules.hook_from > 1:
        sentence = _("That holds only with %(cards)s or more.")
        sentences.append(sentence % {"cards": cards_phrase(rules.hook_from)})
    if rules.zero_limit == 0:
        sentences.append(_("Nobody may bid 0, unless there is no other bid."))
    elif rules.zero_limit:
        sentence = ngettext(
            "At most %(limit)d zero bid in a row, unless there is no other bid.",
            "At most %(limit)d zero bids in a row, unless there is no other bid.",
            rules.zero_limit,
        )
        sentences.append(sentence % {"limit": rules.zero_limit})
    return sentences


def points_sentences(rules: Rules, names: Sequence[str]) -> list[str]:
    sentences = [teams_sentence(rules, names)] if rules.teams else []
    if rules.extras:
        extras = ", ".join(f"{_(extra.name)} {signed(extra.points)}" for extra in rules.extras)
        sentences.append(_("Counted in each hand: %(extras)s.") % {"extras": extras})
    if role := rules.saboteur:
        sentence = _(
            "A saboteur scores %(points)s, less 1 for each “%(extra)s” of the others, "
            "and at least 0."
        )
        sentences.append(sentence % {"points": figure(role.points), "extra": _(role.less)})
    if (streak := rules.streak) and rules.bids:
        sentence = _("%(length)d in a row: %(made)s if made, %(missed)s if missed.")
        points = {"made": signed(streak.made), "missed": signed(streak.missed)}
        sentences.append(sentence % {"length": streak.length, **points})
    return sentences


def teams_sentence(rules: Rules, names: Sequence[str]) -> str:
    def called(seat: int) -> str:
        return names[seat] if names else _("Player %(number)d") % {"number": seat + 1}

    if not rules.teams:
        return ""
    teams = "; ".join(listed([called(seat) for seat in team]) for team in rules.teams)
    return _("Partners add up their bids and tricks, and score together: %(teams)s.") % {
        "teams": teams
    }


def ending_sentences(rules: Rules) -> list[str]:
    sentences = []
    if rules.target is not None:
        sentence = _("The game ends after the hand in which someone reaches %(target)s.")
        sentences.append(sentence % {"target": figure(rules.target)})
    if rules.board:
        sentences.append(
            _("Points are spaces to move. End the game and name who won on the board.")
        )
    elif rules.endless and rules.target is None:
        sentences.append(_("Play goes on until you end the game."))
    if rules.tie_break == "most-made":
        sentences.append(_("A tie goes to whoever made more bids."))
    if rules.tie_break == "extra-hand":
        sentences.append(_("While first place is tied, another hand is played."))
    return sentences
