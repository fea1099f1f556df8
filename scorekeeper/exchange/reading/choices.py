"""What the user settles where the file doesn't."""

from dataclasses import asdict, dataclass, fields
from typing import Any, Literal, Self, get_args

from scorekeeper.rules import values
from scorekeeper.rules.i18n import gettext as _
from scorekeeper.rules.names import name_key, read_name
from scorekeeper.rules.scoring import Scoring

from .limits import MOST_COLUMNS, MOST_ROWS, MOST_WORKSHEETS

DateOrder = Literal["day-first", "month-first"]
ScoreColumn = Literal["per-hand", "running"]
SharedRole = Literal["game", "date", "hand", "cards", "trump", "dealer", "player"]
# "one-cell" holds bid/tricks=points.
SeatRole = Literal["bid", "tricks", "adjustment", "points", "total", "one-cell"]
Role = SharedRole | SeatRole

SEAT_ROLES: tuple[Role, ...] = get_args(SeatRole)
ROLES: tuple[Role, ...] = get_args(SharedRole) + SEAT_ROLES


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
class Choices:
    """None means "work it out". `hook` is whether bids that add up to the cards are a slip."""

    date_order: DateOrder | None = None
    score_column: ScoreColumn | None = None
    scoring: Scoring | None = None
    hook: bool = True
    layout: Layout | None = None
    skip_worksheets: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        spelled = asdict(self)
        spelled["skip_worksheets"] = list(self.skip_worksheets)
        if self.scoring and self.scoring.name:
            spelled["scoring"] = self.scoring.name
        if self.layout:
            spelled["layout"]["columns"] = list(spelled["layout"]["columns"])
        return spelled

    @classmethod
    def from_json(cls, value: object) -> Self:
        """Check choices from outside, or raise `InvalidError`. Every key is optional."""
        record = values.record(value, "choices", [field.name for field in fields(cls)])
        given = {key: item for key, item in record.items() if item is not None}
        for key, options in (("date_order", DateOrder), ("score_column", ScoreColumn)):
            if key in given:
                values.one_of(given[key], key, get_args(options))
        skip = values.items(given.get("skip_worksheets", []), "skip_worksheets", 0, MOST_WORKSHEETS)
        return cls(
            date_order=given.get("date_order"),
            score_column=given.get("score_column"),
            scoring=Scoring.read(given["scoring"]) if "scoring" in given else None,
            hook=values.flag(given.get("hook", True), "hook"),
            layout=Layout.from_json(given["layout"]) if "layout" in given else None,
            skip_worksheets=tuple(values.text(name, "skip_worksheets", 255) for name in skip),
        )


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
