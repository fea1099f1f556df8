import uuid
from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_tasks_db.models import DBTaskResult

from accounts.models import User
from scorekeeper.games.models import Game
from scorekeeper.leagues.models import League, Player

LONGEST_FILE_NAME = 100
PATIENCE = timedelta(minutes=2)


def given_up_before() -> datetime:
    return timezone.now() - PATIENCE


class Staging(models.Model):
    """Marks a league that nobody can see: games wait in it until all are there.

    Once it has no `task` to fill it, and `touched_at` is stale, the league is rubbish.
    """

    league = models.OneToOneField(League, models.CASCADE, primary_key=True, related_name="+")
    task = models.ForeignKey(DBTaskResult, models.SET_NULL, null=True, related_name="+")
    touched_at = models.DateTimeField(default=timezone.now)
    games = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.games} hidden games"


class State(models.TextChoices):
    DRAFT = "draft", _("Not imported yet")
    RUNNING = "running", _("Under way")
    DONE = "done", _("Imported")
    FAILED = "failed", _("Failed")
    UNDONE = "undone", _("Undone")


class Job(models.Model):
    """Work that may outlast its request. Its progress is stored, so any worker can tell it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    status = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    staging = models.ForeignKey(Staging, models.SET_NULL, null=True, related_name="+")
    total = models.PositiveIntegerField(default=0)
    problem = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True
        ordering = ["-created_at"]

    @property
    def state(self) -> State:
        """A task that was given up can't note its failure, so silence counts as one."""
        staging = self.staging
        alive = staging and (staging.task_id or staging.touched_at >= given_up_before())
        return State.FAILED if self.status == State.RUNNING and not alive else State(self.status)

    @property
    def done(self) -> int:
        if self.state == State.RUNNING and self.staging:
            return self.staging.games
        return self.total if self.state == State.DONE else 0

    @property
    def failure(self) -> str | None:
        if self.state != State.FAILED:
            return None
        return self.problem or gettext("This was interrupted, and nothing was stored. Try again.")


class Import(Job):
    """`replaced` has the games that it corrected, as an archive has them, for an undo."""

    league = models.ForeignKey(League, models.CASCADE, related_name="imports")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="imports")
    name = models.CharField(max_length=LONGEST_FILE_NAME, blank=True)
    corrections = models.JSONField(default=dict)
    replaced = models.JSONField(default=list)
    new_players = models.ManyToManyField(Player, related_name="made_by")

    def __str__(self) -> str:
        return self.name or gettext("Pasted cells")

    def get_absolute_url(self) -> str:
        return reverse("import", args=[self.league_id, self.id])

    @property
    def is_open(self) -> bool:
        return self.state in {State.DRAFT, State.FAILED}


class Upload(models.Model):
    """An import's file, kept until its games are stored."""

    batch = models.OneToOneField(Import, models.CASCADE, primary_key=True, related_name="upload")
    data = models.BinaryField()

    def __str__(self) -> str:
        return str(self.batch)


class ImportedGame(models.Model):
    """`source` stands for the game as its sheet had it, however it is corrected afterwards.

    `totals` stands for its totals there, and is blank for a game that 0.1.0 imported.
    """

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="imported")
    batch = models.ForeignKey(Import, models.CASCADE, related_name="games")
    source = models.CharField(max_length=64)
    totals = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return self.source


class Memory(models.Model):
    """`sheets` has the headings and corrections of a league's imports, latest first."""

    league = models.OneToOneField(League, models.CASCADE, primary_key=True, related_name="+")
    sheets = models.JSONField(default=list)

    def __str__(self) -> str:
        return str(self.league)


class Restore(Job):
    """`archive` is the file, compressed, until its games are stored."""

    archive = models.BinaryField(null=True)
    user = models.ForeignKey(User, models.CASCADE, related_name="restores")
    league = models.ForeignKey(League, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Restore of {self.total} games"

    def get_absolute_url(self) -> str:
        return reverse("restore", args=[self.id])


class Export(models.Model):
    """A large file that the worker writes, for one user to fetch. With no league, it's all theirs.

    It is under way for as long as it has a `task` and no `headers`, which say what the file is.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="exports")
    league = models.ForeignKey(League, models.CASCADE, null=True, related_name="+")
    ending = models.CharField(max_length=4)
    task = models.ForeignKey(DBTaskResult, models.SET_NULL, null=True, related_name="+")
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField()
    headers = models.JSONField(default=dict)
    compressed = models.BinaryField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        kinds = {"xlsx": "Excel", "json": gettext("Archive"), "zip": gettext("My Scorekeeper data")}
        return kinds.get(self.ending, "CSV")

    def get_absolute_url(self) -> str:
        return reverse("prepared", args=[self.id])

    @property
    def state(self) -> State:
        if self.headers:
            return State.DONE
        return State.RUNNING if self.task_id else State.FAILED
