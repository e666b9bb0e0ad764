"""Checking what a browser sends, in Yjs's first encoding, before the CRDT library sees it.

The library trusts its input. It panics on some bytes, keeps what follows a gap, and takes maps,
formatting and nested documents, none of which belongs in a plain text.
"""

import re
from collections import Counter
from dataclasses import dataclass, field

from rules.engine.state.refusal import Refusal

ROOT = "text"
# A run is a stretch of characters typed or deleted in one go. Placing runs can take quadratic time.
MOST_RUNS = 10_000
_DELETED, _STRING = 1, 4
_HAS_LEFT, _HAS_RIGHT = 0x80, 0x40
_CLIENTS, _CLOCKS = 2**53, 2**30
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")

# For each client, how many characters of its writing are known.
Vector = dict[int, int]
# A client, and a count of its characters: the gap after that many.
Gap = tuple[int, int]


def unreadable() -> Refusal:
    return Refusal(
        "bad-request", "Sitch could not read that edit, and changed nothing. Reload the page."
    )


@dataclass
class Outline:
    """What an update brings, and what it builds on."""

    starts: Vector = field(default_factory=dict)
    ends: Vector = field(default_factory=dict)
    # Where it inserts or deletes, and the gaps between the two halves of each of its emoji.
    cuts: set[Gap] = field(default_factory=set)
    middles: set[Gap] = field(default_factory=set)
    mentions: Vector = field(default_factory=dict)
    runs: int = 0
    # For each client, how many of its characters still stand.
    characters: Counter[int] = field(default_factory=Counter)

    def added_to(self, known: Vector) -> Vector:
        return known | {client: max(end, known.get(client, 0)) for client, end in self.ends.items()}

    def follows_from(self, known: Vector) -> bool:
        together = self.added_to(known)
        no_gap = all(start <= known.get(client, 0) for client, start in self.starts.items())
        return no_gap and all(n <= together.get(client, 0) for client, n in self.mentions.items())

    def mention(self, client: int, end: int) -> None:
        self.mentions[client] = max(end, self.mentions.get(client, 0))


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = 0

    def take(self, count: int) -> bytes:
        self.at += count
        _require(self.at <= len(self.data))
        return self.data[self.at - count : self.at]

    def number(self, below: int = _CLOCKS) -> int:
        value = 0
        for shift in range(0, 56, 7):
            byte = self.take(1)[0]
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                _require(value < below)
                return value
        raise unreadable()

    def client(self) -> int:
        return self.number(_CLIENTS)

    def string(self) -> str:
        try:
            return self.take(self.number()).decode()
        except UnicodeDecodeError:
            raise unreadable() from None

    def finish(self) -> None:
        _require(self.at == len(self.data))


def _require(condition: bool) -> None:
    if not condition:
        raise unreadable()


def vector(data: bytes) -> Vector:
    reader = _Reader(data)
    found = {reader.client(): reader.number() for _ in range(reader.number(2 * MOST_RUNS))}
    reader.finish()
    return found


def outline(update: bytes, most_runs: int = MOST_RUNS) -> Outline:
    reader, found = _Reader(update), Outline()
    for _ in range(reader.number(most_runs)):
        runs, client, clock = reader.number(), reader.client(), reader.number()
        found.runs += runs
        _require(runs > 0 and found.runs <= most_runs and client not in found.starts)
        found.starts[client] = clock
        for _ in range(runs):
            clock += _run(reader, found, client, clock)
        _require(clock < _CLOCKS)
        found.ends[client] = clock
    deletions = 0
    for _ in range(reader.number(2 * most_runs)):
        client, ranges = reader.client(), reader.number()
        deletions += ranges
        _require(deletions <= 2 * most_runs)
        for _ in range(ranges):
            clock, length = reader.number(), reader.number()
            _require(length > 0)
            found.mention(client, clock + length)
            found.cuts |= {(client, clock), (client, clock + length)}
    reader.finish()
    return found


def _run(reader: _Reader, found: Outline, client: int, clock: int) -> int:
    """Read one run, and return its length as Yjs counts it."""
    flags = reader.take(1)[0]
    neighbours = flags & (_HAS_LEFT | _HAS_RIGHT)
    for side in (_HAS_LEFT, _HAS_RIGHT):
        if flags & side:
            writer, character = reader.client(), reader.number()
            found.mention(writer, character + 1)
            found.cuts.add((writer, character + 1 if side == _HAS_LEFT else character))
    if not neighbours:
        _require(reader.number() == 1 and reader.string() == ROOT)
    if flags - neighbours == _DELETED:
        length = reader.number()
    else:
        _require(flags - neighbours == _STRING)
        text = reader.string()
        found.characters[client] += len(text)
        length = len(text)
        for count, emoji in enumerate(_TWO_UNITS.finditer(text), 1):
            found.middles.add((client, clock + emoji.start() + count))
            length += 1
    _require(length > 0)
    return length
