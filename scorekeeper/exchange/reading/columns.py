"""Works out what each column holds from a row of headings and the rows around it."""

from collections import Counter
from collections.abc import Sequence

from scorekeeper.rules.names import name_key

from .cells import is_blank, is_number, is_score, split_one_cell
from .choices import SEAT_ROLES, Column, Role, columns_problem
from .grid import Row
from .headings import is_aside, is_summary, is_total, player_and_role, role_of, words

Columns = tuple[Column, ...]

_WEEKDAY = {"day", "tag", "spieltag", "dag"}


def long_columns(header: Row) -> Columns | None:
    """A row per player per hand, or per player per game."""
    columns = _known(header)
    roles = {column.role for column in columns}
    by_game = roles & {"date", "game"} and not roles & {"hand", "cards"}
    if "player" not in roles or not ("bid" in roles or by_game):
        return None
    return None if columns_problem(columns) else columns


def suffixed_columns(header: Row) -> Columns | None:
    """Headings such as "Alice bid" and "Alice score"."""
    splits = {index: player_and_role(cell) for index, cell in enumerate(header.cells) if cell}
    bidders = {
        name_key(split[0]): split[0] for split in splits.values() if split and split[1] == "bid"
    }
    columns = [
        Column(index, split[1], bidders[name_key(split[0])])
        for index, split in splits.items()
        if split and name_key(split[0]) in bidders
    ]
    # A column on its own, such as "Highest bid", is no player's.
    counts = Counter(column.player for column in columns)
    columns = [column for column in columns if counts[column.player] > 1]
    if len({column.player for column in columns}) < 2:
        return None
    return (*shared_columns(header), *columns)


def has_blocks(header: Row) -> bool:
    return sum(role_of(cell) == "bid" for cell in header.cells) >= 2


def block_columns(header: Row, names: Row) -> Columns | None:
    """Bid, tricks and points under each name, if `names` is the row that holds those."""
    seat_columns = [column for column in _known(header) if column.role in SEAT_ROLES]
    counts = Counter(column.role for column in seat_columns)
    seat_columns = [column for column in seat_columns if counts[column.role] > 1]
    blocks: list[dict[Role, int]] = [{}]
    for column in seat_columns:
        if column.role in blocks[-1]:
            blocks.append({})
        blocks[-1][column.role] = column.index
    if len(blocks[-1]) == 1 < len(blocks[0]):
        blocks.pop()  # The sum of the bids, beside the last player.
    if any(block.keys() != blocks[0].keys() for block in blocks):
        return None
    if any(is_total(cell) or is_summary(cell) for cell in names.cells[: seat_columns[0].index]):
        return None

    columns: list[Column] = []
    for block in blocks:
        above = names.cells[min(block.values()) : max(block.values()) + 1]
        found = {cell for cell in above if cell and not is_score(cell)}
        if len(found) > 1:
            return None
        # A ready-made sheet has more blocks than there are players.
        columns += [Column(index, role, name) for name in found for role, index in block.items()]
    if len(columns) < 2 * len(blocks[0]):
        return None
    # A heading merged over both rows is stored in the upper one.
    shared = shared_columns(header)
    roles = {column.role for column in shared}
    upper = [
        column
        for column in shared_columns(names)
        if not header.at(column.index)
        and column.role not in roles
        and not names.at(column.index + 1)[:1].isdigit()
    ]
    return (*shared, *upper, *columns)


def heads_one_cells(header: Row, below: Row) -> bool:
    return sum(bool(header.at(i) and split_one_cell(c)) for i, c in enumerate(below.cells)) >= 2


def one_cell_columns(header: Row, body: Sequence[Row]) -> Columns:
    """A column for each player, holding "bid/tricks=points"."""
    shared = shared_columns(header)
    taken = {column.index for column in shared}
    used = {i for row in body for i, cell in enumerate(row.cells) if split_one_cell(cell)}
    seats = [index for index in sorted(used - taken) if not is_aside(header.at(index))]
    return (*shared, *(Column(index, "one-cell", header.at(index)) for index in seats))


def shared_columns(header: Row) -> Columns:
    return tuple(c for c in _known(header) if c.role not in SEAT_ROLES and c.role != "player")


def heads_results(header: Row, below: Row) -> bool:
    roles = {role_of(cell) for cell in header.cells}
    if not roles & {"date", "game"} or roles & {"hand", "cards", "bid", "tricks"}:
        return False
    # Bids and tricks must not pass for totals.
    splits = [player_and_role(cell) for cell in header.cells]
    if any(split and split[1] in {"bid", "tricks"} for split in splits):
        return False
    return sum(is_number(below.at(index)) for index in _name_columns(header)) >= 2


def result_columns(header: Row, body: Sequence[Row]) -> Columns:
    """A column for each player, holding their total in each game."""
    numbers: Counter[int] = Counter()
    texts: Counter[int] = Counter()
    for row in body:
        for index, cell in enumerate(row.cells):
            if not is_blank(cell) and not is_absent(cell):
                (numbers if is_number(cell) else texts)[index] += 1
    columns = [column for column in shared_columns(header) if column.role in {"date", "game"}]
    for index in _name_columns(header):
        if numbers[index] >= max(texts[index], 1):
            split = player_and_role(header.at(index))
            columns.append(Column(index, "total", split[0] if split else header.at(index)))
    return tuple(columns)


def is_absent(cell: str) -> bool:
    return cell.casefold() in {"x", "n/a", "na", "absent", "away", "dnp", "abwesend", "afwezig"}


def _name_columns(header: Row) -> list[int]:
    cells = enumerate(header.cells)
    return [index for index, cell in cells if cell and not role_of(cell) and not is_aside(cell)]


def _known(header: Row) -> Columns:
    roles = {index: role_of(cell) for index, cell in enumerate(header.cells) if cell}
    dated = [index for index, role in roles.items() if role == "date"]
    if len(dated) > 1:
        # Beside "Date", a "Day" is the day of the week.
        roles |= {index: None for index in dated if words(header.at(index)) in _WEEKDAY}
    return tuple(Column(index, role) for index, role in roles.items() if role)
