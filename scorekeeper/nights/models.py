import secrets
import uuid
from functools import cached_property

from django.db import models
from django.db.models import Exists, Max, OuterRef
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.common.addresses import new_secret
from scorekeeper.games.models import Game, Status
from scorekeeper.leagues.models import LONGEST_TITLE, League, Ranking, Season

MOST_PLAYERS, MOST_ROUNDS = 200, 20


class Seating(models.TextChoices):
    MIX = "mix", _("New faces")
    STANDING = "standing", _("By standing")


def new_seed() -> int:
    return secrets.randbits(31)


class NightQuerySet(models.QuerySet["Night"]):
    def unfinished(self) -> "NightQuerySet":
        """Those whose `status` is playing."""
        last = Table.objects.filter(night=OuterRef("pk"), round=OuterRef("rounds"))
        goes_on = ~Exists(last) | Exists(last.filter(game__status=Status.PLAYING))
        return self.filter(goes_on, ended_at=None)

    def within(self, season: Season | None) -> "NightQuerySet":
        return self.filter(played_on__range=(season.starts, season.ends)) if season else self.all()


class Night(models.Model):
    """Rounds of a league's games. Who sat where is in the games, and the leaderboard follows.

    `here` holds the sides that the next round will seat, each a list of players' ids: see
    `attendance.py`. `plan` holds the later rounds of the last search for new faces. `revision`
    goes up with every change, so that a draw made outside the lock can tell if it is stale.
    `rounds_before_final` is what `rounds` goes back to if a final that cut it is taken back.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    league = models.ForeignKey(League, models.CASCADE, related_name="nights")
    name = models.CharField(max_length=LONGEST_TITLE, blank=True)
    played_on = models.DateField()
    table_size = models.PositiveSmallIntegerField()
    rounds = models.PositiveSmallIntegerField()
    rounds_before_final = models.PositiveSmallIntegerField(null=True)
    rules = models.JSONField()
    seating = models.CharField(max_length=10, choices=Seating, default=Seating.MIX)
    ranking = models.CharField(max_length=10, choices=Ranking, blank=True)
    place_points = models.JSONField()
    here = models.JSONField(default=list)
    plan = models.JSONField(default=list)
    seed = models.PositiveIntegerField(default=new_seed)
    revision = models.PositiveIntegerField(default=0)
    result_token = models.CharField(max_length=32, unique=True, default=new_secret)
    created_at = models.DateTimeField(default=timezone.now)
    seated_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    objects = NightQuerySet.as_manager()

    class Meta:
        ordering = ["-played_on", "-created_at"]

    def __str__(self) -> str:
        weekday = {"weekday": date_format(self.played_on, "l")}
        return self.name or gettext("%(weekday)s night") % weekday

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.id])

    @property
    def result_url(self) -> str:
        return reverse("shared-night", args=[self.result_token])

    @property
    def decimals(self) -> int:
        """How to show its points, as `floatformat` takes it. Thirds and quarters need two."""
        return -1 if self.ranking else 2

    @cached_property
    def seated(self) -> int:
        """The number of the latest round that has tables, or 0."""
        return self.tables.aggregate(last=Max("round"))["last"] or 0

    @cached_property
    def still_playing(self) -> int:
        """How many tables of the latest round are."""
        return self.tables.filter(round=self.seated, game__status=Status.PLAYING).count()

    @property
    def reopened(self) -> "models.QuerySet[Table]":
        """Tables of earlier rounds whose games a correction has left unfinished."""
        return self.tables.filter(round__lt=self.seated, game__status=Status.PLAYING)

    @property
    def status(self) -> str:
        if self.ended_at:
            return Status.ENDED
        done = self.seated == self.rounds and not self.still_playing
        return Status.FINISHED if done else Status.PLAYING

    @property
    def is_over(self) -> bool:
        return self.status != Status.PLAYING


class Table(models.Model):
    """One table in one round. `finished_at` dates the end of its game; no correction moves it."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="tables", db_index=False)
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    game = models.OneToOneField(Game, models.CASCADE, related_name="night_table")
    is_final = models.BooleanField(default=False)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["round", "number"]
        constraints = [
            models.UniqueConstraint(fields=["night", "round", "number"], name="one_game_a_table")
        ]

    def __str__(self) -> str:
        return gettext("Round %(round)d, table %(number)d") % vars(self)


class TableLink(models.Model):
    """Scores the games of the table with this number, all night. Revoking it makes a new one."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    night = models.ForeignKey(Night, models.CASCADE, related_name="links", db_index=False)
    number = models.PositiveSmallIntegerField()
    token = models.CharField(max_length=32, unique=True, default=new_secret)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["night", "number"], name="one_link_a_table")]

    def __str__(self) -> str:
        return gettext("Table %(number)d") % vars(self)

    def get_absolute_url(self) -> str:
        return reverse("table-link", args=[self.token])


class Screen(models.Model):
    """The address of a league's screen in the room. Revoking it makes a new one."""

    league = models.OneToOneField(League, models.CASCADE, primary_key=True, related_name="screen")
    token = models.CharField(max_length=32, unique=True, default=new_secret)

    def __str__(self) -> str:
        return str(self.league)

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.token])
