"""Turns a night's players and past rounds into the numbers that `draw` takes, and back."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from random import Random
from uuid import UUID

from django.utils.translation import gettext as _

from scorekeeper.games.models import Seat
from scorekeeper.leagues.models import Player
from scorekeeper.rules import limits
from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.names import check_distinct, name_key

from .attendance import Names, Side
from .draw.new_faces import new_faces
from .draw.tables import Round, by_standing
from .leaderboard import leaderboard
from .models import Night, Seating
from .round_rules import sizes_for


@dataclass(frozen=True)
class Wish:
    """How to seat a round. In a final of the `top` few, the others play on unless they `watch`.

    A round that `is_last` does away with those that were planned after it.
    """

    seating: str | None = None
    tables: Names | None = None
    top: int | None = None
    watch: bool = False
    is_last: bool = False


class Draw:
    """One round's draw. Sides are numbered in the order that they came."""

    def __init__(self, night: Night, number: int, sides: Sequence[Side], seed: int) -> None:
        self.night, self.number = night, number
        self.sides = dict(enumerate(sides))
        self.width = len(sides[0])
        self.random = Random(f"{seed} {number}")  # noqa: S311
        self.plan: list[Round] = []
        self.played, self.first_deals = self._history()

    def tables(self, wish: Wish, planned: Sequence[Round]) -> list[list[Player]]:
        """Return each table's players in seat order."""
        if wish.tables is not None:
            return self._by_hand(wish.tables)
        rest, final = list(self.sides), []
        if wish.top:
            self._check_final(wish.top)
            best = self._best_first()
            final, rest = [best[: wish.top // self.width]], best[wish.top // self.width :]
        if wish.watch or len(rest) < 2:
            return [self._seated(table) for table in final]
        sizes = sizes_for(len(rest), self.night.table_size, self.night.rules)
        if (wish.seating or self.night.seating) == Seating.STANDING:
            drawn = by_standing(rest if final else self._best_first(), sizes, self.played)
        else:
            drawn, *self.plan = new_faces(
                rest,
                sizes,
                rounds=1 if final else self.night.rounds - self.number + 1,
                played=self.played,
                planned=planned,
                seed=self.random.getrandbits(32),
            )
        return [self._seated(table) for table in (*final, *drawn)]

    def first_dealer(self, players: Sequence[Player]) -> int:
        """Return the first seat of those whose players have had the fewest first deals."""
        return min(range(len(players)), key=lambda seat: self.first_deals[players[seat].pk])

    def _history(self) -> tuple[list[Round], Counter[UUID]]:
        side_of = {player.pk: key for key, side in self.sides.items() for player in side}
        rounds: dict[int, dict[UUID, list[UUID]]] = defaultdict(lambda: defaultdict(list))
        first_deals: Counter[UUID] = Counter()
        seats = Seat.objects.filter(
            game__night_table__night=self.night, game__night_table__round__lt=self.number
        )
        for number, game, player, seat, dealer in seats.values_list(
            "game__night_table__round", "game", "player", "number", "game__first_dealer"
        ):
            first_deals[player] += seat == dealer
            rounds[number][game].append(player)

        def as_sides(players: list[UUID]) -> list[int]:
            # Those who have left still made their table a larger one.
            gone = [-player.int for player in players if player not in side_of]
            return sorted({side_of[one] for one in players if one in side_of}) + gone[:: self.width]

        return [list(map(as_sides, tables.values())) for tables in rounds.values()], first_deals

    def _best_first(self) -> list[int]:
        standings = leaderboard(self.night)
        if not any(row.played for row in standings):
            return self.random.sample(list(self.sides), len(self.sides))
        places = {row.player_id: index for index, row in enumerate(standings)}
        return sorted(self.sides, key=lambda side: places.get(self.sides[side][0].pk, len(places)))

    def _seated(self, table: Sequence[int]) -> list[Player]:
        """Shuffle a table. Partners sit opposite each other."""
        sides = [self.sides[side] for side in self.random.sample(table, len(table))]
        return list(chain(*zip(*sides, strict=True)))

    def _check_final(self, top: int) -> None:
        fewest, most = 2 * self.width, min(len(self.sides) * self.width, limits.MOST_PLAYERS)
        if not fewest <= top <= most or top % self.width:
            problem = _("A final can seat from %(fewest)d to %(most)d players, and splits no pair.")
            raise InvalidError(problem % {"fewest": fewest, "most": most}, field="top")

    def _by_hand(self, tables: Names) -> list[list[Player]]:
        check_distinct(chain(*tables), "tables")
        here = {player.key: player for side in self.sides.values() for player in side}
        seated = {name_key(name): name for name in chain(*tables)}
        if strangers := [name for key, name in seated.items() if key not in here]:
            problem = _("%(name)s isn't here. Add them to the night's players first.")
            raise InvalidError(problem % {"name": strangers[0]}, field="tables")
        if forgotten := [player for key, player in here.items() if key not in seated]:
            problem = _("%(name)s is here, and has no table.")
            raise InvalidError(problem % {"name": forgotten[0]}, field="tables")
        return [self._opposite([here[name_key(name)] for name in table]) for table in tables]

    def _opposite(self, players: list[Player]) -> list[Player]:
        side_of = {player: side for side in self.sides.values() for player in side}
        sides: dict[Side, list[Player]] = defaultdict(list)
        for player in players:
            sides[side_of[player]].append(player)
        if len(sides) < 2 or any(len(side) != self.width for side in sides.values()):
            problem = _("Seat two players or more at each table, and keep each pair together.")
            raise InvalidError(problem, field="tables")
        return list(chain(*zip(*sides.values(), strict=True)))
