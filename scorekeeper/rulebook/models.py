import uuid

from django.db import models
from django.urls import reverse

from accounts.models import User
from scorekeeper.common.addresses import new_secret

LONGEST_NAME = 60


class SavedRules(models.Model):
    """`rules` are a preset and changes to it. Whoever has `token` can read them."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(User, models.CASCADE, related_name="saved_rules")
    name = models.CharField(max_length=LONGEST_NAME)
    rules = models.JSONField()
    token = models.CharField(max_length=32, unique=True, default=new_secret)

    class Meta:
        ordering = ["name"]
        verbose_name_plural = "saved rules"
        constraints = [models.UniqueConstraint(fields=["owner", "name"], name="one_set_a_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("shared-rules", args=[self.token])
