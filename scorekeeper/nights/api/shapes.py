"""The JSON of a night: its schema, and how it is written."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from scorekeeper.api.schema import (
    DATE,
    FLAG,
    ID,
    NUMBER,
    TEXT,
    WHOLE,
    between,
    choice,
    described,
    fields,
    list_of,
    or_null,
    shape,
)
from scorekeeper.games.models import Seat, Status
from scorekeeper.leagues.models import Membership, Ranking
from scorekeeper.nights.attendance import sides_here
from scorekeeper.nights.leaderboard import Standing, leaderboard, winners
from scorekeeper.nights.models import MOST_PLAYERS, MOST_ROUNDS, Night, Screen, Seating
from scorekeeper.rules import limits

_NAMES = list_of(TEXT)
_SEATING = choice(Seating.values)
_RANKING = described(
    or_null(choice(Ranking.values)), "Null: the shares of opponents beaten, added up."
)
_LINK = "Given to scorers and owners only. It needs no account."
CHANGEABLE = {
    "players": described(
        {**_NAMES, "maxItems": MOST_PLAYERS},
        "Who is here. In a team game, each two in a row are a pair, and a pair stays one.",
    ),
    "table_size": between(limits.FEWEST_PLAYERS, limits.MOST_PLAYERS),
    "rounds": between(1, MOST_ROUNDS),
    "name": TEXT,
    "ranking": _RANKING,
}
CHOICES = CHANGEABLE | {
    "played_on": DATE,
    "rules": described({"type": "object"}, "As for a game. By default, the league's."),
    "seating": _SEATING,
}
WISHES = {
    "seating": _SEATING,
    "tables": described(list_of(_NAMES), "By hand: everyone who is here, in seat order."),
    "top": described(WHOLE, "A final: the best so many who are here sit at table 1."),
    "others": described(choice(["play", "watch"]), "In a final. By default they play."),
}
NEW_NIGHT = shape(
    "NewNight",
    fields("", optional=["name", "played_on", "rules", "seating", "ranking"], **CHOICES),
)
NIGHT_CHANGES = shape("NightChanges", fields("", optional=CHANGEABLE, **CHANGEABLE))
NEW_ROUND = shape("NewRound", fields("", optional=WISHES, number=WHOLE, **WISHES))
NEW_DRAW = shape("NewDraw", fields("", optional=WISHES, **WISHES))
SWAP = shape("Swap", fields(players={**_NAMES, "minItems": 2, "maxItems": 2}))

_SUMMARY = {
    "id": ID,
    "url": TEXT,
    "league": ID,
    "name": TEXT,
    "played_on": DATE,
    "status": described(choice(Status.values), "Ended means that it was ended early."),
    "winners": described(_NAMES, "Empty until the night is over."),
}
_TABLE = fields(
    number=WHOLE,
    game=ID,
    players=described(_NAMES, "In seat order."),
    status=choice(Status.values),
    final=FLAG,
    score_url=described(TEXT, _LINK),
    optional=["score_url"],
)
NIGHT_SUMMARY = shape("NightSummary", fields("", optional=(), **_SUMMARY))
NIGHT = shape(
    "Night",
    fields(
        "A club night or a tournament.",
        **_SUMMARY,
        players=described(_NAMES, "Who is here."),
        table_size=WHOLE,
        planned_rounds=WHOLE,
        rules={"type": "object"},
        seating=_SEATING,
        ranking=_RANKING,
        rounds=list_of(fields(number=WHOLE, tables=list_of(_TABLE))),
        rows=list_of(fields(place=WHOLE, name=TEXT, played=WHOLE, points=NUMBER, score=WHOLE)),
        screen_url=described(TEXT, _LINK),
        result_url=described(TEXT, f"{_LINK} Add result.png for its picture."),
        score_urls=described(_NAMES, f"Each table's, also before the draw. {_LINK}"),
        optional=["screen_url", "result_url", "score_urls"],
    ),
)
NIGHTS_WON = shape("NightsWon", fields(rows=list_of(fields(name=TEXT, won=WHOLE))))


def summary_json(night: Night, rows: Sequence[Standing] = ()) -> dict[str, Any]:
    won = winners(rows or leaderboard(night)) if night.is_over else []
    return {
        "id": night.pk,
        "url": night.get_absolute_url(),
        "league": night.league_id,
        "name": str(night),
        "played_on": night.played_on,
        "status": night.status,
        "winners": [row.name for row in won],
    }


def night_json(night: Night, member: Membership) -> dict[str, Any]:
    rows = leaderboard(night)
    links = {link.number: link.get_absolute_url() for link in night.links.all()}
    shown = summary_json(night, rows) | {
        "players": [player.name for side in sides_here(night) for player in side],
        "table_size": night.table_size,
        "planned_rounds": night.rounds,
        "rules": night.rules,
        "seating": night.seating,
        "ranking": night.ranking or None,
        "rounds": _rounds_json(night, links if member.may_score else {}),
        "rows": [
            {name: getattr(row, name) for name in ("place", "name", "played", "points", "score")}
            for row in rows
        ],
    }
    if member.may_score:
        shown["screen_url"] = Screen.objects.get(league=night.league_id).get_absolute_url()
        shown |= {"result_url": night.result_url, "score_urls": list(links.values())}
    return shown


def _rounds_json(night: Night, links: dict[int, str]) -> list[dict[str, Any]]:
    names = defaultdict(list)
    seats = Seat.objects.filter(game__night_table__night=night)
    for game, name in seats.values_list("game", "player__name"):
        names[game].append(name)
    tables = night.tables.values("round", "number", "game", "game__status", "is_final")
    return [
        {
            "number": number,
            "tables": [
                {
                    "number": table["number"],
                    "game": table["game"],
                    "players": names[table["game"]],
                    "status": table["game__status"],
                    "final": table["is_final"],
                    **({"score_url": links[table["number"]]} if links else {}),
                }
                for table in some
            ],
        }
        for number, some in groupby(tables, lambda table: table["round"])
    ]
