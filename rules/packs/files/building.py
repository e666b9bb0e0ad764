"""Building plain data from a YAML parser's events, within a pack's limits."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from rules.engine.state.refusal import Refusal
from rules.packs.limits import MAX_ALIASES, MAX_BYTES, MAX_DEPTH, MAX_VALUES, TOO_DEEP
from rules.typed import folded, lines, plain_signs

Path = tuple[str, ...]
# Pasted text brings these. YAML refuses them, or takes them for line ends or for letters.
_ODD_SPACES = re.compile("[\x80-\xa0\u2028\u2029\ufffe\uffff]")


def plain(text: str) -> str:
    return _ODD_SPACES.sub(" ", lines(text))


def step_for(key: str) -> str:
    """A key as it stands in a path. A tier is the same however it is typed, as 7-9 or 7 – 9."""
    return plain_signs(key).replace(" ", "") if key[:1].isdigit() else key


class _Anchored(NamedTuple):
    built: Any
    values: int
    letters: int
    depth: int


class Builder:
    """Builds from the parser's events, so that limits apply before anything large exists.

    Every scalar stays text, for the schema to read: YAML's own guesses turn 9:00 into 540.
    """

    def __init__(self, events: Iterator[yaml.Event]) -> None:
        self.events = events
        self.line_numbers: dict[Path, int] = {}
        self.anchors: dict[str, _Anchored] = {}
        self.values = self.letters = self.aliases = 0

    def document(self) -> Any:
        roots = [
            self.value(event, ()) for event in self.events if isinstance(event, yaml.NodeEvent)
        ]
        if len(found := [root for root in roots if root is not None]) > 1:
            raise Refusal(
                "bad-pack", "This file holds several YAML documents. Upload one pack at a time."
            )
        return found[0] if found else None

    def value(self, event: yaml.Event, path: Path) -> Any:
        self.line_numbers.setdefault(path, _line(event))
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event, path)
        values, letters = self.values, self.letters
        self.count(event, len(path), 1, len(getattr(event, "value", "")))
        built: Any
        if isinstance(event, yaml.ScalarEvent):
            empty = not event.style and event.value in ("", "~", "null")
            built = None if empty else unicodedata.normalize("NFC", plain(event.value))
        elif isinstance(event, yaml.SequenceStartEvent):
            built = [self.value(item, (*path, str(n))) for n, item in enumerate(self.children())]
        else:
            built = self.mapping(path, braced=bool(getattr(event, "flow_style", False)))
        if anchor := getattr(event, "anchor", None):
            size = self.values - values, self.letters - letters
            self.anchors[anchor] = _Anchored(built, *size, _depth(built))
        return built

    def mapping(self, path: Path, *, braced: bool) -> dict[str, Any]:
        built: dict[str, Any] = {}
        for event in self.children():
            if not isinstance(event, yaml.ScalarEvent):
                raise _refusal(event, "expected a key; text that starts with { or [ needs quotes")
            key = folded(event.value)
            self.letters += len(key)
            if key in built:
                raise _refusal(event, f"“{key[:60]}” is given twice")
            self.line_numbers[*path, step_for(key)] = _line(event)
            following = next(self.events)
            if braced and _is_nothing(following):
                # Or the rest of the sentence would be dropped without a word.
                cause = "put quotes around text that has a comma inside { }"
                raise _refusal(event, f"“{event.value[:60]}” has no value; {cause}")
            built[key] = self.value(following, (*path, step_for(key)))
        given = built.pop("<<", [])
        merged: dict[str, Any] = {}
        for part in given if isinstance(given, list) else [given]:
            if not isinstance(part, dict):
                line = self.line_numbers[*path, "<<"]
                raise Refusal(
                    "bad-pack", f"Line {line}: `<<` takes an alias of `key: value` lines."
                )
            merged |= {key: value for key, value in part.items() if key not in merged}
        return merged | {key: value for key, value in built.items() if value is not None}

    def alias(self, event: yaml.AliasEvent, path: Path) -> Any:
        self.aliases += 1
        if self.aliases > MAX_ALIASES:
            raise _refusal(event, f"a pack may use at most {MAX_ALIASES} aliases")
        if event.anchor not in self.anchors:
            name = str(event.anchor)[:60]
            raise _refusal(event, f"the alias *{name} has no finished anchor above it")
        built, values, letters, depth = self.anchors[event.anchor]
        self.count(event, len(path) + depth, values, letters)
        return built

    def children(self) -> Iterator[yaml.Event]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def count(self, event: yaml.Event, depth: int, values: int, letters: int) -> None:
        self.values += values
        self.letters += letters
        if depth > MAX_DEPTH:
            raise _refusal(event, TOO_DEEP)
        if self.letters > MAX_BYTES:
            raise _refusal(event, f"a pack may hold {MAX_BYTES:,} characters, aliases included")
        if self.values > MAX_VALUES:
            raise _refusal(
                event, f"a pack may hold at most {MAX_VALUES:,} values, aliases included"
            )


def _is_nothing(event: yaml.Event) -> bool:
    return isinstance(event, yaml.ScalarEvent) and not event.style and not event.value


def _depth(built: Any) -> int:
    if not isinstance(built, dict | list):
        return 0
    return 1 + max(map(_depth, built.values() if isinstance(built, dict) else built), default=0)


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1


def _refusal(event: yaml.Event, cause: str) -> Refusal:
    return Refusal("bad-pack", f"Line {_line(event)}: {cause}.")
