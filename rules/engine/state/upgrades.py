"""Bringing stored state up to today's fields. One chain serves the database and imported files.

A migration alters a piece's columns. What the columns hold, the copies of it in journal entries
and in rolls' effects, and the pieces in a file, come through here. A file is not checked yet, so
whatever is not of the expected shape passes unchanged.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from rules.engine.state.changes import copied
from rules.engine.state.implied_events import with_events
from rules.engine.state.pieces import kind_of

Values = dict[str, Any]


@dataclass(frozen=True)
class Step:
    """One change to one field of one kind of piece."""

    kind: str
    name: str

    def values(self, values: Values) -> Values:
        raise NotImplementedError

    def changed_name(self) -> str | None:
        """What a change to this field is now a change to. None drops the change."""
        return self.name


@dataclass(frozen=True)
class Added(Step):
    # What earlier pieces get, which need not be the default of new ones.
    value: Any

    def values(self, values: Values) -> Values:
        return {self.name: copied(self.value), **values}


@dataclass(frozen=True)
class Renamed(Step):
    to: str

    def values(self, values: Values) -> Values:
        return {self.to if name == self.name else name: value for name, value in values.items()}

    def changed_name(self) -> str:
        return self.to


@dataclass(frozen=True)
class Removed(Step):
    def values(self, values: Values) -> Values:
        return {name: value for name, value in values.items() if name != self.name}

    def changed_name(self) -> None:
        return None


@dataclass(frozen=True)
class Rewritten(Step):
    """For a field that only a piece's creation sets, and whose value takes a new shape."""

    rewrite: Callable[[Any], Any]

    def values(self, values: Values) -> Values:
        if self.name not in values:
            return values
        return values | {self.name: self.rewrite(values[self.name])}


def _scene_with_fields(scene: Any) -> Any:
    """Three values that were kept among the answers have fields of their own."""
    if not (isinstance(scene, dict) and isinstance(scene.get("values"), dict)):
        return scene
    kept_as = {"on_roll": ":roll", "severity": ":severity", "landed": ":landed"}
    return {name: scene["values"].get(key, "") for name, key in kept_as.items()} | scene


# The steps that lead to each format from the one before. Never edit a released one.
CHAIN: dict[int, Sequence[Step]] = {
    2: [
        Added("roll", "paid", []),
        Added("roll", "by_hand", False),
        Added("prompt", "continues", False),
        Rewritten("roll", "scene", _scene_with_fields),
        Rewritten("prompt", "scene", _scene_with_fields),
    ],
}


# What else an entry needs to reach each format.
ENTRIES: dict[int, Callable[[Values], Values]] = {2: with_events}


def current() -> int:
    return max(CHAIN)


class Upgrade:
    """The way from one format to the current one."""

    def __init__(self, since: int) -> None:
        self.steps = [step for number in sorted(CHAIN) if number > since for step in CHAIN[number]]
        self.entry_steps = [ENTRIES[number] for number in sorted(ENTRIES) if number > since]

    def piece(self, values: Any) -> Any:
        for step in self.steps:
            values = _piece(step, values)
        return values

    def changes(self, changes: Any) -> Any:
        for step in self.steps:
            changes = _changes(step, changes)
        return changes

    def entry(self, values: Any) -> Any:
        if not isinstance(values, dict):
            return values
        if "changes" in values:
            values = values | {"changes": self.changes(values["changes"])}
        for step in self.entry_steps:
            values = step(values)
        return values


def _piece(step: Step, values: Any) -> Any:
    if not isinstance(values, dict):
        return values
    kind = kind_of(str(values.get("id")))
    if kind == "roll" and "effects" in values:
        values = values | {"effects": _changes(step, values["effects"])}
    return step.values(values) if kind == step.kind else values


def _changes(step: Step, changes: Any) -> Any:
    if not isinstance(changes, list):
        return changes
    upgraded = (_change(step, change) if isinstance(change, dict) else change for change in changes)
    return [change for change in upgraded if change is not _DROPPED]


_DROPPED = object()


def _change(step: Step, change: Values) -> object:
    kind, key = kind_of(str(change.get("subject"))), str(change.get("key"))
    sides = [side for side in ("before", "after") if side in change]
    if not key:
        return change | {side: _piece(step, change[side]) for side in sides}
    if (kind, key) == ("roll", "effects"):
        change = change | {side: _changes(step, change[side]) for side in sides}
    if (kind, re.split(r"[.@]", key)[0]) != (step.kind, step.name):
        return change
    name = step.changed_name()
    return _DROPPED if name is None else change | {"key": name + key.removeprefix(step.name)}
