"""Works out what each column holds from a row of headings and the rows around it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import cast

from scorekeeper.rules.names import name_key

from .cells import NO_VALUE, counted, figure, is_blank, is_mistyped, is_score, split_one_cell
from .choices import SEAT_ROLES, Column, Role, columns_problem
from .dates import is_date
from .grid import Row, down
from .headings import is_aside, is_summary, is_total, player_and_role, role_of, says_absent, words

Columns = tuple[Column, ...]

_PLACING = {"bid", "date", "game", "hand", "cards"}
_WEEKDAY = {"day", "tag", "spieltag", "dag"}
_YES_OR_NO = ({"made", "gemacht", "gehaald"}, {"won", "gewonnen"})


def leftmost(header: Row) -> Row:
    """Cut off a second table beside the first: past a gap, it names the same things again."""
    for gap in (
        at for at in range(3, len(header.cells)) if header.at(at - 1) and not header.at(at)
    ):
        left, right = set(header.cells[:gap]) - {""}, header.cells[gap:]
        if len(left) > 2 and any(cell in left or role_of(cell) == "player" for cell in right):
            return replace(header, cells=header.cells[:gap])
    return header


def long_columns(header: Row) -> Columns | None:
    """A row per player per hand, or per player per game."""
    columns = _usable(known_columns(header), header)
    roles = {column.role for column in columns}
    if "player" not in roles or not roles & _PLACING:
        return None
    return None if columns_problem(columns) else columns


def suffixed_columns(header: Row) -> Columns | None:
    """Headings such as "Alice bid" and "Alice score"."""
    splits = {index: player_and_role(cell) for index, cell in enumerate(header.cells) if cell}
    names = {name_key(split[0]): split[0] for split in reversed(splits.values()) if split}
    columns = [Column(at, s[1], names[name_key(s[0])]) for at, s in splits.items() if s]
    # A column on its own, such as "Highest bid", is no player's.
    counts = Counter(column.player for column in columns)
    columns = [column for column in columns if counts[column.player] > 1]
    if len({column.player for column in columns}) < 2:
        return None
    return (*shared_columns(header), *_usable(columns, header))


def has_blocks(header: Row) -> bool:
    counts = Counter(map(role_of, header.cells))
    return max(counts["bid"], counts["points"]) >= 2


def block_columns(header: Row, names: Row) -> Columns | None:
    """Bid, tricks and points under each name, if `names` is the row that holds those."""
    seat_columns = [c for c in _usable(known_columns(header), header) if c.role in SEAT_ROLES]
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
    used = {at for at, cells in down(body).items() if any(map(split_one_cell, cells.values()))}
    seats = [index for index in sorted(used - taken) if not is_aside(header.at(index))]
    return (*shared, *(Column(index, "one-cell", header.at(index)) for index in seats))


def shared_columns(header: Row) -> Columns:
    return tuple(
        c for c in known_columns(header) if c.role not in SEAT_ROLES and c.role != "player"
    )


def heads_results(header: Row, below: Row) -> bool:
    return sum(figure(below.at(index)) is not None for index in _name_columns(header)) >= 2


def result_columns(header: Row, body: Sequence[Row]) -> Columns:
    """A column for each player, holding their total in each game or their points in each hand."""
    columns, below = list(shared_columns(header)), down(body)
    for index in _name_columns(header):
        cells = [cell for cell in below[index].values() if not (is_blank(cell) or is_absent(cell))]
        numbers = sum(cell == NO_VALUE or figure(cell) is not None for cell in cells)
        # A newcomer has so few scores that all of them can be mistyped.
        numbers += sum(map(is_mistyped, cells)) if len(cells) < 3 else 0
        if numbers and 3 * numbers >= len(cells):
            split = player_and_role(header.at(index))
            columns.append(Column(index, "total", split[0] if split else header.at(index)))
    return tuple(columns)


def by_content(columns: Columns, header: Row, body: Sequence[Row]) -> Columns:
    """Add the dates, and the numbers of hands and cards, where no known heading announces them."""
    found = {column.index: column for column in columns}
    roles = {column.role for column in columns}
    # Bids and tricks are small numbers too, and any of them could pass for a count.
    leading = "bid" not in roles
    for index, below in sorted(down(body[:200]).items()):
        heading, cells = header.at(index), list(below.values())
        role: Role | None = None
        if role_of(heading) == "date" and len(cells[0]) < 4 and cells[0].isdigit():
            found.pop(index, None)  # "Played" counts games.
            roles = {column.role for column in found.values()}
        if role_of(heading):
            continue
        if 2 * sum(map(is_date, cells)) > len(cells):
            role = "date"
        elif leading and not (is_aside(heading) and "date" in roles):
            role = None if is_summary(heading) else _what_is_counted(cells, roles)
        if role and role not in roles:
            found[index] = Column(index, role)
            roles.add(role)
        elif index in found:
            leading = False
    # Names and points with nothing to say of which game or hand are standings.
    are_standings = "player" in roles and not roles & _PLACING
    return tuple(c for c in found.values() if not (are_standings and c.role in SEAT_ROLES))


def _what_is_counted(cells: list[str], known: set[Role]) -> Role | None:
    counts, said = zip(*map(counted, cells), strict=True)
    numbers = [int(count) for count in counts if count.isascii() and count.isdigit()]
    if said[0] in {"hand", "cards", "game"}:
        return cast(Role, said[0])
    if len(numbers) < max(2, len(cells) / 2) or min(numbers) < 1 or len(set(numbers)) < 2:
        return None
    steps = list(pairwise(numbers))
    if numbers[0] == 1 and all(now in {1, before + 1} for before, now in steps):
        return "cards" if "hand" in known else "hand"
    climbs = len(numbers) > 2 and all(abs(now - before) <= 1 for before, now in steps)
    return "cards" if climbs and max(numbers) <= 20 else None


def is_absent(cell: str) -> bool:
    return says_absent(cell)


def _name_columns(header: Row) -> list[int]:
    cells = enumerate(header.cells)
    return [index for index, cell in cells if cell and not role_of(cell) and not is_aside(cell)]


def _usable(columns: Sequence[Column], header: Row) -> Columns:
    """Beside "Tricks", "Made" only says yes or no. With no bids, only the points can be kept."""
    tricks = {c: set(words(header.at(c.index)).split()) for c in columns if c.role == "tricks"}
    bare = {c: said - {"s", *words(c.player or "").split()} for c, said in tricks.items()}
    flags = ([c for c in bare if bare[c] <= flag] for flag in _YES_OR_NO)
    unused = next((some for some in flags if 0 < len(some) < len(tricks)), [])
    if all(column.role != "bid" for column in columns):
        unused = [column for column in columns if column.role in {"tricks", "adjustment"}]
    return tuple(column for column in columns if column not in unused)


def known_columns(header: Row) -> Columns:
    roles = {index: role_of(cell) for index, cell in enumerate(header.cells) if cell}
    dated = [index for index, role in roles.items() if role == "date"]
    if len(dated) > 1:
        # Beside "Date", a "Day" is the day of the week.
        roles |= {index: None for index in dated if words(header.at(index)) in _WEEKDAY}
    return tuple(Column(index, role) for index, role in roles.items() if role)
