"""The JSON of games and entries, as the OpenAPI schema describes it."""

import json

from scorekeeper.api.schema import (
    DATE,
    FLAG,
    ID,
    MOMENT,
    NUMBER,
    TEXT,
    WHOLE,
    Schema,
    choice,
    described,
    either,
    fields,
    list_of,
    or_null,
    shape,
)
from scorekeeper.games.models import Link, ResultsMode, Status
from scorekeeper.rules.hand import MISSED
from scorekeeper.rules.house import ROLES
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.setting import Setting
from scorekeeper.rules.settings import SETTINGS
from scorekeeper.rules.trumps import TRUMPS

_RESULT = either(WHOLE, choice([MISSED]))
_TRUMP = shape("Trump", choice(TRUMPS))
_BIDS, _RESULTS = list_of(or_null(WHOLE)), list_of(or_null(_RESULT))


def _setting_shape(setting: Setting) -> Schema:
    # Wherever a trump stands, the schema refers to the one shape.
    spelled = json.dumps(setting.kind.schema())
    schema = json.loads(spelled.replace(json.dumps(choice(TRUMPS)), json.dumps(_TRUMP)))
    return described(schema, setting.about or setting.label)


_RULES = {"preset": choice(PRESETS)} | {name: _setting_shape(one) for name, one in SETTINGS.items()}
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
        id=described(ID, "One of your own making, so that a retry can't start a second game."),
        began_at=described(MOMENT, "Default: now. It gives the day, and the order within it."),
        optional=["first_dealer", "rules", "league", "played_on", "name", "id", "began_at"],
    ),
)

CHANGEABLE: dict[str, Schema] = {
    "name": TEXT,
    "played_on": DATE,
    "players": described(list_of(TEXT), "A name for each seat. The scores stay."),
    "results_mode": choice(ResultsMode.values),
    "counts_if_ended": described(FLAG, "Whether it counts in the standings if it is ended early."),
    "shows_chances": described(FLAG, "Whether its pages show the chances of winning."),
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
        **{role.name: or_null(WHOLE) for role in ROLES},
        doubled=described(list_of(WHOLE), "The seats that doubled this hand."),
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
        shows_chances=FLAG,
        bg_stats_url=described(or_null(TEXT), "Logs a game that is over in the BG Stats app."),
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
    *(
        _entry(
            role.name, "Who has the role; null for nobody.", "seat", hand=WHOLE, seat=or_null(WHOLE)
        )
        for role in ROLES
    ),
    _entry(
        "double",
        "Whether a seat doubles its hand, where the rules allow that. In any hand so far.",
        hand=WHOLE,
        seat=WHOLE,
        value=FLAG,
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
    _entry(
        "rules",
        "Changes the rules from the first hand on, and scores the sheet again.",
        "spelled",
        changes=RULES,
        spelled=described(RULES, "The server fills this in: the changes, and all that followed."),
    ),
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

_NEED = shape(
    "Need",
    fields(
        seats=described(list_of(WHOLE), "A player, or a team."),
        least=described(or_null(WHOLE), "The fewest tricks for them to take."),
        most=or_null(WHOLE),
        missers=described(list_of(list_of(WHOLE)), "The sides that have to miss their bids."),
        enough=described(FLAG, "True: that wins the game. False: they can't win without it."),
        sentence=TEXT,
    ),
)
CHANCES = shape(
    "Chances",
    fields(
        chances=described(
            or_null(list_of(NUMBER)),
            "By seat, adding up to 1. A shared win is split, and so is a team's. "
            "Null with no bids, with a board, or with no set end.",
        ),
        needs=described(list_of(_NEED), "In the last hand, once its bids are in."),
    ),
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
