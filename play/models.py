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
