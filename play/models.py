from django.db import models

from campaign.models.pieces import HolderRow, PieceRow, piece_id
from rules.engine.state import pieces


class Battle(HolderRow):
    piece = pieces.Battle


class Fighter(PieceRow):
    piece = pieces.Fighter

    battle = piece_id()
    acted = models.BooleanField()
    stances = models.JSONField(default=dict)


class Letter(PieceRow):
    piece = pieces.Letter

    name = models.TextField()
    form = models.JSONField(default=dict)
    stage = models.CharField(max_length=10)
    revealed = models.BooleanField()
    roll = piece_id()
    chosen = models.JSONField(default=list)


class Boundary(PieceRow):
    piece = pieces.Boundary

    text = models.TextField()
    is_veil = models.BooleanField()


class Jotting(PieceRow):
    piece = pieces.Jotting

    part = models.CharField(max_length=10)
    name = models.TextField()
    text = models.TextField(blank=True)
    places = models.JSONField(default=list)
    became = piece_id()
