"""What the user settles where the file doesn't."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, fields
from typing import Any, Literal, Self, get_args

from scorekeeper.rules import values
from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.names import name_key, read_name
from scorekeeper.rules.scoring import Scoring

from .limits import MOST_COLUMNS, MOST_ROWS, MOST_WORKSHEETS

DateOrder = Literal["day-first", "month-first", "year-first"]
ScoreColumn = Literal["per-hand", "running"]
RowsAre = Literal["hands", "games"]
CardsFrom = Literal["ladder", "tricks"]
SharedRole = Literal["game", "date", "hand", "cards", "trump", "dealer", "player"]
# "one-cell" holds bid/tricks=points.
SeatRole = Literal["bid", "tricks", "adjustment", "points", "total", "one-cell"]
Role = SharedRole | SeatRole

SEAT_ROLES: tuple[Role, ...] = get_args(SeatRole)
ROLES: tuple[Role, ...] = get_args(SharedRole) + SEAT_ROLES
LEFT_OUT, TABLE_LEFT_OUT = "left-out", "table-left-out"
ROW_MEANINGS = ("scores", "totals", "headings", LEFT_OUT, TABLE_LEFT_OUT)
ANSWERS = {
    "date_order": get_args(DateOrder),
    "score_column": get_args(ScoreColumn),
    "rows_are": get_args(RowsAre),
    "cards_from": get_args(CardsFrom),
}
MOST_MENDS, LONGEST_MEND = 2000, 200


@dataclass(frozen=True)
class Column:
    """`index` counts from 0. `player` is whose column it is, where players stand side by side."""

    index: int
    role: Role
    player: str | None = None

    @classmethod
    def from_json(cls, value: object) -> Self:
        given = values.record(value, "columns", ("index", "role", "player"))
        return cls(
            values.whole(given.get("index"), "index", 0, MOST_COLUMNS - 1),
            values.one_of(given.get("role"), "role", ROLES),
            None if given.get("player") is None else read_name(given["player"], "player"),
        )


@dataclass(frozen=True)
class Layout:
    """The columns, pointed out. With no `worksheet`, they hold for every worksheet.

    `first_row` is the first row of scores. Columns that make no sense raise `InvalidError`.
    """

    first_row: int
    columns: tuple[Column, ...]
    worksheet: str | None = None

    def __post_init__(self) -> None:
        if problem := columns_problem(self.columns):
            raise values.refuse("columns", problem)

    @classmethod
    def from_json(cls, value: object) -> Self:
        given = values.record(value, "layout", ("first_row", "columns", "worksheet"))
        columns = values.items(given.get("columns"), "columns", 1, MOST_COLUMNS)
        worksheet = given.get("worksheet")
        return cls(
            values.whole(given.get("first_row"), "first_row", 1, MOST_ROWS),
            tuple(Column.from_json(column) for column in columns),
            None if worksheet is None else values.text(worksheet, "worksheet", 255),
        )


@dataclass(frozen=True)
class Mend:
    """Sets a cell's text, a row's meaning (with no `column`) or a column's role (with no `row`).

    With `was`, it follows that row or heading wherever it moves, and does nothing if it is gone.
    With `alike`, it holds for every cell of the column that has the same text.
    """

    to: str
    row: int | None = None
    column: int | None = None
    worksheet: str | None = None
    player: str | None = None
    was: str | None = None
    alike: bool = False

    @classmethod
    def from_json(cls, value: object) -> Self:
        given = given_in(value, "mends", [field.name for field in fields(cls)])
        for key, least, most in (("row", 1, MOST_ROWS), ("column", 0, MOST_COLUMNS - 1)):
            values.whole(given.get(key, least), key, least, most)
        for key in given.keys() & {"worksheet", "was"}:
            given[key] = values.text(given[key], key, 255)
        given["to"] = values.text(given.get("to"), "to", LONGEST_MEND)
        if "row" not in given:
            values.whole(given.get("column"), "column")
            values.one_of(given["to"], "to", (*ROLES, LEFT_OUT))
        elif "column" not in given:
            values.one_of(given["to"], "to", ROW_MEANINGS)
        if "player" in given:
            given["player"] = read_name(given["player"], "player")
        values.flag(given.get("alike", False), "alike")
        return cls(**given)


@dataclass(frozen=True)
class Choices:
    """None means "work it out". `hook` is whether bids that add up to the cards are a slip."""

    date_order: DateOrder | None = None
    score_column: ScoreColumn | None = None
    scoring: Scoring | None = None
    hook: bool = True
    layout: Layout | None = None
    skip_worksheets: tuple[str, ...] = ()
    rows_are: RowsAre | None = None
    cards_from: CardsFrom | None = None
    turn: bool = True
    mends: tuple[Mend, ...] = ()

    def to_json(self) -> dict[str, Any]:
        spelled = asdict(self)
        spelled |= {key: list(spelled[key]) for key in ("skip_worksheets", "mends")}
        if self.scoring and self.scoring.name:
            spelled["scoring"] = self.scoring.name
        if self.layout:
            spelled["layout"]["columns"] = list(spelled["layout"]["columns"])
        return spelled

    @classmethod
    def from_json(cls, value: object) -> Self:
        """Check choices from outside, or raise `InvalidError`. Every key is optional."""
        given = given_in(value, "choices", [field.name for field in fields(cls)])
        skip = values.items(given.get("skip_worksheets", []), "skip_worksheets", 0, MOST_WORKSHEETS)
        mends = values.items(given.get("mends", []), "mends", 0, MOST_MENDS)
        return cls(
            **{key: values.one_of(given[key], key, ANSWERS[key]) for key in ANSWERS.keys() & given},
            scoring=Scoring.read(given["scoring"]) if "scoring" in given else None,
            hook=values.flag(given.get("hook", True), "hook"),
            layout=Layout.from_json(given["layout"]) if "layout" in given else None,
            skip_worksheets=tuple(values.text(name, "skip_worksheets", 255) for name in skip),
            turn=values.flag(given.get("turn", True), "turn"),
            mends=tuple(map(Mend.from_json, mends)),
        )


def given_in(value: object, name: str, known: Collection[str]) -> dict[str, Any]:
    """Return an object from outside without its nulls, which mean "not given"."""
    return {k: item for k, item in values.record(value, name, known).items() if item is not None}


def columns_problem(columns: tuple[Column, ...]) -> str | None:
    """Say why no games can be read from such columns, if that is so."""
    meanings = {(column.role, name_key(column.player or "")) for column in columns}
    if not len(columns) == len(meanings) == len({column.index for column in columns}):
        return _("Give each column one meaning, and each meaning one column.")
    by_row = ("player", "") in meanings
    seats: dict[str, set[Role]] = {}
    for role, player in meanings:
        if bool(player) != (role in SEAT_ROLES and not by_row):
            return _("Point out a column of players, or else say whose each score column is.")
        if role in SEAT_ROLES:
            seats.setdefault(player, set()).add(role)
    scores = {"points", "total"}
    with_hands = all(
        "one-cell" in roles or ("bid" in roles and roles & {"tricks", *scores})
        for roles in seats.values()
    )
    totals_only = all(roles <= scores for roles in seats.values())
    if not seats or not (with_hands or totals_only):
        return _("Every player needs bids with tricks or points, or else just a total.")
    return None
