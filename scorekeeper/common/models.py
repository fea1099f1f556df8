from django.conf import settings
from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """Says that a form was sent and, if it makes something, what it `made`: see `once.py`."""

    key = models.CharField(max_length=64, primary_key=True)
    made = models.CharField(max_length=36, blank=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.made


class Tally(models.Model):
    """How many games were begun for an account on the last day that any were: see `limits`."""

    account = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    day = models.DateField()
    games = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.games} games on {self.day}"
