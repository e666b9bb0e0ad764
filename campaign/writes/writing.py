"""The one way that a campaign changes: lock, check, apply, journal, notify."""

import secrets
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field, replace

from django.db import connection, transaction

from campaign.log import results
from campaign.models import Campaign, Entry, Seat
from campaign.models.table import new_stamp
from campaign.pages import renaming
from campaign.storage import snapshots, store, trail
from campaign.storage.snapshots import Snapshot
from campaign.writes import losses, staleness
from campaign.writes.registry import Act, Action, registry
from rules.engine.core.hooks import Hook
from rules.engine.core.questions import Posted
from rules.engine.state import invariants
from rules.engine.state.changes import path_of, take_back_all
from rules.engine.state.events import Event
from rules.engine.state.pieces import KINDS, Change, Piece, Roll, kind_of
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import MC

# In the tap's transaction. Each gets its changes, and whether it wrote to more than pieces.
after_saving: Hook[Callable[[Act, list[Change], bool], None]] = Hook()


class NoSeat(Exception):
    """This browser does not hold that seat, or no longer does."""


def die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


@dataclass(frozen=True)
class Tap:
    """A seat's request for an action. Sent twice with one key, it happens once."""

    slug: str
    generation: int | None
    action: str
    args: Posted = field(default_factory=dict)
    posted: Posted = field(default_factory=dict)
    key: str = ""


@dataclass(frozen=True)
class Outcome:
    version: int
    leads_to: str = ""
    generation: int | None = None
    then_ask: str = ""
    # Set if the entry destroyed someone's work: what to say beside the Undo.
    undo_offer: str = ""


def perform(tap: Tap) -> Outcome:
    with transaction.atomic():
        snapshot = _locked(slug=tap.slug)
        seat = snapshot.seat_at(tap.slug)
        if seat is None:
            raise NoSeat
        if not seat.admits(tap.generation):
            return _after_replacing_own_link(snapshot, seat, tap)
        if tap.key and (earlier := _sent_before(snapshot, seat, tap.key)):
            return earlier
        act = _act(snapshot, seat, tap.action)
        act.args, act.posted, act.entry.key = tap.args, tap.posted, tap.key
        act.table.overruled = seat.is_mc and "anyway" in tap.args
        action = known_action(tap.action)
        action.check(act)
        act.entry.undo, act.entry.quiet = action.undo, action.quiet
        commit = _commit if action.journaled else _commit_without_entry
        return commit(act, _run(act, action.apply))


def perform_unseated(campaign_id: int, name: str, change: Callable[[Act], object]) -> Outcome:
    """The same path, for someone who has no seat yet."""
    with transaction.atomic():
        act = _act(_locked(pk=campaign_id), Seat(), name)
        act.entry.undo = Entry.Undo.NEVER
        return _commit(act, _run(act, change))


def carry_on(act: Act, earlier: Entry) -> bool:
    """Journal what this act has done as more of an earlier, quiet entry, if its changes stand.

    The act's own key is not kept, so it must do no harm if it comes twice.
    """
    start = act.snapshot.table().trial()
    if not take_back_all(start, earlier.changes):
        return False
    subjects = {change["subject"] for change in earlier.changes}
    earlier.changes = act.table.changes({key: start.find(Piece, key) for key in subjects})
    earlier.touches = touched_by(earlier.changes)
    act.entry = earlier
    return True


def known_action(name: str) -> Action:
    if name not in registry:
        raise Refusal("bad-request", "Sitch has no such action. Reload the page.")
    return registry[name]


def _locked(*, slug: str = "", pk: int = 0) -> Snapshot:
    found = store.lock(slug=slug, pk=pk)
    if found is None:
        raise NoSeat
    return snapshots.recall(*found) or snapshots.of(Campaign.objects.get(pk=found[0]))


def _sent_before(snapshot: Snapshot, seat: Seat, key: str) -> Outcome | None:
    found = store.sent_before(snapshot.campaign.pk, key)
    if found is None:
        return None
    number, leads_to, sender = found
    if sender not in ("", seat.key):
        raise Refusal("bad-request", "That tap's key has been used by someone else. Tap again.")
    entry = Entry.objects.get(campaign=snapshot.campaign, number=number)
    return Outcome(number, leads_to, undo_offer=losses.undo_offer(entry, seat))


def _after_replacing_own_link(snapshot: Snapshot, seat: Seat, tap: Tap) -> Outcome:
    """If that answer was lost, its key is all that shows this browser to be the one that asked."""
    if tap.key and tap.generation and seat.admits(tap.generation + 1):
        entries = Entry.objects.filter(campaign=snapshot.campaign, seat=seat.key, key=tap.key)
        if asked := entries.filter(action="replace-link").exclude(leads_to="").first():
            return Outcome(asked.number, asked.leads_to, seat.generation)
    raise NoSeat


def _act(snapshot: Snapshot, seat: Seat, name: str) -> Act:
    campaign = copy(snapshot.campaign)
    number = campaign.version + 1
    table = Table(snapshot.rules, snapshot.pieces, die=die, serial=campaign.serial, entry=number)
    table.seed = secrets.token_hex(12)
    entry = Entry(
        campaign_id=campaign.pk, number=number, action=name, seat=seat.key, actor=seat.name
    )
    return Act(snapshot, campaign, seat, table, entry=entry)


def _run(act: Act, change: Callable[[Act], object]) -> bool:
    """Returns whether it changed any row that is not a piece."""
    watch = staleness.Watch(act)
    with connection.execute_wrapper(watch):
        change(act)
    return watch.changed_rows()


def _commit(act: Act, changed_rows: bool) -> Outcome:
    campaign, table, entry = act.campaign, act.table, act.entry
    changes = table.changes()
    if campaign.pk is None:
        store.notify(act.snapshot.campaign.pk, "deleted")
        return Outcome(campaign.version, entry.leads_to)
    if renaming.note_former_names(act, changes):
        changes = table.changes()
    if not (changes or changed_rows or table.title or table.lines):
        return Outcome(campaign.version, entry.leads_to)
    table.let_go(changes)
    invariants.check(act.snapshot.table(), table, changes)
    pieces = table.pieces()
    if not entry.pk:
        _journal(entry, table, changes)
        campaign.version = entry.number
    log = results.amend(campaign.pk, table, changes, act.snapshot.log)
    # An undo can bring back rolls that are older than those which are kept.
    has_rolls = changed_rows and any(kind_of(each["subject"]) == Roll.kind for each in changes)
    reaches_further = has_rolls or any(map(staleness.reaches_further, changes))
    subjects, stamp = {change["subject"] for change in changes}, new_stamp()
    if not reaches_further:
        rows = changed_rows or log is not act.snapshot.log
        campaign.trail = trail.extended(campaign, stamp, subjects, rows=rows)
    campaign.serial, campaign.stamp = table.serial, stamp
    store.save(campaign, pieces, changes, entry)
    for follow_up in after_saving:
        follow_up(act, changes, changed_rows)
    offer = losses.undo_offer(entry, act.seat)
    # The running log keeps this instance, and has no use for these.
    del entry.changes, entry.touches
    if changed_rows or reaches_further:
        campaign.save()
        after = snapshots.load(campaign, None if reaches_further else pieces)
    else:
        after = snapshots.after(replace(act.snapshot, log=log), campaign, pieces, [entry])
    # Kept before the commit, so it is there when the notice arrives. If the commit fails, no
    # campaign ever has this stamp.
    snapshots.keep(after)
    return Outcome(campaign.version, entry.leads_to, act.generation, act.then_ask, offer)


def _commit_without_entry(act: Act, changed_rows: bool) -> Outcome:
    assert not act.table.changes(), "Every change to a piece is journaled."
    campaign = act.campaign
    if changed_rows:
        stamp = new_stamp()
        campaign.trail, campaign.stamp = trail.extended(campaign, stamp, set(), rows=True), stamp
        campaign.save(update_fields=["stamp", "trail"])
        snapshots.keep(snapshots.load(campaign, act.snapshot.pieces))
        store.notify(campaign.pk, str(campaign.stamp))
    return Outcome(campaign.version)


def _journal(entry: Entry, table: Table, changes: list[Change]) -> None:
    told = [table.title, *table.lines] if table.title else table.lines
    entry.told = told or [table.line(Event.EDITED, "Changed something", to=MC)]
    entry.session, entry.follows = table.game.session, table.follows
    has_ended = table.game.session > 0 and not table.game.playing
    entry.between = has_ended and entry.event != Event.SESSION_ENDED
    entry.changes, entry.touches = changes, touched_by(changes)
    if table.rolled:
        entry.roll = results.shown(table.rolled)


def touched_by(changes: list[Change]) -> list[str]:
    touched = set()
    for change in changes:
        touched |= {change["subject"], path_of(change)}
        references = KINDS[kind_of(change["subject"])].references
        if not change["key"] and change["after"]:
            touched |= {change["after"][name] for name in references}
        elif change["key"] in references:
            touched.add(change["after"])
    return sorted(touched - {""})
