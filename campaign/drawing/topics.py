"""Which parts of a campaign a panel read, and which parts a change touched.

Both are sets of topics. A panel is drawn again only when the two meet, and no panel has to
declare anything: the table that it reads from takes note.
"""

import sys
from collections.abc import Callable, Hashable, Iterator, Mapping
from copy import copy
from datetime import timedelta
from functools import lru_cache
from typing import Any, TypeVar, cast

from campaign.storage.snapshots import Snapshot
from rules.engine.state.pieces import Character, Holder, Map, Piece, Pin, Threat, Tie
from rules.engine.state.table import Pieces, Table

P = TypeVar("P", bound=Piece)
T = TypeVar("T")
# Results by their keys, each with the topics that it read.
Work = dict[Hashable, tuple[Any, frozenset[str]]]

# The other topics are a kind of piece, an id, "kind of owner" and "id: track".
LOG, PRESENCE, EVERYTHING = "log", "presence", "everything"
# For what reads the journal's recent past: touched after a lull, and once in so many entries.
LATELY, STRIDE = "lately", 250
_LULL = timedelta(hours=1)


@lru_cache(maxsize=20_000)
def shared(read: frozenset[str]) -> frozenset[str]:
    """Thousands of pages read the same topics, and can keep one copy of them."""
    return frozenset(map(sys.intern, read))


class NotedTracks(Mapping[str, int]):
    """Marks change far more often than anything else, so each is a topic of its own."""

    def __init__(self, holder: Holder, noted: set[str]) -> None:
        self.holder = holder
        self.noted = noted

    def __getitem__(self, key: str) -> int:
        self.noted.add(f"{self.holder.id}: {key}")
        return self.holder.tracks[key]

    def __iter__(self) -> Iterator[str]:
        self.noted.add(f"{self.holder.id}: (which)")
        return iter(self.holder.tracks)

    def __len__(self) -> int:
        return sum(1 for _ in self)


class Memory:
    """What each seat's panels have worked out, kept from one snapshot to the next."""

    def __init__(self) -> None:
        self._by_seat: dict[str, Work] = {}

    def of(self, seat_key: str) -> Work:
        return self._by_seat.setdefault(seat_key, {})

    def forget(self, touched: set[str]) -> None:
        if EVERYTHING in touched:
            self._by_seat.clear()
        for work in self._by_seat.values():
            for key in [key for key, (_, read) in work.items() if not read.isdisjoint(touched)]:
                del work[key]


class NotedTable(Table):
    """A table for reading that adds whatever is read from it to `noted`."""

    def __init__(self, table: Table, noted: set[str], remembered: Work | None = None) -> None:
        super().__init__(table.rules, table.pieces(), serial=table.serial)
        self.noted = noted
        self._holders: dict[str, Piece] = {}
        self._worked_out: Work = {}
        self._remembered = {} if remembered is None else remembered

    def worked_out(self, key: Hashable, work: Callable[[], T]) -> T:
        return self._once(self._worked_out, key, work)

    def remembered(self, key: Hashable, work: Callable[[], T]) -> T:
        return self._once(self._remembered, key, work)

    def _once(self, kept: Work, key: Hashable, work: Callable[[], T]) -> T:
        """Done once for all panels. Each that asks has read whatever the work read."""
        if key not in kept:
            earlier = set(self.noted)
            self.noted.clear()
            try:
                kept[key] = work(), shared(frozenset(self.noted))
            finally:
                self.noted |= earlier
        result, read = kept[key]
        self.noted |= read
        return cast(T, result)

    def of(self, kind: type[P], owner: str, test: Callable[[P], bool] = bool) -> list[P]:
        self.noted.add(f"{kind.kind} of {owner}")
        return super().of(kind, owner, test)

    def where(self, kind: type[P], test: Callable[[P], bool]) -> list[P]:
        self.noted.add(kind.kind)
        return super().where(kind, test)

    def pieces(self) -> Pieces:
        raise NotImplementedError("A panel must read through `find`, `of` or `where`.")

    def _current(self, piece_id: str) -> Piece | None:
        self.noted.add(piece_id)
        return self._original(piece_id)

    def _handed_out(self, piece: P) -> P:
        if isinstance(piece, Holder) and piece.id not in self._holders:
            self._holders[piece.id] = watched = copy(piece)
            vars(watched)["tracks"] = NotedTracks(piece, self.noted)
        return cast(P, self._holders.get(piece.id, piece))


def last_roll(holder_id: str) -> str:
    return f"{holder_id}: (last roll)"


def dismissals(seat_key: str) -> str:
    return f"{seat_key}: (dismissals)"


def between(old: Snapshot, new: Snapshot) -> set[str]:
    seating_changed = old.seats is not new.seats and _seating(old) != _seating(new)
    if old.rules is not new.rules or old.pack_trouble != new.pack_trouble or seating_changed:
        return {EVERYTHING}
    topics = {LOG} if _logged(old) != _logged(new) else set()
    if _time_has_moved_on(old, new):
        topics.add(LATELY)
    topics.update(last_roll(key) for key, _ in old.rolled_at.items() ^ new.rolled_at.items())
    for key, seat in () if old.seats is new.seats else new.seats.items():
        if (seat.greeted_on, seat.skipped) != (old.seats[key].greeted_on, old.seats[key].skipped):
            topics.add(dismissals(key))
    for kind, now in new.pieces.items():
        before = old.pieces[kind]
        for piece_id in () if now is before else before.keys() | now.keys():
            was, piece = before.get(piece_id), now.get(piece_id)
            if was is not piece and was != piece:
                if _changes_who_sees(new, was, piece):
                    return {EVERYTHING}
                topics.update(_touched(was, piece))
                topics.update(_shown_or_hidden_with_it(new, was, piece))
    return topics


def _time_has_moved_on(old: Snapshot, new: Snapshot) -> bool:
    if old.log and new.log and new.log[0].created - old.log[0].created >= _LULL:
        return True
    return old.campaign.version // STRIDE != new.campaign.version // STRIDE


def _changes_who_sees(snapshot: Snapshot, was: Piece | None, now: Piece | None) -> bool:
    """A death hides prompts, and a new player sees secret ties, though neither changes itself."""
    if not (isinstance(was, Character) and isinstance(now, Character)):
        return False
    table = snapshot.table()
    return table.is_out(was) != table.is_out(now) or was.seat != now.seat


def _shown_or_hidden_with_it(
    snapshot: Snapshot, was: Piece | None, now: Piece | None
) -> Iterator[str]:
    if isinstance(was, Threat) and isinstance(now, Threat) and was.is_known != now.is_known:
        for tie in snapshot.table().where(Tie, lambda tie: now.id in (tie.owner, tie.other)):
            yield from _touched(None, tie)
        for pin in snapshot.table().where(Pin, lambda pin: pin.figure == now.id):
            yield from _touched(None, pin)
        for drawn in snapshot.table().where(Map, lambda each: each.place == now.id):
            yield from _touched(None, drawn)
    if isinstance(was, Map) and isinstance(now, Map) and was.hidden != now.hidden:
        for pin in snapshot.table().of(Pin, now.id):
            yield from _touched(None, pin)


def _seating(snapshot: Snapshot) -> list[object]:
    campaign = snapshot.campaign
    seats = [(s.key, s.name, s.token, s.revoked, s.link_saved) for s in snapshot.seats.values()]
    settings = [campaign.name, campaign.invitation, campaign.invitation_open, campaign.webhook]
    return [settings, seats, snapshot.claims]


def _logged(snapshot: Snapshot) -> list[object]:
    return [snapshot.campaign.revisions, *(entry.digest for entry in snapshot.log)]


def _touched(was: Piece | None, now: Piece | None) -> Iterator[str]:
    if isinstance(was, Holder) and isinstance(now, Holder):
        for key in was.tracks.keys() | now.tracks.keys():
            if was.tracks.get(key) != now.tracks.get(key):
                yield f"{now.id}: {key}"
        if was.tracks.keys() != now.tracks.keys():
            yield f"{now.id}: (which)"
        if {**vars(was), "tracks": now.tracks} == vars(now):
            return
    for piece in filter(None, (was, now)):
        yield from (piece.kind, piece.id, f"{piece.kind} of {piece.owner}")
