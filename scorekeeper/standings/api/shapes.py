from scorekeeper.api.schema import (
    FLAG,
    ID,
    NUMBER,
    TEXT,
    WHOLE,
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
        rivals=list_of(
            fields(player=ID, name=TEXT, games=WHOLE, above=WHOLE, tied=WHOLE, below=WHOLE)
        ),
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
