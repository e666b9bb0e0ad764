"""A campaign as it stood at one version. Snapshots never change, so threads share them freely."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from threading import Lock

from cachetools import LRUCache
from django.db import connection, transaction
from django.db.models import Window
from django.db.models.functions import RowNumber

from campaign.models import Campaign, Claim, Entry, Seat
from campaign.models.journal import Entries
from campaign.seats import naming
from campaign.storage import last_rolls, store, trail
from rules import library
from rules.engine.core import secrecy
from rules.engine.state.pieces import Pack
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Pieces, Table
from rules.schema.ruleset import Ruleset

# The running log holds this many entries that everyone sees, and among them as many for each
# other audience.
LOG_LENGTH = 20
# Of the private ones. Sorting them by audience in Postgres costs more than reading this many.
_USUALLY_ALL = 60
# Campaigns kept in memory by one process. Another costs a few milliseconds to read again.
KEPT = 2500


@dataclass(frozen=True)
class Snapshot:
    campaign: Campaign
    seats: dict[str, Seat]
    claims: list[Claim]
    rules: Ruleset
    pieces: Pieces
    # Newest first.
    log: list[Entry]
    # Why the campaign's packs are left out of its rules, if they are.
    pack_trouble: str = ""
    rolled_at: last_rolls.Times = field(default_factory=dict)

    def table(self) -> Table:
        return Table(self.rules, self.pieces, serial=self.campaign.serial)

    def seen_by(self, seat: Seat) -> "Snapshot":
        """Without the pieces and entries that this seat may not see."""
        return replace(
            self,
            pieces=secrecy.Sifted(self.table(), seat.sees, is_mc=seat.is_mc),
            log=[entry for entry in self.log if not entry.audience or seat.sees(entry.audience)],
            pack_trouble=self.pack_trouble if seat.is_mc else "",
        )

    def seat_at(self, slug: str) -> Seat | None:
        return next((seat for seat in self.seats.values() if seat.slug == slug), None)


def rules_of(campaign: Campaign, pieces: Pieces) -> tuple[Ruleset, str]:
    """The rules in play, and why the campaign's packs are not among them, if they are not."""
    packs = tuple(pack.text for pack in pieces[Pack.kind].values() if isinstance(pack, Pack))
    try:
        return library.rules_for(campaign.game, packs), ""
    except Refusal as refusal:
        # A pack that no longer fits its game must not lock the table out of the campaign.
        return library.rules_for(campaign.game, ()), refusal.message


def running_log(newest_first: list[Entry]) -> list[Entry]:
    """No audience's entries push another's out, or players could tell that there were any."""
    public = [entry for entry in newest_first if not entry.audience][:LOG_LENGTH]
    oldest = public[-1].number if len(public) == LOG_LENGTH else 0
    kept: list[Entry] = []
    counts: Counter[str] = Counter()
    for entry in sorted(newest_first, key=lambda entry: -entry.number):
        counts[entry.audience] += 1
        if entry.number >= oldest and counts[entry.audience] <= LOG_LENGTH:
            kept.append(entry)
    return kept


def whole_from(log: list[Entry]) -> int:
    """The number from which a seat's running log lacks nothing."""
    counts = Counter(entry.audience for entry in log)
    oldest = {entry.audience: entry.number for entry in log}
    return max((oldest[key] for key, count in counts.items() if count == LOG_LENGTH), default=0)


def _latest_entries(campaign_id: int) -> list[Entry]:
    loud = worded_entries(campaign_id).filter(quiet=False)
    public = list(loud.filter(audience="")[:LOG_LENGTH])
    oldest = public[-1].number if len(public) == LOG_LENGTH else 0
    private = loud.exclude(audience="").filter(number__gt=oldest)
    latest = list(private[:_USUALLY_ALL])
    if len(latest) == _USUALLY_ALL:
        place = Window(RowNumber(), partition_by="audience", order_by="-number")
        latest = list(private.annotate(place=place).filter(place__lte=LOG_LENGTH))
    return [*public, *latest]


def worded_entries(campaign_id: int) -> Entries:
    """Newest first, without the changes, which only undo and recaps read."""
    return (
        Entry.objects.filter(campaign=campaign_id).defer("changes", "touches").order_by("-number")
    )


def load(campaign: Campaign, pieces: Pieces | None = None) -> Snapshot:
    """Read what is not given. The caller holds the campaign's lock, or one database snapshot."""
    pieces = store.trimmed(pieces) if pieces else store.load(campaign.pk)
    log = _latest_entries(campaign.pk)
    rules, pack_trouble = rules_of(campaign, pieces)
    return Snapshot(
        campaign=campaign,
        seats=naming.seats_of(campaign, rules),
        claims=list(Claim.objects.filter(seat__campaign=campaign, approved=False)),
        rules=rules,
        pieces=pieces,
        log=running_log(log),
        pack_trouble=pack_trouble,
        rolled_at=last_rolls.load(campaign.pk, pieces),
    )


def of(campaign: Campaign) -> Snapshot:
    """The campaign as it is now. The caller holds its lock, or one database snapshot."""
    for known in _recent(campaign.pk)[:1]:
        if known.campaign.stamp == campaign.stamp:
            return known
        if steps := trail.since(campaign, known.campaign.stamp):
            return keep(_caught_up(known, campaign, steps))
    return keep(load(campaign))


def _caught_up(known: Snapshot, campaign: Campaign, steps: list[trail.Step]) -> Snapshot:
    changed = {piece_id for step in steps for piece_id in step.pieces}
    pieces = store.load_again(campaign.pk, known.pieces, changed)
    if any(step.rows for step in steps):
        return load(campaign, pieces)
    entries = worded_entries(campaign.pk).filter(number__gt=known.campaign.version)
    return after(known, campaign, pieces, list(entries))


def after(known: Snapshot, campaign: Campaign, pieces: Pieces, entries: list[Entry]) -> Snapshot:
    """After writes that changed only pieces and made these entries, newest first."""
    loud = [entry for entry in entries if not entry.quiet]
    return replace(
        known,
        campaign=campaign,
        pieces=store.trimmed(pieces),
        log=running_log([*loud, *known.log]) if loud else known.log,
        rolled_at=last_rolls.after(known.rolled_at, pieces, entries),
    )


def current(**lookup: object) -> Snapshot | None:
    found = Campaign.objects.filter(**lookup).values_list("pk", "stamp")[:1]
    return (recall(*found[0]) or _read(found[0][0])) if len(found) else None


@contextmanager
def one_moment() -> Iterator[None]:
    """Every query inside sees the database as the first one did."""
    outermost = not connection.in_atomic_block
    with transaction.atomic():
        if outermost:
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        yield


def _read(campaign_id: int) -> Snapshot | None:
    with one_moment():
        campaign = Campaign.objects.filter(pk=campaign_id).first()
        return of(campaign) if campaign else None


_kept: LRUCache[int, list[Snapshot]] = LRUCache(KEPT)
_lock = Lock()


def _recent(campaign_id: int) -> list[Snapshot]:
    # Even a look reorders the cache.
    with _lock:
        return _kept.get(campaign_id, [])


def recall(campaign_id: int, stamp: int) -> Snapshot | None:
    return next((s for s in _recent(campaign_id) if s.campaign.stamp == stamp), None)


def keep(snapshot: Snapshot) -> Snapshot:
    """Keeps the last few, as the notice of one write may arrive during the next."""
    campaign_id = snapshot.campaign.pk
    with _lock:
        _kept[campaign_id] = [snapshot, *_kept.get(campaign_id, [])[:2]]
    return snapshot
