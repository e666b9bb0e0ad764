import json
from functools import cached_property

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone

from campaign.models.table import Campaign, Role, Seat
from rules.engine.state.events import Event
from rules.engine.state.pieces import Line
from rules.engine.state.values import AND, ONLY


class Entries(models.QuerySet["Entry"]):
    def standing(self) -> "Entries":
        """An entry and its undo cancel out."""
        return self.filter(undone=False, undoes=None)

    def seen_by(self, seat: Seat) -> "Entries":
        """What `Seat.sees` lets through."""
        seen = models.Q(audience=ONLY + seat.key)
        if seat.is_mc:
            return self.filter(seen | ~models.Q(audience__startswith=ONLY))
        among_them = rf"(^|\{AND}){seat.key}(\{AND}|$)"
        return self.filter(seen | models.Q(audience="") | models.Q(audience__regex=among_them))


class Entry(models.Model):
    """One action: who took it, how the log words it, and what it changed."""

    class Undo(models.TextChoices):
        OWN = "own", "by whoever did it, or the MC"
        MC = "mc", "by the MC only"
        NEVER = "never"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    number = models.PositiveIntegerField()
    created = models.DateTimeField(default=timezone.now)
    session = models.PositiveIntegerField(default=0)
    # It came after that game session had ended.
    between = models.BooleanField(default=False)
    action = models.CharField(max_length=40)
    seat = models.CharField(max_length=20, blank=True)
    actor = models.CharField(max_length=80, blank=True)
    # The key that the tap was sent with, and where it led. A retry gets the same answer.
    key = models.CharField(max_length=64, blank=True)
    leads_to = models.CharField(max_length=200, blank=True)

    # These four are its first line.
    event = models.CharField(max_length=30, default=Event.EDITED.value)
    about = ArrayField(models.TextField(), default=list)
    title = models.TextField()
    audience = models.TextField(blank=True)
    lines = models.JSONField(default=list)
    # The title of talk is its words, or nothing once they are removed. This is who said them.
    voice = models.CharField(max_length=80, blank=True)
    corrected = models.BooleanField(default=False)
    roll = models.JSONField(default=dict)
    # Kept out of the running log: a step of creation, a stretch of editing.
    quiet = models.BooleanField(default=False)

    changes = models.JSONField(default=list)
    # The values that it changed and the pieces that it used, for finding what stands on what.
    touches = ArrayField(models.TextField(), default=list)
    undo = models.CharField(max_length=5, choices=Undo, default=Undo.OWN)
    follows = models.PositiveIntegerField(null=True, blank=True)
    undoes = models.PositiveIntegerField(null=True, blank=True)
    undone = models.BooleanField(default=False)

    objects = Entries.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="entry_number"),
            models.UniqueConstraint(
                fields=["campaign", "key"], condition=~models.Q(key=""), name="entry_key"
            ),
        ]
        indexes = [
            models.Index(
                fields=["campaign", "number"],
                condition=models.Q(quiet=False) & ~models.Q(audience=""),
                name="entry_private",
            ),
            models.Index(fields=["campaign", "session", "number"], name="entry_session"),
        ]

    def __str__(self) -> str:
        return f"{self.number}: {self.title}"

    @property
    def told(self) -> list[Line]:
        """Its title and its other lines, all in one shape."""
        event, audience = Event(self.event), self.audience
        title = Line(event=event, about=self.about, text=self.title, audience=audience)
        return [title, *self.lines]

    @told.setter
    def told(self, lines: list[Line]) -> None:
        first, *self.lines = lines
        self.event, self.about = first["event"], first["about"]
        self.title, self.audience = first["text"], first["audience"]

    @cached_property
    def digest(self) -> int:
        """Which entry it is, with all that the log shows of it and that can change."""
        which = self.number, self.created.timestamp()
        filed = self.session, self.between, self.audience
        told = self.title, json.dumps([self.lines, self.roll], sort_keys=True)
        return hash((which, filed, told, self.corrected, self.undone))

    @property
    def is_talk(self) -> bool:
        return self.event in (Event.SAID, Event.NARRATED)

    def lines_for(self, seat: Seat) -> list[str]:
        return [line["text"] for line in self.lines if seat.sees(line["audience"])]

    def undoable_by(self, seat: Seat) -> bool:
        if self.undone or self.undo == self.Undo.NEVER or not seat.sees(self.audience):
            return False
        own = self.undo == self.Undo.OWN and self.seat == seat.key and seat.role == Role.PLAYER
        return seat.is_mc or own
