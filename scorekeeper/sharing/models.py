from django.db import models

from scorekeeper.leagues.models import League


class Redraw(models.Model):
    """Its stamp changes when a league's live pages must be drawn again, though no game changed."""

    league = models.OneToOneField(League, models.CASCADE, primary_key=True, related_name="redraw")
    stamp = models.UUIDField()

    def __str__(self) -> str:
        return str(self.stamp)
