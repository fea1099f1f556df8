from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """What a form made. `key` stands for the form as it was filled in: see `once.py`."""

    key = models.CharField(max_length=64, primary_key=True)
    made = models.CharField(max_length=36, blank=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.made
