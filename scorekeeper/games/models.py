import uuid
from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from scorekeeper.common.addresses import new_secret
from scorekeeper.leagues.models import LONGEST_TITLE, League, Player
from scorekeeper.rules import entries
from scorekeeper.rules.entry_json import entry_from_json
from scorekeeper.rules.explain import game_name
from scorekeeper.rules.log import Line, Log
from scorekeeper.rules.sheet import Sheet
from scorekeeper.rules.snapshot import from_snapshot, to_snapshot
from scorekeeper.rules.start import blank_sheet
from scorekeeper.rules.table_rules import Rules


class Status(models.TextChoices):
    PLAYING = "playing"
    FINISHED = "finished"
    ENDED = "ended"


class ResultsMode(models.TextChoices):
    """How the table likes to enter a hand's results."""

    COUNTS = "counts", _("Tap each player's tricks")
    MISSED = "missed", _("Tap who missed")
    WINNERS = "winners", _("Tap the winner of each trick")


class Game(models.Model):
    """A game is its rules, its seats and its entries. `snapshot` and `status` follow from those.

    `rules` are those that it began with. An entry can change them, so read `sheet.rules`.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    league = models.ForeignKey(League, models.CASCADE, related_name="games")
    name = models.CharField(_("name"), max_length=LONGEST_TITLE, blank=True)
    rules = models.JSONField()
    first_dealer = models.PositiveSmallIntegerField(null=True)
    played_on = models.DateField(_("played on"))
    results_mode = models.CharField(max_length=10, choices=ResultsMode, default=ResultsMode.COUNTS)
    counts_if_ended = models.BooleanField(default=False)
    shows_chances = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)

    entry_count = models.PositiveIntegerField(default=0)
    version = models.PositiveIntegerField(default=0)
    status = models.CharField(max_length=10, choices=Status, default=Status.PLAYING)
    snapshot = models.JSONField(default=dict)

    class Meta:
        ordering = ["-played_on", "-created_at"]
        indexes = [
            models.Index(fields=["league", "played_on", "created_at"]),
            models.Index(fields=["league", "status", "played_on", "created_at"]),
        ]

    def __str__(self) -> str:
        return self.name or game_name(self.sheet.rules)

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.id])

    @cached_property
    def sheet(self) -> Sheet:
        rules = Rules.from_json(self.rules)
        return from_snapshot(self.snapshot, rules, self.first_dealer) or self.replay()

    @property
    def stamp(self) -> int:
        """Changes with anything about the game: also a name, which leaves the version as it is."""
        return round(self.changed_at.timestamp() * 1_000_000)

    @property
    def counts(self) -> bool:
        """Whether this game belongs in the standings."""
        if self.status == Status.ENDED:
            return self.counts_if_ended and self.sheet.has_scores
        return self.status == Status.FINISHED

    def keep(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.snapshot = to_snapshot(sheet)
        self.status = sheet.status

    def lines(self) -> list[Line]:
        return [Line(row.entry, row.changed) for row in self.entries.all()]

    def replay(self) -> Sheet:
        """Work the sheet out afresh from the seats and entries."""
        seats = list(self.seats.select_related("player"))
        starters = [seat.player.name for seat in seats if not seat.latecomer]
        blank = blank_sheet(Rules.from_json(self.rules), starters, self.first_dealer)
        latecomers = [seat.player.name for seat in seats if seat.latecomer]
        return Log.replay(blank, self.lines(), latecomers).sheet


class UsedId(models.Model):
    """An id that a game has or had, so that a late retry can't bring a deleted game back."""

    id = models.UUIDField(primary_key=True)

    def __str__(self) -> str:
        return str(self.id)


class Seat(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.RESTRICT, related_name="seats")
    latecomer = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_player_a_seat"),
            models.UniqueConstraint(fields=["game", "player"], name="one_seat_a_player"),
        ]

    def __str__(self) -> str:
        return f"{self.number}: {self.player}"


class Entry(models.Model):
    """One line of a game's log.

    The entries of one tap share a `gesture`: the id of the first. `undone` only saves looking for
    the undo that names this entry. `way_back` saves Undo a replay: see `rules/rewinding.py`.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="entries", db_index=False)
    sequence = models.PositiveIntegerField()
    entry_id = models.UUIDField()
    kind = models.CharField(max_length=10)
    data = models.JSONField()
    changed = models.BooleanField()
    undone = models.BooleanField(default=False)
    way_back = models.JSONField(null=True, editable=False)
    gesture = models.UUIDField()
    device = models.CharField(max_length=16, blank=True)
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    guest_name = models.CharField(max_length=60, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["sequence"]
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["game", "sequence"], name="one_entry_a_place"),
            models.UniqueConstraint(fields=["game", "entry_id"], name="one_entry_an_id"),
        ]

    def __str__(self) -> str:
        return f"{self.sequence}: {self.kind}"

    @cached_property
    def entry(self) -> entries.Entry:
        return entry_from_json(self.data)

    @property
    def author_name(self) -> str:
        return self.author.display_name if self.author else self.guest_name or gettext("Someone")

    @property
    def stands(self) -> bool:
        return self.changed and not self.undone and self.kind != entries.Undo.kind


class Link(models.Model):
    """Lets whoever has it watch or score one game. Revoking a link deletes it."""

    class Role(models.TextChoices):
        WATCH = "watch"
        SCORE = "score"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="links")
    role = models.CharField(max_length=5, choices=Role)
    token = models.CharField(max_length=32, unique=True, default=new_secret)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return f"{self.role} link"

    def get_absolute_url(self) -> str:
        return reverse(self.role, args=[self.token])

    @property
    def events_url(self) -> str:
        return reverse("link-events", args=[self.token])
