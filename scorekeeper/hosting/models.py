from django.db import models


class Usage(models.Model):
    """How many writing requests an account or address made in one minute, over all processes."""

    who = models.CharField(max_length=60)
    minute = models.BigIntegerField()
    requests = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["minute", "who"], name="one_count_a_minute")]

    def __str__(self) -> str:
        return f"{self.who}: {self.requests}"
