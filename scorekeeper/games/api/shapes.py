"""The JSON of games and entries, as the OpenAPI schema describes it."""

from scorekeeper.api.schema import (
    DATE,
    FLAG,
    ID,
    MOMENT,
    TEXT,
    WHOLE,
    Schema,
    between,
    choice,
    described,
    either,
    fields,
    list_of,
    or_null,
    shape,
)
from scorekeeper.games.models import Link, ResultsMode, Status
from scorekeeper.rules import house_rules
from scorekeeper.rules.hand import MISSED
from scorekeeper.rules.ladder import LADDERS
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.scoring import SCORINGS
from scorekeeper.rules.table_rules import BLIND_MULTIPLIERS, LARGEST_PACK, MOST_CARDS, SMALLEST_PACK
from scorekeeper.rules.trumps import COLOURS, PATTERNS, TRUMP_RULES, TRUMPS

_SIZE = between(1, MOST_CARDS)
_RESULT = either(WHOLE, choice([MISSED]))
_TRUMP = shape("Trump", choice(TRUMPS))
_BIDS, _RESULTS = list_of(or_null(WHOLE)), list_of(or_null(_RESULT))
_REPEATS = either(WHOLE, choice([house_rules.EACH_PLAYER]))
_EXTRA = fields(name=TEXT, points=WHOLE, most=between(1, house_rules.MOST_OF_AN_EXTRA))
_STREAK = fields(length=WHOLE, made=WHOLE, missed=WHOLE, optional=["made", "missed"])

_RULES: dict[str, Schema] = {
    "preset": choice(PRESETS),
    "pack": described(between(SMALLEST_PACK, LARGEST_PACK), "Cards in the pack."),
    "ladder": described(either(choice(LADDERS), list_of(_SIZE)), "The size of each hand."),
    "top": described(_SIZE, "The largest hand."),
    "trumps": described(either(choice(TRUMP_RULES), list_of(_TRUMP)), "A list repeats."),
    "hook": described(FLAG, "The last bidder may not make the bids add up."),
    "scoring": either(choice(SCORINGS), fields(made=TEXT, missed=TEXT)),
    "forehead": described(FLAG, "One-card hands are played on the forehead."),
    "blind_rounds": described(list_of(choice(BLIND_MULTIPLIERS)), "Hands after the ladder."),
    "blind_cards": _SIZE,
    "all_bonus": described(WHOLE, "For bidding and taking every trick."),
    "none_bonus": described(WHOLE, "For bidding and taking none."),
    "lowest_wins": FLAG,
    "bottom": described(_SIZE, "No hand of the ladder is smaller."),
    "step": described(_SIZE, "How many cards one hand differs from the next."),
    "top_repeats": described(_REPEATS, "How often the largest hand is played in a row."),
    "bottom_repeats": described(_REPEATS, "How often the smallest hand is played in a row."),
    "hook_from": described(_SIZE, "The hook applies to hands of this size or more."),
    "bidding": choice(house_rules.BIDDINGS),
    "zero_limit": described(or_null(WHOLE), "The most zero bids in a row."),
    "streak": described(or_null(_STREAK), "Points for a run of bids made, or missed."),
    "tie_break": choice(house_rules.TIE_BREAKS),
    "target": described(or_null(WHOLE), "The game ends after the hand in which it is reached."),
    "teams": described(
        either(list_of(list_of(WHOLE)), {"type": "null"}, choice(house_rules.SEATINGS)),
        "Each seat is in one team. A seating makes the teams for any even number from 4.",
    ),
    "extras": described(list_of(_EXTRA), "Things counted for each player in each hand."),
    "bids": described(FLAG, "False where a hand is scored by its extras alone."),
    "saboteur": described(
        or_null(fields(points=WHOLE, less=TEXT)),
        "Scores points less the others' count of an extra.",
    ),
    "endless": described(FLAG, "The ladder starts over until the game is ended."),
    "board": described(FLAG, "A board decides the game, and the end entry names the winner."),
    "suits": described(either(choice(PATTERNS), list_of(choice(COLOURS))), "The names shown."),
}
RULES = shape(
    "Rules",
    fields("A preset and changes to it. A game spells out every rule.", optional=_RULES, **_RULES),
)

NEW_GAME = shape(
    "NewGame",
    fields(
        players=described(list_of(TEXT), "From 2 to 12 names, clockwise."),
        first_dealer=described(or_null(WHOLE), "Default 0. Null if nobody noted the dealers."),
        rules=described(RULES, "Without a preset, these change the league's house rules."),
        league=described(ID, "Default: your own games."),
        played_on=DATE,
        name=TEXT,
        optional=["first_dealer", "rules", "league", "played_on", "name"],
    ),
)

CHANGEABLE: dict[str, Schema] = {
    "name": TEXT,
    "played_on": DATE,
    "players": described(list_of(TEXT), "A name for each seat. The scores stay."),
    "results_mode": choice(ResultsMode.values),
    "counts_if_ended": described(FLAG, "Whether it counts in the standings if it is ended early."),
    "league": described(ID, "Moves a casual game into this league."),
}
GAME_CHANGES = shape("GameChanges", fields(optional=CHANGEABLE, **CHANGEABLE))

_PLAYER = shape(
    "SeatedPlayer",
    fields(
        seat=WHOLE,
        name=TEXT,
        total=WHOLE,
        place=described(WHOLE, "Counts players: three teams of two come 1, 3 and 5."),
        team_place=described(WHOLE, "Counts teams: 1, 2 and 3. Without teams, it is the place."),
    ),
)
_SUMMARY: dict[str, Schema] = {
    "id": ID,
    "url": described(TEXT, "Opens the pad."),
    "name": TEXT,
    "league": ID,
    "version": described(WHOLE, "Rises with each entry that changes something."),
    "status": choice(Status.values),
    "played_on": DATE,
    "players": list_of(_PLAYER),
}
GAME_SUMMARY = shape("GameSummary", fields(**_SUMMARY))

_HAND = shape(
    "Hand",
    fields(
        number=WHOLE,
        cards=WHOLE,
        dealer=or_null(WHOLE),
        order=described(list_of(WHOLE), "The seats that play, in bidding order."),
        trump=described(or_null(_TRUMP), "Null until a turned or called suit is noted."),
        multiplier=WHOLE,
        bids=_BIDS,
        tricks=_RESULTS,
        winners=described(list_of(WHOLE), "The seat that won each trick, if the table notes that."),
        points=described(_BIDS, "With adjustments. Null until the hand is complete."),
        extras=described(
            list_of(or_null({"type": "object", "additionalProperties": WHOLE})),
            "By seat: the count of each extra that was entered.",
        ),
        saboteur=or_null(WHOLE),
        streaks=described(_BIDS, "By seat: what a streak added to this hand's points."),
        adjustments=list_of(fields(id=ID, seat=WHOLE, value=WHOLE, note=TEXT)),
        flags=described(list_of(TEXT), "The rules that were overridden."),
    ),
)
GAME = shape(
    "Game",
    fields(
        **_SUMMARY,
        first_dealer=or_null(WHOLE),
        results_mode=choice(ResultsMode.values),
        counts_if_ended=FLAG,
        rules=RULES,
        winner=described(or_null(WHOLE), "The seat that was named, where a board decides."),
        hands=list_of(_HAND),
        turn=or_null(
            fields(
                hand=WHOLE,
                phase=choice(["bids", "tricks", "extras"]),
                seat=WHOLE,
                forbidden=list_of(WHOLE),
            )
        ),
    ),
)


def _entry(kind: str, about: str, /, *optional: str, **own: Schema) -> Schema:
    common = {"id": ID, "kind": choice([kind]), **own, "correct": FLAG, "force": FLAG}
    return shape(
        f"{kind.title()}Entry", fields(about, optional=[*optional, "correct", "force"], **common)
    )


_KINDS = [
    _entry("bid", "In the current hand, in bidding order.", hand=WHOLE, seat=WHOLE, value=WHOLE),
    _entry("tricks", "In any order, once the bids are in.", hand=WHOLE, seat=WHOLE, value=_RESULT),
    _entry(
        "hand",
        "A whole hand by seat; null leaves a cell as it is. With correct, it mends a hand.",
        "old_bids",
        "old_tricks",
        hand=WHOLE,
        bids=_BIDS,
        tricks=_RESULTS,
        old_bids=described(_BIDS, "What you saw. Overwriting anything else is a conflict."),
        old_tricks=_RESULTS,
    ),
    _entry(
        "trick",
        "Who won one trick, for watchers to see. The hand is scored by its tricks entries.",
        hand=WHOLE,
        number=described(WHOLE, "The first trick of a hand is 1."),
        seat=WHOLE,
    ),
    _entry("trump", "Notes a hand's trump.", hand=WHOLE, value=_TRUMP),
    _entry(
        "extra",
        "A count of one of the rules' extras. Without bids, a hand needs all of them, zeros too.",
        hand=WHOLE,
        seat=WHOLE,
        name=TEXT,
        value=WHOLE,
    ),
    _entry(
        "saboteur", "Who has the role; null for nobody.", "seat", hand=WHOLE, seat=or_null(WHOLE)
    ),
    _entry(
        "adjust",
        "A penalty or bonus in any hand so far.",
        "note",
        hand=WHOLE,
        seat=WHOLE,
        value=WHOLE,
        note=TEXT,
    ),
    _entry(
        "deal",
        "Another dealer, another hand size, or seats that sit this hand out.",
        *("dealer", "cards", "out"),
        hand=WHOLE,
        dealer=WHOLE,
        cards=WHOLE,
        out=list_of(WHOLE),
    ),
    _entry(
        "join",
        "A latecomer takes the next seat number and sits after the seat given.",
        *("after", "points"),
        hand=WHOLE,
        name=TEXT,
        after=WHOLE,
        points=WHOLE,
    ),
    _entry("leave", "A seat plays no more from this hand.", hand=WHOLE, seat=WHOLE),
    _entry("return", "A seat that left plays again from this hand.", hand=WHOLE, seat=WHOLE),
    _entry("result", "Finishes the game with totals from paper.", totals=list_of(WHOLE)),
    _entry("undo", "Takes entries back; by default the latest.", "entries", entries=list_of(ID)),
    _entry(
        "end",
        "Stops the game after its last complete hand.",
        "winner",
        winner=described(WHOLE, "Only where a board decides."),
    ),
]
ENTRY = shape("Entry", either(*_KINDS))
STORED_ENTRY = shape(
    "StoredEntry",
    fields(sequence=WHOLE, entry=ENTRY, changed=FLAG, undone=FLAG, by=TEXT, at=MOMENT),
)

_ROLE = choice(Link.Role.values)
NEW_LINK = shape("NewLink", fields(role=_ROLE))
LINK = shape(
    "Link",
    fields(
        id=ID,
        role=_ROLE,
        url=described(TEXT, "Opens with no account."),
        full_url=described(TEXT, "The same, at the address that other people can reach."),
        events_url=described(TEXT, "Server-Sent Events, each with the game's version as its id."),
    ),
)
