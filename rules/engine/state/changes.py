"""Finding what changed in a piece, and taking changes back."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from rules.engine.state.pieces import KINDS, Change, Piece, kind_of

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
                    yield f"{name}.{key}", copied(old.get(key)), copied(new.get(key))
        elif isinstance(old, str) and len(old) > _LONG_TEXT:
            start = _shared(old, new)
            end = _shared(old[start:][::-1], new[start:][::-1])
            yield f"{name}@{start}", old[start : len(old) - end], new[start : len(new) - end]
        else:
            yield name, copied(old), copied(new)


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
    name, dot, entry = change["key"].partition(".")
    name, at, offset = name.partition("@")
    value = getattr(piece, name)
    if at:
        return bool(value.startswith(change["after"], int(offset)))
    return bool((value.get(entry) if dot else value) == change["after"])


def take_back(table: "Table", change: Change) -> None:
    subject, before = change["subject"], copied(change["before"])
    if not change["key"]:
        table.put(subject, restored(subject, before))
        return
    piece = table.get(Piece, subject)
    name, dot, entry = change["key"].partition(".")
    name, at, offset = name.partition("@")
    value = getattr(piece, name)
    if at:
        start = int(offset)
        setattr(piece, name, value[:start] + before + value[start + len(change["after"]) :])
    elif not dot:
        setattr(piece, name, before)
    elif before is None:
        value.pop(entry, None)
    else:
        value[entry] = before


def take_back_all(table: "Table", changes: list[Change]) -> bool:
    """Reverse the changes, or none of them if any value has moved on since."""
    changes = [change for change in changes if change["before"] != change["after"]]
    trial = table.trial()
    for change in reversed(changes):
        if not stands(trial, change):
            return False
        take_back(trial, change)
    if trial.orphan():
        return False
    for change in reversed(changes):
        take_back(table, change)
    return True
