"""Messages to open pages that are no part of the snapshot, such as a stroke on a map.

They go through Postgres to every process, and reach only pages that have the panel open that they
are for. Nothing keeps one, so a page is told whenever it may have missed some.
"""

import json
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from campaign.models import Seat
from campaign.storage import snapshots, store
from campaign.storage.snapshots import Snapshot

if TYPE_CHECKING:
    from campaign.live.rooms import Watcher

PREFIX = "signal "
# A notice holds 8,000 bytes, and must also name who gets it.
ROOM = 6500

Signal = dict[str, Any]
# From what a page sent: the audience and the signal, or None if it is not to be passed on.
Relay = Callable[[Snapshot, Seat, Signal], tuple[str, Signal] | None]
# By the panel that they are for.
relays: dict[str, Relay] = {}


def fits(signal: Signal) -> bool:
    return len(_compact(signal)) <= ROOM


def send(snapshot: Snapshot, panel: str, audience: str, signal: Signal) -> None:
    """It leaves when this transaction commits. Who may see it is settled now."""
    seats = [seat for seat in snapshot.seats.values() if seat.sees(audience) and not seat.revoked]
    to = ",".join(f"{seat.pk}.{seat.generation}" for seat in seats)
    store.notify(snapshot.campaign.pk, f"{PREFIX}{panel} {to} {_compact(signal)}")


def deliver(notice: str, watchers: Iterable["Watcher"]) -> None:
    panel, to, signal = notice.removeprefix(PREFIX).split(" ", 2)
    seats, frame = to.split(","), _frame(signal)
    for watcher in watchers:
        if _has_open(watcher, panel) and f"{watcher.seat_id}.{watcher.generation}" in seats:
            watcher.send(frame)


def tell_of_a_gap(watchers: Iterable["Watcher"]) -> None:
    """Signals reach these pages from now on, and may not have until now."""
    for watcher in watchers:
        if any(_has_open(watcher, panel) for panel in relays):
            watcher.send(_frame('{"gap":true}'))


def pass_on(campaign_id: int, watcher: "Watcher", message: str) -> None:
    """What a page sent on its socket. One that makes no sense is dropped. Runs off the loop."""
    panel, _, text = message.removeprefix(PREFIX).partition(" ")
    try:
        given = json.loads(text)
    except (ValueError, RecursionError):
        return
    snapshot = snapshots.current(pk=campaign_id)
    seat = snapshot.seat_at(watcher.slug) if snapshot else None
    if not (snapshot and seat and seat.admits(watcher.generation) and panel in relays):
        return
    found = relays[panel](snapshot, seat, given) if isinstance(given, dict) else None
    if found and fits(found[1]):
        send(snapshot, panel, *found)


def _has_open(watcher: "Watcher", panel: str) -> bool:
    return any(key.partition(":")[0] == panel for key in watcher.later)


def _frame(signal: str) -> str:
    return f'{{"version":0,"panels":[],"signal":{signal}}}'


def _compact(signal: Signal) -> str:
    return json.dumps(signal, separators=(",", ":"))
