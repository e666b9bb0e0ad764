from django.db import models

from campaign.models import Campaign, PieceRow
from campaign.models.pieces import picture_key, piece_id
from rules.engine.state import pieces


class Tie(PieceRow):
    piece = pieces.Tie

    other = piece_id()
    value = models.SmallIntegerField()
    relation = models.CharField(max_length=60, blank=True)
    text = models.TextField(blank=True)
    readers = models.CharField(max_length=30, blank=True)


class Map(PieceRow):
    piece = pieces.Map

    name = models.TextField()
    author = models.CharField(max_length=30, blank=True)
    place = piece_id()
    picture = picture_key()
    hidden = models.BooleanField()
    locked = models.BooleanField()
    on_screen = models.BooleanField()
    called = models.PositiveIntegerField()
    view = models.JSONField(default=list)


class Pin(PieceRow):
    piece = pieces.Pin

    figure = piece_id()
    x = models.IntegerField()
    y = models.IntegerField()
    hidden = models.BooleanField()


class Layer(models.Model):
    """What is drawn on one map, for everyone or for the MC alone.

    It outlasts its map, which an undo can bring back.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    map = piece_id()
    secret = models.BooleanField()
    # When it last changed, in milliseconds. A page asks for what has changed since its own.
    turn = models.BigIntegerField(default=0)
    # How many strokes are not erased, and about how many bytes all of them take.
    standing = models.PositiveIntegerField(default=0)
    weight = models.PositiveIntegerField(default=0)
    # The latest few, for pages that poll.
    pings = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "map", "secret"], name="layer")]

    def __str__(self) -> str:
        return f"{self.map}, secret" if self.secret else self.map


class Stroke(models.Model):
    """A line, a shaded area or a label. Its values are described in world/maps/shapes.py."""

    layer = models.ForeignKey(Layer, models.CASCADE, related_name="strokes", db_index=False)
    key = models.CharField(max_length=24)
    seat = models.CharField(max_length=20, blank=True)
    # The layer's turns at which it was drawn, and last erased or brought back.
    made = models.BigIntegerField()
    turn = models.BigIntegerField()
    # How often it has been erased or brought back: it is erased while this is odd.
    flips = models.PositiveIntegerField(default=0)

    shape = models.CharField(max_length=10)
    ink = models.CharField(max_length=10)
    size = models.PositiveIntegerField()
    points = models.TextField()
    pressures = models.TextField(blank=True)
    text = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["layer", "key"], name="stroke_key")]
        indexes = [models.Index(fields=["layer", "turn"], name="stroke_turn")]

    def __str__(self) -> str:
        return self.key
