"""A campaign, and the people at it."""

import math
import secrets
from datetime import timedelta

from django.db import models
from django.utils import timezone

from rules.engine.state import upgrades
from rules.engine.state.values import AND, EVERYONE, ONLY

# No vowels, so no words; and none of the letters that are misheard or misread as another.
CODE_LETTERS = "BCDFGHJKLMPQRSTVWXYZ"
CODE_LENGTH = 8
SLUG_LENGTH = 12
# The slugs of one campaign start alike, so a proxy can send them to one process: see Caddyfile.
ROUTE_LENGTH = 4
FIRST_SEAT = "seat-1"


def new_token() -> str:
    return secrets.token_hex(16)


def new_slug(route: str = "") -> str:
    return route + secrets.token_hex(SLUG_LENGTH // 2)[len(route) :]


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def new_stamp() -> int:
    return secrets.randbits(63)


class Campaign(models.Model):
    name = models.CharField(max_length=80)
    game = models.CharField(max_length=60)
    # The number of the last journal entry, and of the last piece created.
    version = models.PositiveIntegerField(default=0)
    serial = models.PositiveIntegerField(default=0)
    # New on every write. Unlike a version, it is never reused after a rollback or a restore.
    stamp = models.BigIntegerField(default=new_stamp)
    # What the last few writes touched: see storage/trail.py.
    trail = models.JSONField(default=list)
    # Of the values that its journal and its rolls keep. Migrating brings them up to date.
    state_format = models.PositiveSmallIntegerField(default=upgrades.current())
    # By audience, how often entries that had left the running log were changed.
    revisions = models.JSONField(default=dict)
    invitation = models.CharField(max_length=32, unique=True, default=new_token)
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    invitation_open = models.BooleanField(default=True)
    # What goes to Discord, and whether that works: see webhooks/status.py. Never the token.
    webhook = models.JSONField(default=dict)
    # Which of the standing demos this is, if any.
    demo = models.CharField(max_length=60, blank=True)
    expires = models.DateTimeField(null=True, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    @property
    def spoken_code(self) -> str:
        return f"{self.code[:4]}-{self.code[4:]}"

    @property
    def hours_left(self) -> int | None:
        if self.expires is None:
            return None
        return max(0, math.ceil((self.expires - timezone.now()) / timedelta(hours=1)))


class Role(models.TextChoices):
    MC = "mc", "MC"
    PLAYER = "player"
    SCREEN = "screen", "Table screen"


class Seat(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    # Names the seat inside its campaign, and in exports: "seat-2".
    key = models.CharField(max_length=20)
    name = models.CharField(max_length=80)
    role = models.CharField(max_length=10, choices=Role)
    # The slug is in every page's address and opens nothing. The token is the personal link.
    slug = models.CharField(max_length=SLUG_LENGTH, unique=True, default=new_slug)
    token = models.CharField(max_length=32, unique=True, default=new_token)
    # Rises when the link is replaced, which signs out every browser that used the old one.
    generation = models.PositiveIntegerField(default=1)
    revoked = models.BooleanField(default=False)
    link_saved = models.BooleanField(default=False)
    # The entry before the last gap that it was greeted after, and the last end of a game session
    # at which it skipped giving a star and a wish.
    greeted = models.PositiveIntegerField(default=0)
    skipped = models.PositiveIntegerField(default=0)
    greeted_on = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="seat_key")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_mc(self) -> bool:
        return self.role == Role.MC

    @property
    def route(self) -> str:
        """What a proxy reads from its addresses. The first seat's is the campaign's routing key."""
        return self.slug[:ROUTE_LENGTH]

    def sees(self, audience: str) -> bool:
        if audience.startswith(ONLY):
            return audience == ONLY + self.key
        return self.is_mc or audience == EVERYONE or self.key in audience.split(AND)

    def admits(self, generation: int | None) -> bool:
        return not self.revoked and generation == self.generation


class Claim(models.Model):
    """A browser asking to be let back into a seat."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="claims")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    approved = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Claim {self.number}"

    @property
    def number(self) -> int:
        """Shown on both screens, so that the MC approves the right person."""
        return 10 + self.pk % 90


class Receipt(models.Model):
    """The seats that a browser's form made, kept for a day in case the answer was lost."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    # Keyed digests: of the browser, of the page's form, and of what it asked for.
    browser = models.CharField(max_length=32, db_index=True)
    form = models.CharField(max_length=32)
    asked = models.CharField(max_length=32)
    # Pairs of a slug and a generation.
    seats = models.JSONField()
    created = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Receipt {self.pk}"


class Presence(models.Model):
    """A seat that has a page open through one server process."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    process = models.CharField(max_length=32)
    expires = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "process"], name="presence_once")]

    def __str__(self) -> str:
        return f"{self.seat_id} through {self.process}"
