"""Where the engine's pieces are kept. Each model has its piece's fields, under the same names."""

from dataclasses import fields
from typing import ClassVar

from django.db import models

from campaign.models.table import Campaign
from rules.engine.state import pieces


def piece_id() -> "models.CharField[str, str]":
    """A piece is named by its kind and serial, like "character-3", on every server alike."""
    return models.CharField(max_length=30, blank=True)


def picture_key() -> "models.CharField[str, str]":
    return models.CharField(max_length=40, blank=True)


class PieceRow(models.Model):
    piece: ClassVar[type[pieces.Piece]]

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    serial = models.PositiveIntegerField()
    owner = piece_id()

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(fields=["campaign", "serial"], name="%(class)s_serial")
        ]

    def __str__(self) -> str:
        return f"{self.piece.kind}-{self.serial}"

    @classmethod
    def piece_fields(cls) -> list[str]:
        """All but its id, for which the serial stands."""
        return [field.name for field in fields(cls.piece) if field.name != "id"]


class HolderRow(PieceRow):
    name = models.TextField(blank=True)
    tracks = models.JSONField(default=dict)
    flags = models.JSONField(default=dict)

    class Meta(PieceRow.Meta):
        abstract = True


class FigureRow(HolderRow):
    colour = models.CharField(max_length=60, blank=True)
    emblem = models.CharField(max_length=60, blank=True)
    portrait = picture_key()
    pronouns = models.TextField(blank=True)

    class Meta(HolderRow.Meta):
        abstract = True


class GameState(HolderRow):
    piece = pieces.Game

    session = models.PositiveIntegerField()
    playing = models.BooleanField()
    absent = models.JSONField(default=list)
    settings = models.JSONField(default=dict)
    x_card = models.BooleanField()
    go_round_begun = models.BooleanField()
    scene = models.TextField(blank=True)
    mc_lists = models.JSONField(default=dict)
    cover = picture_key()
    showing = picture_key()
    shown_in = models.PositiveIntegerField(default=0)
    details = models.JSONField(default=dict)
    moves = models.JSONField(default=list)
    place = piece_id()


class Prompt(PieceRow):
    piece = pieces.Prompt

    entry = models.PositiveIntegerField()
    asks = models.CharField(max_length=30)
    for_mc = models.BooleanField()
    readers = models.TextField(blank=True)
    lasting = models.BooleanField()
    continues = models.BooleanField(default=False)
    within = models.TextField(blank=True)
    roll = piece_id()
    scene = models.JSONField(null=True, blank=True)
    data = models.JSONField(default=dict)


class Threat(FigureRow):
    piece = pieces.Threat

    form = models.CharField(max_length=60)
    visibility = models.CharField(max_length=10)
    order = models.IntegerField()
    archived = models.BooleanField()
    author = models.CharField(max_length=30, blank=True)
    about = models.TextField(blank=True)
    page = models.TextField(blank=True)
    place = piece_id()
    present = models.BooleanField(default=False)
    dead = models.BooleanField(default=False)
    sessions = models.JSONField(default=dict)
    front = piece_id()
    has_countdown = models.BooleanField()
    countdown_hidden = models.BooleanField(default=False)
    length = models.PositiveSmallIntegerField(default=6)
    labels = models.JSONField(default=list)
    segments = models.JSONField(default=list)
    fields = models.JSONField(default=dict)
    text = models.TextField(blank=True)
    status = models.TextField(blank=True)
    harm = models.IntegerField()
    armor = models.IntegerField()
    size = models.IntegerField()
    tags = models.TextField(blank=True)


class Note(PieceRow):
    piece = pieces.Note

    readers = models.TextField(blank=True)
    text = models.TextField(blank=True)
    name = models.TextField(blank=True)
    author = models.CharField(max_length=30, blank=True)


class Alias(PieceRow):
    piece = pieces.Alias

    name = models.TextField()
    target = piece_id()
    readers = models.TextField(blank=True)
    texts = models.JSONField(default=list)


class Recap(PieceRow):
    piece = pieces.Recap

    session = models.PositiveIntegerField()
    entry = models.PositiveIntegerField()
    title = models.TextField(blank=True)
    summary = models.TextField(blank=True)
    cliffhanger = models.TextField(blank=True)


class Feedback(PieceRow):
    piece = pieces.Feedback

    session = models.PositiveIntegerField()
    seat = models.CharField(max_length=20, blank=True)
    star = models.TextField(blank=True)
    wish = models.TextField(blank=True)


class CustomMove(PieceRow):
    piece = pieces.CustomMove

    name = models.TextField()
    form = models.JSONField(default=dict)


class Pack(PieceRow):
    piece = pieces.Pack

    key = models.CharField(max_length=60)
    name = models.TextField()
    text = models.TextField()
