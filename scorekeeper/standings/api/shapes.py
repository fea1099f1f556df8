from scorekeeper.api.schema import (
    FLAG,
    ID,
    NUMBER,
    TEXT,
    WHOLE,
    Schema,
    described,
    fields,
    list_of,
    or_null,
    shape,
)

_ROW = shape(
    "StandingsRow",
    fields(
        place=described(or_null(WHOLE), "Null with too few games."),
        name=TEXT,
        player=ID,
        played=WHOLE,
        wins=WHOLE,
        points=described(NUMBER, "By the league's ranking; players beaten, if that is by rating."),
        hands=WHOLE,
        made=described(WHOLE, "Bids made."),
        rating=described(NUMBER, "openskill's ordinal."),
        provisional=FLAG,
        movement=described(or_null(WHOLE), "Places gained in the last game."),
        average_score=described(or_null(NUMBER), "In the kind of game that was played most."),
        form=described(list_of(WHOLE), "The last five places, by team, oldest first."),
    ),
)
STANDINGS = shape("Standings", fields(games=WHOLE, ranking=TEXT, rows=list_of(_ROW)))

_SHARE = shape("BidsMade", fields(label=TEXT, made=WHOLE, hands=WHOLE))
_RIVAL: dict[str, Schema] = {"player": ID, "name": TEXT}
_RIVAL |= dict.fromkeys(["games", "above", "tied", "below"], WHOLE)
STATISTICS = shape(
    "Statistics",
    fields(
        played=WHOLE,
        wins=WHOLE,
        rating=NUMBER,
        provisional=FLAG,
        overall=_SHARE,
        by_cards=list_of(_SHARE),
        by_bid=list_of(_SHARE),
        by_turn=list_of(_SHARE),
        by_hook=list_of(_SHARE),
        by_trumps=list_of(_SHARE),
        too_high=WHOLE,
        too_low=WHOLE,
        longest_run=described(WHOLE, "Bids made in a row, in one game."),
        most_wins_running=WHOLE,
        wins_running=WHOLE,
        rivals=list_of(fields(**_RIVAL)),
        scores=list_of(fields(kind=TEXT, games=WHOLE, average=NUMBER, best=WHOLE)),
    ),
)

_FEAT = shape("Feat", fields(name=TEXT, game=ID, value=WHOLE, shared_with=list_of(TEXT)))
RECORDS = shape(
    "Records",
    fields(
        kinds=list_of(
            fields(kind=TEXT, games=WHOLE, best_game=_FEAT, biggest_comeback=or_null(_FEAT))
        ),
        longest_run=or_null(_FEAT),
        perfect_games=list_of(_FEAT),
    ),
)

_HIGHLIGHT = shape(
    "Highlight",
    fields(
        kind=described(TEXT, "comeback, turning-point, wire-to-wire, run or score."),
        title=TEXT,
        sentence=TEXT,
        seats=list_of(WHOLE),
        hand=or_null(WHOLE),
        figure=described(or_null(WHOLE), "The points behind, the bids in a row, or the score."),
        is_record=described(FLAG, "Whether it beat all the league's earlier games."),
    ),
)
HIGHLIGHTS = shape("Highlights", fields(highlights=list_of(_HIGHLIGHT)))

_COUNTS: dict[str, Schema] = dict.fromkeys(["played", "wins", "hands", "made"], WHOLE)
_BESIDE = list_of(fields(own=_SHARE, others=_SHARE))
OWN_RECORD = shape(
    "OwnRecord",
    fields(
        **_COUNTS,
        form=described(list_of(WHOLE), "The last ten places, by team, oldest first."),
        leagues=list_of(
            fields(
                league=ID,
                name=TEXT,
                player=ID,
                player_name=TEXT,
                **_COUNTS,
                rating=NUMBER,
                provisional=FLAG,
            )
        ),
        rivals=list_of(fields(league=ID, **_RIVAL)),
        bidding=described(_BESIDE, "Bids made: yours, and everyone else's in your leagues."),
        misses=described(
            _BESIDE, "Of the counted misses (hands), those that went this way (made)."
        ),
    ),
)
