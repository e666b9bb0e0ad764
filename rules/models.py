from django.db import models


class Fixture(models.Model):
    """One version of one rules file. It never changes; a newer one replaces it."""

    digest = models.CharField(primary_key=True, max_length=64)
    key = models.CharField(max_length=60)
    text = models.TextField()
    loaded = models.DateTimeField()
    # It came with Sitch, and goes when a release drops it. The others are the host's own.
    bundled = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.key} {self.digest[:8]}"
