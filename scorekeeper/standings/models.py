from datetime import UTC, date
from uuid import UUID

from django.db import models

from scorekeeper.games.models import Game
from scorekeeper.leagues.models import League, Player, Season


class Result(models.Model):
    """One player's part in one game that counts, and their running tallies after it.

    Because each row carries the tallies so far, a table needs one row a player however long the
    history is, and a change to a game touches only the rows from that game on.
    """

    league = models.ForeignKey(League, models.CASCADE, related_name="results", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="results")
    player = models.ForeignKey(Player, models.CASCADE, related_name="results", db_index=False)
    order = models.CharField(max_length=60)

    # What happened: see `results.py`. `partners` counts team-mates among the tied.
    kind = models.CharField(max_length=8)
    place = models.PositiveSmallIntegerField()
    opponents = models.PositiveSmallIntegerField()
    tied = models.PositiveSmallIntegerField()
    partners = models.PositiveSmallIntegerField()
    total = models.BigIntegerField()
    lowest_wins = models.BooleanField()
    hands = models.PositiveSmallIntegerField()
    made = models.PositiveSmallIntegerField()
    run = models.PositiveSmallIntegerField()
    comeback = models.BigIntegerField()
    bids = models.JSONField()

    # Where its team came. `team` is the team's first seat; whoever plays alone is a team too.
    team = models.PositiveSmallIntegerField(default=0)
    team_place = models.PositiveSmallIntegerField(default=0)
    teams = models.PositiveSmallIntegerField(default=0)
    teams_tied = models.PositiveSmallIntegerField(default=0)

    # What follows from the games before: see `ledger.py`. `number` counts the league's games.
    number = models.PositiveIntegerField(default=0)
    career = models.JSONField(default=dict)
    season = models.JSONField(default=dict)

    class Meta:
        indexes = [
            models.Index(fields=["league", "order"]),
            models.Index(fields=["player", "order"]),
        ]

    def __str__(self) -> str:
        return f"{self.player}: place {self.team_place}"


class Ledger(models.Model):
    """If `stale_from` is set, the running tallies are out of date from that order on."""

    league = models.OneToOneField(League, models.CASCADE, primary_key=True, related_name="ledger")
    stale_from = models.CharField(max_length=60, null=True)  # noqa: DJ001

    def __str__(self) -> str:
        return str(self.league)


class Summary(models.Model):
    """The results of a player, or with none of a whole league, added up as far as `up_to`.

    A change to any of those results deletes it. See `summaries.py`.
    """

    league = models.ForeignKey(League, models.CASCADE, related_name="summaries")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="+")
    up_to = models.CharField(max_length=60, default="")
    counts = models.JSONField(default=dict)

    class Meta:
        verbose_name_plural = "summaries"

    def __str__(self) -> str:
        return f"{self.player or self.league} up to {self.up_to}"


def order_of(game: Game) -> str:
    """Return a text that sorts games by the day played, then by when they began."""
    return (
        f"{day_begins(game.played_on)}{game.created_at.astimezone(UTC):%Y%m%d%H%M%S%f}{game.pk.hex}"
    )


def day_begins(day: date) -> str:
    return day.isoformat().replace("-", "")


def day_ends(day: date) -> str:
    return f"{day_begins(day)}a"


def within(results: models.QuerySet[Result], season: Season | None) -> models.QuerySet[Result]:
    if season is None:
        return results
    return results.filter(order__gte=day_begins(season.starts), order__lt=day_ends(season.ends))


def day_of(order: str) -> date:
    return date.fromisoformat(order[:8])


def game_of(order: str) -> UUID:
    return UUID(order[-32:])
