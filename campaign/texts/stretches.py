"""A stretch of editing is one journal entry, which each save brings up to date."""

from datetime import timedelta

from django.utils import timezone

from campaign.models import Entry, Seat, SharedText
from campaign.texts.places import Place
from campaign.writes import writing
from campaign.writes.registry import Act
from rules.engine.state.events import Event

# A stretch ends when its writers have all pressed Done, after a pause, or at this age.
PAUSE = timedelta(minutes=5)
LONGEST = timedelta(minutes=30)
# Someone else joins it only by writing at much the same time.
AT_ONCE = timedelta(seconds=30)


def is_a_large_cut(removed: int, length: int) -> bool:
    """Such a cut starts a new stretch, so that what it removed stays as an earlier version."""
    return removed >= 200 or (removed >= 20 and removed > length / 2)


def record(act: Act, place: Place, row: SharedText, *, large_cut: bool, cuts_others: bool) -> None:
    """Journal the edit that this act has made: in the open stretch's entry, or in a new one."""
    seat = act.seat
    entry = None if large_cut else _still_open(act, place, row)
    if entry and cuts_others and _others_wrote_in(entry, seat):
        # Words that came and went within one stretch would be in no version.
        entry = None
    if entry and writing.carry_on(act, entry):
        also = act.table.line(Event.WROTE, f"With {seat.name}", place.piece, to=entry.audience)
        if seat.key != entry.seat and also not in entry.lines:
            entry.lines.append(also)
            # One player's Undo must not take another's words.
            entry.undo = Entry.Undo.MC
        row.writers = sorted({*row.writers, seat.key})
    else:
        row.writers = [seat.key]
    row.entry, row.edited = act.entry.number, timezone.now()


def leave(row: SharedText, seat: Seat) -> None:
    row.writers = [key for key in row.writers if key != seat.key]


def _others_wrote_in(entry: Entry, seat: Seat) -> bool:
    return entry.seat != seat.key or entry.undo == Entry.Undo.MC


def _still_open(act: Act, place: Place, row: SharedText) -> Entry | None:
    now = timezone.now()
    patience = PAUSE if act.seat.key in row.writers else AT_ONCE
    if not (row.writers and row.entry and row.edited and now - row.edited < patience):
        return None
    paths = [f"{place.piece.id}/", f"{place.piece.id}/{place.attribute}"]
    entries = Entry.objects.filter(campaign=act.campaign)
    if entries.filter(number__gt=row.entry, touches__overlap=paths).exists():
        return None
    return entries.filter(
        number=row.entry,
        created__gt=now - LONGEST,
        session=act.table.game.session,
        audience=act.table.audience(place.piece),
    ).first()
