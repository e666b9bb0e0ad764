from django.db import models

from campaign.models import PieceRow
from campaign.models.pieces import piece_id
from rules.engine.state import pieces


class Tie(PieceRow):
    piece = pieces.Tie

    other = piece_id()
    value = models.SmallIntegerField()
    relation = models.CharField(max_length=60, blank=True)
    text = models.TextField(blank=True)
    readers = models.CharField(max_length=30, blank=True)
