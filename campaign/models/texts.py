from django.contrib.postgres.fields import ArrayField
from django.db import models

from campaign.models.table import Campaign


class SharedText(models.Model):
    """What the editors of one text share. Without it, the text starts again from its piece."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=80)
    # Names the seed that the state grew from. States of different lineages cannot be merged.
    lineage = models.CharField(max_length=16)
    state = models.BinaryField()

    # The stretch of editing under way: its entry, its latest edit, and the seats still at it.
    entry = models.PositiveIntegerField(null=True, blank=True)
    edited = models.DateTimeField(null=True, blank=True)
    writers = ArrayField(models.CharField(max_length=20), default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="text_key")]

    def __str__(self) -> str:
        return self.key
