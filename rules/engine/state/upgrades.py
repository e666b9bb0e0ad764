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

    def change(self, change: Values) -> Values | None:
        """What a change to this field becomes. None drops it."""
        return change

    def concerns(self, key: str) -> bool:
        return re.split(r"[.@]", key)[0] == self.name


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

    def change(self, change: Values) -> Values:
        return change | {"key": self.to + change["key"].removeprefix(self.name)}


@dataclass(frozen=True)
class Removed(Step):
    def values(self, values: Values) -> Values:
        return {name: value for name, value in values.items() if name != self.name}

    def change(self, change: Values) -> None:
        return None


@dataclass(frozen=True)
class Moved(Step):
    """A text becomes an entry of a mapping, which keeps no empty ones."""

    into: str

    def values(self, values: Values) -> Values:
        rest = {name: value for name, value in values.items() if name != self.name}
        mapping = rest.get(self.into, {})
        if values.get(self.name) and isinstance(mapping, dict):
            rest[self.into] = mapping | {self.name: values[self.name]}
        return rest

    def change(self, change: Values) -> Values:
        sides = () if "@" in change["key"] else ("before", "after")
        emptied = {side: None for side in sides if change.get(side) == ""}
        return change | emptied | {"key": f"{self.into}.{change['key']}"}


@dataclass(frozen=True)
class MovedBack(Step):
    """The reverse of that, for files that must keep the field where it was."""

    out_of: str

    def values(self, values: Values) -> Values:
        mapping = dict(values[self.out_of])
        return values | {self.name: mapping.pop(self.name, ""), self.out_of: mapping}

    def change(self, change: Values) -> Values:
        filled = {side: change[side] or "" for side in ("before", "after")}
        return change | filled | {"key": change["key"].removeprefix(f"{self.out_of}.")}

    def concerns(self, key: str) -> bool:
        return key.partition("@")[0] == f"{self.out_of}.{self.name}"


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
        Added("roll", "within", ""),
        Added("roll", "extra_die", 0),
        Added("roll", "triggered", []),
        Added("game", "details", {}),
        Added("game", "moves", []),
        Added("prompt", "within", ""),
        Rewritten("roll", "scene", _scene_with_fields),
        Rewritten("prompt", "scene", _scene_with_fields),
        Added("game", "name", ""),
        Added("game", "tracks", {}),
        Added("game", "flags", {}),
        Added("game", "mc_lists", {}),
        Added("threat", "length", 6),
        Added("threat", "labels", []),
        Added("threat", "fields", {}),
        Moved("threat", "impulse", "fields"),
        Moved("threat", "scarcity", "fields"),
        Moved("threat", "dark_future", "fields"),
        Moved("threat", "stakes", "fields"),
        Moved("threat", "cast", "fields"),
        *(Added("game", name, "") for name in ("scene", "place")),
        *(Added("character", name, "") for name in ("colour", "emblem", "pronouns")),
        Added("character", "elsewhere", False),
        Added("character", "entered", {}),
        *(Added("character", f"spells_{n}", {}) for n in ("chosen", "prepared", "lost", "lasting")),
        Added("character", "last_blow", {}),
        *(Added(kind, "blanks", {}) for kind in ("character", "kit")),
        *(Added("kit", name, []) for name in ("added_tags", "dropped_tags")),
        *(Added("threat", name, "") for name in ("colour", "emblem", "pronouns")),
        *(Added("threat", name, "") for name in ("author", "about", "page", "place")),
        *(Added("threat", name, False) for name in ("present", "dead", "countdown_hidden")),
        Added("threat", "sessions", {}),
        *(Added("note", name, "") for name in ("name", "author")),
        *(Added(kind, "portrait", "") for kind in ("character", "threat")),
        *(Added("game", name, "") for name in ("cover", "showing")),
        Added("game", "shown_in", 0),
    ],
}


# What else an entry needs to reach each format.
ENTRIES: dict[int, Callable[[Values], Values]] = {2: with_events}


def current() -> int:
    return max(CHAIN)


def _moves() -> list[Moved]:
    return [step for steps in CHAIN.values() for step in steps if isinstance(step, Moved)]


class Upgrade:
    """The way from one format to the current one."""

    def __init__(self, since: int) -> None:
        self.steps = [step for number in sorted(CHAIN) if number > since for step in CHAIN[number]]
        self.entry_steps = [ENTRIES[number] for number in sorted(ENTRIES) if number > since]

    @classmethod
    def from_format_1(cls, since: int) -> "Upgrade":
        """However new its state, such a file has each moved field in its first place."""
        upgrade = cls(since)
        upgrade.steps = [step for step in _moves() if step not in upgrade.steps] + upgrade.steps
        return upgrade

    @classmethod
    def to_format_1(cls) -> "Upgrade":
        upgrade = cls(current())
        upgrade.steps = [MovedBack(step.kind, step.name, step.into) for step in _moves()]
        return upgrade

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
    if kind != step.kind or not step.concerns(key):
        return change
    return step.change(change) or _DROPPED
