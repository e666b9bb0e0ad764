"""Removing the pictures that nothing holds, and that nothing can bring back."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from campaign.models import Campaign, Entry, Picture
from campaign.pictures import holders, keys
from campaign.storage import snapshots, store
from campaign.writes.registry import Act
from campaign.writes.writing import after_saving
from rules.engine.state.events import Event
from rules.engine.state.pieces import Change
from rules.engine.state.table import Table

# An edit keeps only the stretch that differs, so a key that replaced another may lack its ends.
_MIDDLE = slice(4, 16)
# A text's earlier versions include those that were undone.
_STANDING = Q(undone=False, undoes=None) | Q(event=Event.WROTE.value)
_CAMPAIGNS_AT_ONCE = 20


def keeper(picture: Picture) -> int | None:
    """An entry that shows this picture, or that an undo or an earlier version could get it from."""
    entries = Entry.objects.filter(campaign=picture.campaign_id, number__gt=picture.since)
    in_changes = _STANDING & Q(changed__contains=picture.key[_MIDDLE])
    naming = entries.alias(changed=Cast("changes", TextField())).filter(
        holders.saying(picture.key) | in_changes
    )
    numbers = naming.order_by("number").values_list("number", flat=True)
    return (picture.kept_by and numbers.filter(number=picture.kept_by).first()) or numbers.first()


def listed(campaign_id: int) -> QuerySet[Picture]:
    """Without their pixels."""
    return Picture.objects.filter(campaign=campaign_id).defer(*keys.SIZES)


def _unheld(campaign_id: int, table: Table) -> QuerySet[Picture]:
    settled = listed(campaign_id).exclude(loose_until__gt=timezone.now())
    return settled.exclude(key__in=holders.held(table))


def _lost(pictures: Iterable[Picture]) -> list[str]:
    lost = []
    for picture in pictures:
        if (number := keeper(picture)) is None:
            lost.append(picture.key)
        elif number != picture.kept_by:
            Picture.objects.filter(pk=picture.pk).update(kept_by=number)
    return lost


def worth_keeping(campaign_id: int) -> list[str]:
    """Not what was sent and never used, nor the whole of what a portrait was cropped from."""
    pictures = listed(campaign_id)
    snapshot = snapshots.current(pk=campaign_id) if pictures else None
    held = holders.held(snapshot.table()) if snapshot else set()
    return [each.key for each in pictures if each.key in held or keeper(each)]


def _let_go(campaign_id: int, table: Table, suspects: Iterable[str]) -> None:
    """The campaign must be locked. What a portrait was cropped from goes with it."""
    pictures = listed(campaign_id)
    unheld = _unheld(campaign_id, table).filter(key__in=list(suspects))
    lost = pictures.filter(key__in=_lost(unheld.exclude(key__in=pictures.values("source"))))
    if sources := set(lost.values_list("source", flat=True)):
        remove(lost)
        _let_go(campaign_id, table, sources)


def remove(pictures: QuerySet[Picture]) -> int:
    return pictures.delete()[0]


@after_saving.register
def _after_taking_back(act: Act, changes: list[Change], changed_rows: bool) -> None:
    """Only an undo, or words that are removed, can leave a picture with no way back."""
    suspects = set(act.dropped_pictures)
    if act.entry.undoes:
        suspects.update(keys.KEY.findall(str(changes)))
    if suspects:
        _let_go(act.campaign.pk, act.table, suspects)


def sweep(campaign_id: int) -> None:
    """The journal is searched first with no lock, so that taps do not wait for that."""
    snapshot, now = snapshots.current(pk=campaign_id), timezone.now()
    if snapshot is None:
        return
    pictures = listed(campaign_id)
    unheld = _unheld(campaign_id, snapshot.table()).exclude(key__in=pictures.values("source"))
    if lost := _lost(unheld):
        with transaction.atomic():
            if store.lock(pk=campaign_id):
                table = snapshots.load(Campaign.objects.get(pk=campaign_id)).table()
                _let_go(campaign_id, table, lost)
    pictures.filter(loose_until__lte=now).update(loose_until=None)


def sweep_overdue() -> None:
    """For pictures that were sent and never used, also where nobody plays any more."""
    overdue = Picture.objects.filter(loose_until__lte=timezone.now())
    for campaign_id in overdue.values_list("campaign", flat=True).distinct()[:_CAMPAIGNS_AT_ONCE]:
        sweep(campaign_id)


def out_of_use(act: Act) -> QuerySet[Picture]:
    """Those that nobody can see now, though an undo might bring them back."""
    # A dialog gets only what its seat sees, and players have notes that the MC does not.
    whole = snapshots.current(pk=act.campaign.pk) or act.snapshot
    talk = Entry.objects.filter(holders.TALK, campaign=act.campaign, title__contains="](picture:")
    said = {key for words in talk.values_list("title", flat=True) for key in keys.in_text(words)}
    return listed(act.campaign.pk).exclude(key__in=holders.held(whole.table()) | said)
