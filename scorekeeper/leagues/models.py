import uuid
from datetime import date
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from scorekeeper.rules.names import LONGEST_NAME


class Role(models.IntegerChoices):
    """Each role may do all that the ones before it may."""

    VIEWER = 10, _("Viewer")
    SCORER = 20, _("Scorer")
    OWNER = 30, _("Owner")


class League(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(_("name"), max_length=60)
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    private_to = models.OneToOneField(
        User, models.CASCADE, null=True, blank=True, related_name="private_league"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return gettext("My games") if self.is_private else self.name

    @property
    def is_private(self) -> bool:
        return self.private_to_id is not None

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)


class Membership(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "user"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.user.display_name} in {self.league}"


class Player(models.Model):
    """A name in a league. `key` is the name as it is compared: see `rules.names.name_key`."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    league = models.ForeignKey(League, models.CASCADE, related_name="players")
    name = models.CharField(_("name"), max_length=LONGEST_NAME)
    key = models.TextField(editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "key"], name="one_player_a_name")]

    def __str__(self) -> str:
        return self.name
