"""Checks on a file's pieces taken together, made without keeping them."""

from collections import Counter

from play.exports.files import Format, damaged
from play.exports.writing import compact
from rules.engine.state.pieces import Piece, Roll
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import LIMITS

# Play keeps these few in proportion to the rest; a file has to be told.
_LIMITS = {"hx": 3600, "suit": 600, "fighter": 1200, "note": 200, "battle": 10} | LIMITS


class Weight:
    """The size of the pieces that a server keeps in memory. Exports are held to it too."""

    def __init__(self, of: Format) -> None:
        self.format, self.size = of, 0

    def add(self, piece: Piece) -> None:
        if not isinstance(piece, Roll):
            self.size += len(compact(vars(piece)).encode())
        if self.size > self.format.state_megabytes * 1_000_000:
            raise Refusal(
                f"A {self.format.holds} file may hold at most {self.format.state_megabytes} MB "
                "of descriptions, lists and notes. Shorten or remove the longest."
            )


class Census:
    def __init__(self, of: Format) -> None:
        self.weight = Weight(of)
        self.kinds: Counter[str] = Counter()
        # Without the rolls, of which there may be any number.
        self.ids: set[str] = set()
        # Each id that is referred to, and the first piece that did.
        self._wanted: dict[str, str] = {}

    def add(self, piece: Piece) -> None:
        self.weight.add(piece)
        self.kinds[piece.kind] += 1
        most = _LIMITS.get(piece.kind)
        if most and self.kinds[piece.kind] > most:
            raise Refusal(f"A campaign holds at most {most} {piece.kind}s, and this file has more.")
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
