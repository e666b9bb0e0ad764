"""Finding what changed in a piece, and taking changes back."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from rules.engine.state.pieces import KINDS, PASSING, Change, Map, Piece, Pin, kind_of

if TYPE_CHECKING:
    from rules.engine.state.table import Table

P = TypeVar("P", bound=Piece)
# A change to a text longer than this keeps only the stretch that differs, under `field@offset`.
_LONG_TEXT = 500


def copied(value: Any) -> Any:
    """A deep copy of plain data, several times faster than `copy.deepcopy`."""
    if type(value) is dict:
        return {key: copied(item) for key, item in value.items()}
    if type(value) is list:
        return [copied(item) for item in value]
    return value


def clone(piece: P) -> P:
    return type(piece)(**copied(vars(piece)))


def differences(before: Piece | None, after: Piece | None) -> Iterator[tuple[str, Any, Any]]:
    """Each (key, before, after). An entry of a mapping has its own key, like `tracks.harm`."""
    if before == after:
        return
    if before is None or after is None:
        yield "", before and copied(vars(before)), after and copied(vars(after))
        return
    for name, old in vars(before).items():
        new = getattr(after, name)
        if old == new:
            continue
        if isinstance(old, dict) and isinstance(new, dict):
            for key in sorted(old.keys() | new.keys()):
                if old.get(key) != new.get(key):
                    yield _difference(f"{name}.{key}", old.get(key), new.get(key))
        else:
            yield _difference(name, old, new)


def _difference(key: str, old: Any, new: Any) -> tuple[str, Any, Any]:
    if not (isinstance(old, str) and isinstance(new, str) and len(old) > _LONG_TEXT):
        return key, copied(old), copied(new)
    start = _shared(old, new)
    end = _shared(old[start:][::-1], new[start:][::-1])
    return f"{key}@{start}", old[start : len(old) - end], new[start : len(new) - end]


def _shared(one: str, other: str) -> int:
    """How many letters two texts start with in common."""
    shortest = min(len(one), len(other))
    return next((n for n in range(shortest) if one[n] != other[n]), shortest)


def path_of(change: Change) -> str:
    """Names the value that a change touched, the same way in every entry."""
    return f"{change['subject']}/{change['key'].partition('@')[0]}"


def restored(piece_id: str, values: dict[str, Any] | None) -> Piece | None:
    return KINDS[kind_of(piece_id)](**values) if values else None


def stands(table: "Table", change: Change) -> bool:
    """Is the value still as this change left it?"""
    piece = table.find(Piece, change["subject"])
    if not change["key"]:
        return piece == restored(change["subject"], change["after"])
    if piece is None:
        return False
    path, at, offset = change["key"].partition("@")
    if at:
        return bool((_value(piece, path) or "").startswith(change["after"], int(offset)))
    return bool(_value(piece, path) == change["after"])


def _value(piece: Piece, path: str) -> Any:
    name, dot, entry = path.partition(".")
    return getattr(piece, name).get(entry) if dot else getattr(piece, name)


def take_back(table: "Table", change: Change) -> None:
    subject, before = change["subject"], copied(change["before"])
    if not change["key"]:
        table.put(subject, restored(subject, before))
        return
    piece = table.get(Piece, subject)
    path, at, offset = change["key"].partition("@")
    if at:
        text, start = _value(piece, path) or "", int(offset)
        before = text[:start] + before + text[start + len(change["after"]) :]
    name, dot, entry = path.partition(".")
    if not dot:
        setattr(piece, name, before)
    elif before is None:
        getattr(piece, name).pop(entry, None)
    else:
        getattr(piece, name)[entry] = before


def real(changes: list[Change]) -> list[Change]:
    """Without the values that were only relied on, which are journaled as changes to themselves."""
    return [change for change in changes if change["before"] != change["after"]]


def take_back_all(table: "Table", changes: list[Change]) -> bool:
    """Reverse the changes, or none of them if any value has moved on since."""
    changes = real(changes)
    trial = table.trial()
    for change in reversed(changes):
        if not stands(trial, change):
            return False
        take_back(trial, change)
    _leave_behind(trial, changes)
    subjects = {change["subject"] for change in changes}
    gone = [key for key in subjects if kind_of(key) not in PASSING and not trial.find(Piece, key)]
    if trial.orphan(None if gone else subjects):
        return False
    for change in reversed(changes):
        take_back(table, change)
    _leave_behind(table, changes)
    return True


def _leave_behind(table: "Table", changes: list[Change]) -> None:
    """A map comes back without those who have since been deleted, and they without it."""
    back = {change["subject"] for change in changes if not (change["key"] or change["after"])}
    for key in sorted(back):
        piece = table.find(Piece, key)
        if isinstance(piece, Map) and table.orphan([key]):
            piece.place = ""
        elif isinstance(piece, Pin) and back & {piece.owner, piece.figure} and table.orphan([key]):
            table.put(key, None)
