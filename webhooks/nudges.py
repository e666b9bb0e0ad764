"""Who is told that something waits for them. Each is told once, until they have been back."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from campaign.live import presence
from campaign.models import Entry, Presence, Role, Seat
from campaign.storage.snapshots import Snapshot
from campaign.writes.registry import Act
from rules.engine.core import prompts
from rules.engine.state.pieces import Change, Character, Letter, Piece, Prompt
from rules.engine.state.table import Table
from rules.engine.state.values import seats_in
from webhooks.models import Kind, Message

# Someone who has not been back hears of the next thing, if it comes this much later.
AGAIN_AFTER = timedelta(days=1)


def newly_waited_on(act: Act, changes: list[Change]) -> list[Seat]:
    """The players for whom this act leaves something, apart from whoever took it."""
    arrived = (change["subject"] for change in changes if change["key"] in ("", "stage"))
    keys = {_waits_on(act.table, act.table.find(Piece, subject)) for subject in arrived}
    if act.entry.is_talk:
        keys.update(seats_in(act.entry.audience))
    others = (seat for seat in act.snapshot.seats.values() if seat.key != act.seat.key)
    return [seat for seat in others if seat.key in keys and seat.role == Role.PLAYER]


def is_due(snapshot: Snapshot, seat: Seat, nudge: Message) -> bool:
    if seat.revoked or seat.key in presence.present(seat.campaign_id):
        return False
    entries = Entry.objects.filter(campaign=seat.campaign_id)
    if nudge.sent and nudge.sent > timezone.now() - AGAIN_AFTER:
        tapped_since = entries.filter(seat=seat.key, created__gt=nudge.sent)
        if not tapped_since.exists():
            return False
    table = snapshot.seen_by(seat).table()
    if seat.key in (_waits_on(table, each) for each in (*table.all(Prompt), *table.all(Letter))):
        return True
    private = entries.seen_by(seat).exclude(Q(audience="") | Q(title="") | Q(seat=seat.key))
    return any(entry.is_talk for entry in private.filter(number__gte=nudge.cause, undone=False))


def forget_those_back() -> None:
    here = Presence.objects.filter(expires__gt=timezone.now()).values("seat")
    Message.objects.filter(kind=Kind.NUDGES, subject__in=here).exclude(sent=None).update(sent=None)


def _waits_on(table: Table, piece: Piece | None) -> str:
    """The key of the seat, if it is an open question or an unused letter."""
    is_asked = isinstance(piece, Prompt) and prompts.reaches_its_player(table, piece)
    is_unused = isinstance(piece, Letter) and piece.stage == "delivered"
    sheet = table.find(Character, piece.owner) if piece and (is_asked or is_unused) else None
    return sheet.seat if sheet else ""
