"""Checks on a file's pieces taken together, made without keeping them."""

import re
from collections import Counter
from collections.abc import Mapping

from play.exports.files import CHARACTER, Format, damaged
from play.exports.writing import compact
from rules.engine.state.pieces import Piece, Roll
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import LIMITS

# Twice what play allows, since the first release let an undo take a campaign past a limit.
_LIMITS = {kind: 2 * most for kind, most in LIMITS.items()}
# Play keeps these few in proportion to the rest; a file has to be told.
_LIMITS |= {
    "hx": _LIMITS["character"] ** 2,
    "suit": 1200,
    "fighter": 2400,
    "note": 400,
    "battle": 10,
    "recap": 10_000,
    "feedback": 50_000,
}
# A character arrives in one write, so all of it is in memory at once.
CHARACTER_MEMORY = 60_000_000
_BEYOND_TWO_BYTES = re.compile("[\U00010000-\U0010ffff]")
# With the copy that the journal makes of it.
_PER_VALUE = 150


class Weight:
    """The number and size of the pieces that a server keeps in memory. Exports obey it too."""

    def __init__(self, of: Format) -> None:
        self.format, self.size, self.memory = of, 0, 0
        self.kinds: Counter[str] = Counter()

    def add(self, piece: Piece) -> None:
        self.kinds[piece.kind] += 1
        most = _LIMITS.get(piece.kind)
        if most and self.kinds[piece.kind] > most:
            raise Refusal(
                "at-limit",
                f"A {self.format.holds} file may hold at most {most:,} {piece.kind}s, "
                "and this one has more.",
            )
        if not isinstance(piece, Roll):
            self.size += len(compact(vars(piece)).encode())
        if self.size > self.format.state_megabytes * 1_000_000:
            raise Refusal(
                "too-large",
                f"A {self.format.holds} file may hold at most {self.format.state_megabytes} MB "
                "of descriptions, lists and notes. Shorten or remove the longest.",
            )
        if self.format.name == CHARACTER.name:
            self.memory += _in_memory(vars(piece))
        if self.memory > CHARACTER_MEMORY:
            raise Refusal(
                "too-large",
                f"A character may hold at most {CHARACTER_MEMORY // 1_000_000} MB of text in "
                "memory, where a text with an emoji takes four bytes a letter. "
                "Shorten or remove the longest.",
            )


def _in_memory(value: object) -> int:
    """Python stores every letter of a text at the width of its widest."""
    if isinstance(value, str):
        width = 1 if value.isascii() else 4 if _BEYOND_TWO_BYTES.search(value) else 2
        return _PER_VALUE + width * len(value)
    if isinstance(value, Mapping):
        return _PER_VALUE + sum(_in_memory(key) + _in_memory(value[key]) for key in value)
    if isinstance(value, list | tuple):
        return _PER_VALUE + sum(map(_in_memory, value))
    return _PER_VALUE


class Census:
    def __init__(self, of: Format) -> None:
        self.weight = Weight(of)
        self.kinds = self.weight.kinds
        # Without the rolls, of which there may be any number.
        self.ids: set[str] = set()
        # Each id that is referred to, and the first piece that did.
        self._wanted: dict[str, str] = {}

    def add(self, piece: Piece) -> None:
        self.weight.add(piece)
        if piece.id in self.ids:
            raise damaged(f"{piece.id} is in it twice")
        if not isinstance(piece, Roll):
            self.ids.add(piece.id)
        for name in piece.references:
            if other := getattr(piece, name):
                self._wanted.setdefault(other, piece.id)
        if len(self._wanted) > sum(_LIMITS.values()):
            raise damaged("its pieces refer to more than a campaign can hold")

    def check_references(self) -> None:
        for other, piece_id in self._wanted.items():
            if other not in self.ids:
                raise damaged(f"{piece_id} refers to something that is not in the file")
