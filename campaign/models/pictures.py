from django.db import models

from campaign.models.table import Campaign


class Picture(models.Model):
    """One picture in each of its sizes, as WebP. Pieces and texts hold only its key."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=40)
    # Until `loose_until` it is kept though nothing holds it, and the seat that sent it may see it.
    seat = models.CharField(max_length=20, blank=True)
    loose_until = models.DateTimeField(null=True, blank=True, db_index=True)
    # No entry up to this one names it, and that one was last found to keep it.
    since = models.PositiveIntegerField(default=0)
    kept_by = models.PositiveIntegerField(null=True, blank=True)
    # The key of the picture that it was cropped from.
    source = models.CharField(max_length=40, blank=True)
    weight = models.PositiveIntegerField()

    # A size that would be the same as the next larger is empty.
    face = models.BinaryField()
    small = models.BinaryField(default=b"")
    medium = models.BinaryField(default=b"")
    large = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="picture_key")]

    def __str__(self) -> str:
        return self.key
