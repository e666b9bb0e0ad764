"""The pieces of one kind, by id and in the order of their making."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property

from rules.engine.state.pieces import Piece, serial_of

# Fewer are quicker to look through than to index.
_WORTH_AN_INDEX = 25


class Indexed(Mapping[str, Piece]):
    @abstractmethod
    def owned_by(self, owner: str) -> Sequence[Piece]: ...


class Rack(dict[str, Piece], Indexed):
    """It must not change once it has been read."""

    def owned_by(self, owner: str) -> Sequence[Piece]:
        if len(self) < _WORTH_AN_INDEX:
            return [piece for piece in self.values() if piece.owner == owner]
        return self._by_owner.get(owner, ())

    @cached_property
    def _by_owner(self) -> dict[str, list[Piece]]:
        index: dict[str, list[Piece]] = {}
        for piece in self.values():
            index.setdefault(piece.owner, []).append(piece)
        return index


def owned_by(pieces: Mapping[str, Piece], owner: str) -> Sequence[Piece]:
    if isinstance(pieces, Indexed):
        return pieces.owned_by(owner)
    return [piece for piece in pieces.values() if piece.owner == owner]


def merged(pieces: Mapping[str, Piece], changed: Mapping[str, Piece | None]) -> dict[str, Piece]:
    """With these changed, added or, where they are None, removed."""
    every = dict(pieces)
    for key, piece in changed.items():
        if piece:
            every[key] = piece
        else:
            every.pop(key, None)
    if any(piece and key not in pieces for key, piece in changed.items()):
        return {key: every[key] for key in sorted(every, key=serial_of)}
    return every
