from django.db import models

from campaign.models.pieces import FigureRow, HolderRow, PieceRow, piece_id
from rules.engine.state import pieces


class Character(FigureRow):
    piece = pieces.Character

    seat = models.CharField(max_length=20, blank=True)
    playbook = models.CharField(max_length=60, blank=True)
    step = models.CharField(max_length=30, blank=True)
    retired = models.BooleanField()
    elsewhere = models.BooleanField(default=False)
    details = models.JSONField(default=dict)
    stats = models.JSONField(default=dict)
    highlights = models.JSONField(default=dict)
    highlights_locked = models.BooleanField()
    moves = models.JSONField(default=list)
    advanced = models.JSONField(default=list)
    holds = models.JSONField(default=dict)
    improvements = models.JSONField(default=dict)
    missions_done = models.JSONField(default=dict)
    abandoned = models.JSONField(default=dict)
    trigger = models.TextField(blank=True)
    trigger_aim = models.TextField(blank=True)
    used_triggers = models.JSONField(default=list)
    last_blow = models.JSONField(default=dict)
    blanks = models.JSONField(default=dict)
    entered = models.JSONField(default=dict)
    spells_chosen = models.JSONField(default=dict)
    spells_prepared = models.JSONField(default=dict)
    spells_lost = models.JSONField(default=dict)
    spells_lasting = models.JSONField(default=dict)


class Walkingsuit(HolderRow):
    piece = pieces.Walkingsuit

    configuration = models.CharField(max_length=60, blank=True)
    systems = models.JSONField(default=list)
    tweaks = models.JSONField(default=dict)


class HxLink(PieceRow):
    piece = pieces.HxLink

    other = piece_id()
    value = models.SmallIntegerField()
    settled = models.BooleanField()
    told = models.SmallIntegerField(null=True, blank=True)
    heard = models.SmallIntegerField(null=True, blank=True)
    heard_exactly = models.BooleanField()


class Kit(HolderRow):
    piece = pieces.Kit

    kit = models.CharField(max_length=60)
    picks = models.JSONField(default=dict)
    extra_picks = models.JSONField(default=dict)
    blanks = models.JSONField(default=dict)
    added_tags = models.JSONField(default=list)
    dropped_tags = models.JSONField(default=list)
    tweaks = models.JSONField(default=dict)
    text = models.TextField(blank=True)
    stowed = models.BooleanField()


class Item(PieceRow):
    piece = pieces.Item

    group = models.CharField(max_length=60)
    name = models.TextField()
    text = models.TextField(blank=True)
    number = models.IntegerField()
    stat = models.CharField(max_length=60, blank=True)
    done = models.BooleanField()


class Roll(PieceRow):
    piece = pieces.Roll

    entry = models.PositiveIntegerField()
    name = models.TextField()
    stat = models.CharField(max_length=60, blank=True)
    scene = models.JSONField()
    dice = models.JSONField(default=list)
    extra_die = models.PositiveSmallIntegerField(default=0)
    physical = models.BooleanField()
    modifiers = models.JSONField(default=list)
    shifts = models.JSONField(default=list)
    assisting = piece_id()
    offers = models.JSONField(default=list)
    boosted = models.JSONField(default=list)
    notes = models.JSONField(default=list)
    total = models.IntegerField()
    tier = models.CharField(max_length=20)
    grade = models.CharField(max_length=10)
    text = models.TextField()
    chosen = models.JSONField(default=list)
    effects = models.JSONField(default=list)
    triggered = models.JSONField(default=list)
    paid = models.JSONField(default=list)
    by_hand = models.BooleanField(default=False)
    within = models.TextField(blank=True)

    class Meta(PieceRow.Meta):
        indexes = [models.Index(fields=["campaign", "owner", "serial"], name="roll_by_owner")]
