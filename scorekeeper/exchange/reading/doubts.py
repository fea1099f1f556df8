"""Asks about a reading that makes no sense. The answer is a mend of the column or row."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from scorekeeper.rules.hand import MISSED
from scorekeeper.rules.i18n import gettext as _

from .cells import is_score
from .choices import TABLE_LEFT_OUT, Column, Role, columns_problem
from .columns import leftmost
from .errors import column_name, quoted
from .figures import Figures, figures, is_derived, is_out_of_scale
from .headings import is_aside, is_wordy, role_of, sums_up, trump_of, words
from .model import Game, Warnings
from .tables import Table

# Enough columns to tell the size of a score by, on a sheet that has hundreds of players.
_COMPARED = 24


def check_players(table: Table, warnings: Warnings) -> Table:
    """With no bids, any numbers pass for a player's. Leave out the columns that aren't."""
    names = {column.index: column.player for column in table.columns if column.player}
    if not table.header or any(len(roles) > 1 for roles in table.seats.values()) or table.has_hands:
        return table
    seats = {at: figures(table.sampled[at]) for at in names}
    unread = set(range(max(seats, default=0))) - {column.index for column in table.columns}
    texts = [at for at in unread if _mostly(table, at, lambda cell: _is_label(table, cell))]
    texts = [at for at in texts if at not in table.settled and not is_aside(table.headings[at])]
    if _holds_something_else(table, seats, texts):
        seats = {}
    for at in texts if seats and len(seats) <= 2 * len(texts) else ():
        _ask(table, at, _("Column %(column)s is left out. Does it name the players?"), warnings)
    dated = "date" in table.shared
    mostly_names = 2 * sum(is_wordy(table.header.at(at)) for at in seats) <= len(seats)
    wordy = {
        at: sums_up(heading) or is_score(names[at]) or (mostly_names and is_wordy(heading))
        for at in reversed(seats)
        if at not in table.settled and (heading := table.header.at(at))
    }
    # Partners share their totals, so the winners' are the best of the others'.
    paired = len(seats) > 3 and all(list(seats.values()).count(own) > 1 for own in seats.values())
    # The likeliest go first, so that no player is held against them.
    for at in sorted(wordy, key=wordy.__getitem__, reverse=True):
        order, others = list(seats), list(seats.values())
        own = others.pop(order.index(at))
        outer = at in {order[0], order[-1]}
        follows = not paired and is_derived(
            own, others, len(table.sample), dated=dated, outer=outer
        )
        if wordy[at] or follows or is_out_of_scale(own, others[:_COMPARED]):
            del seats[at]
            if not (wordy[at] and follows):
                problem = _("“%(heading)s” doesn't look like a player, so it is left out.")
                _ask(table, at, problem, warnings)
    # Names over several columns each, such as a bid and its points.
    bare = [
        at + 1 for at in seats if not table.header.at(at + 1) and _mostly(table, at + 1, is_score)
    ]
    for at in bare if len(bare) > 1 else ():
        _ask(table, at, _("Column %(column)s has numbers but no heading. What are they?"), warnings)
    columns = [c for c in table.columns if not c.player or c.index in seats]
    bids = all(0 <= value < 10 for own in seats.values() for value in own.values())
    if bids and len(bare) == len(seats) > 1:
        beside = [value for at in bare for value in figures(table.sampled[at]).values()]
        role: Role = "tricks" if all(0 <= value < 10 for value in beside) else "points"
        columns = [replace(c, role="bid") if c.player else c for c in columns]
        columns += [Column(at, role, names[at - 1]) for at in bare]
    return replace(table, columns=tuple(columns))


def check_beside(table: Table, warnings: Warnings) -> None:
    """A table beside this one that counts its own hands or dates holds games too."""
    if table.header and (gap := len(leftmost(table.header).cells)) > max(
        c.index for c in table.columns
    ):
        placing = {"hand", "cards", "date", "game"} & set(map(role_of, table.header.cells[gap:]))
        if placing and sum(at > gap for at in table.sampled) > 2:
            problem = _(
                "The games to the right of column %(column)s are left out. "
                "To import them, move them below the others in your file."
            )
            _ask(table, gap, problem, warnings)


def _holds_something_else(table: Table, seats: dict[int, Figures], texts: list[int]) -> bool:
    """Whether these are standings, or bids and tricks under headings that aren't known."""
    if texts and not any(map(table.is_placed, table.sample)):
        return True
    parts = [words(table.headings[at]).split() for at in seats]
    uses = Counter(word for some in parts for word in some)
    if sum(len(some) > 1 and all(uses[word] > 1 for word in some) for some in parts) > 3:
        return True
    counts = sum(0 < max(map(abs, own.values()), default=0) < 10 for own in seats.values())
    one_a_day = len({table.cell(row, "date") for row in table.sample}) == len(table.sample)
    return counts > 1 and not one_a_day and (bool(texts) or not any(map(role_of, table.headings)))


def _is_label(table: Table, cell: str) -> bool:
    """A dealer's or winner's name is among the headings, and so says nothing of the table."""
    return cell[:2].isalpha() and cell not in table.headings and not trump_of(cell)


def _mostly(table: Table, at: int, holds: Callable[[str], bool]) -> bool:
    return 2 * sum(map(holds, table.sampled[at].values())) > len(table.sample)


def check_games(table: Table, games: Sequence[Game], warnings: Warnings) -> None:
    """Ask about a column if the games that it gives can't have been played."""
    if not table.header or any(game.transcript for game in games):
        return
    roles = {column.role: column.index for column in reversed(table.columns)}
    names = {name for game in games for name in game.players}
    if 2 * sum(is_score(name) or bool(role_of(name)) for name in names) > len(names):
        problem = _("The names in column %(column)s look like numbers or headings.")
        _ask(table, roles.get("player"), problem, warnings)
    hands = [hand for game in games for hand in game.hands]
    if 2 < len(games) == len(hands) and any(table.cell(r, "hand") != "1" for r in table.sample):
        problem = _("Column %(column)s makes each hand a game of its own. Is that right?")
        _ask(table, roles.get("game", roles.get("date")), problem, warnings)
    won = (
        (h.cards, [t for t in h.tricks if isinstance(t, int)])
        for h in hands
        if MISSED not in h.tricks
    )
    if sum(sum(tricks) != cards for cards, tricks in won) > max(2, len(hands) / 2):
        problem = _("The tricks seldom add up to the cards. Does column %(column)s hold tricks?")
        _ask(table, roles.get("tricks"), problem, warnings)


def check_unread(table: Table, players: Collection[str], warnings: Warnings) -> None:
    """A table that isn't understood may hold games, unless its rows are about players or sums."""
    if table.header and table.header.meaning != TABLE_LEFT_OUT and columns_problem(table.columns):
        rows = [row.cells for row in table.body if sum(map(is_score, row.cells)) > 1]
        about = Counter(cell for row in rows for cell in row if cell in players)
        if sum(not any(about[cell] == 1 or sums_up(cell) for cell in row) for row in rows) > 1:
            problem = _("The table that starts here isn't understood, so it is left out.")
            warnings.add("doubt", problem, table.place)


def _ask(table: Table, at: int | None, problem: str, warnings: Warnings) -> None:
    if at is not None and at not in table.settled:
        facts = {"heading": quoted(table.headings[at]), "column": column_name(at)}
        warnings.add("doubt", problem % facts, table.place, column=at)
