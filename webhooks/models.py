"""None of this is in a snapshot, the journal or an export."""

from django.db import models
from django.utils import timezone

from campaign.models import Campaign

WAITING = models.Q(settled__lt=models.F("changed"))


class Webhook(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    # Discord's id for it.
    snowflake = models.CharField(max_length=20)
    token = models.CharField(max_length=200)
    thread = models.CharField(max_length=20, blank=True)
    # One sender at a time holds it, for one request.
    holder = models.CharField(max_length=32, blank=True)
    held_until = models.DateTimeField(default=timezone.now)
    # When Discord's rate limit is over, or the pause after a failure.
    not_before = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0)
    requests = models.PositiveIntegerField(default=0)
    # The newest entry that the last review took in.
    reviewed = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Webhook {self.snowflake}"


class Kind(models.TextChoices):
    """The MC switches the first four on and off."""

    TALK = "talk"
    ROLLS = "rolls"
    RECAPS = "recaps"
    NUDGES = "nudges"
    GREETING = "greeting"
    # It posts nothing, but finds the messages whose entries have been rewritten.
    REVIEW = "review"


class Message(models.Model):
    """Names something for the channel to show. Its words are worked out only as it is sent."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="messages", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    # The number of its entry or game session, or the id of the seat to nudge.
    subject = models.BigIntegerField()
    # The entry that queued it, which gives its place in the queue.
    cause = models.PositiveIntegerField()
    # It waits for as long as the channel has caught up with fewer changes than there have been.
    changed = models.PositiveIntegerField(default=1)
    settled = models.PositiveIntegerField(default=0)
    # For each part in the channel, Discord's id and a digest of what it says.
    posted = models.JSONField(default=list, db_default=[])
    # A digest of its entry, as that was when the channel caught up.
    digest = models.CharField(max_length=32, blank=True, db_default="")
    # Discord has refused its speaker's name.
    unnamed = models.BooleanField(db_default=False)
    sent = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["webhook", "kind", "subject"], name="message_once")
        ]
        indexes = [
            models.Index(fields=["webhook", "cause"], condition=WAITING, name="message_waiting"),
            models.Index(
                fields=["subject"], condition=models.Q(kind="nudges"), name="message_nudge"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.subject}"
