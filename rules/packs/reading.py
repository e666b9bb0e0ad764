"""Reading YAML or JSON into plain data that remembers its line numbers."""

import codecs
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from rules.engine.refusal import Refusal
from rules.typed import folded, lines

MAX_BYTES = 1_000_000
MAX_DEPTH = 20
MAX_ALIASES = 200
MAX_VALUES = 60_000

Path = tuple[str, ...]
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@dataclass
class Document:
    data: dict[str, Any]
    line_numbers: dict[Path, int] = field(default_factory=dict)


def decode(raw: bytes) -> str:
    """The text of a file, however an editor saved it."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in raw[:2]:
        encodings = ["utf-16-be" if raw[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            return lines(raw.decode(encoding))
        except UnicodeDecodeError:
            continue
    raise Refusal("This file is not text that Sitch can read. Save it as UTF-8 and try again.")


def read(text: str) -> Document:
    if len(text.encode()) > MAX_BYTES:
        raise Refusal(f"A rule pack may be at most {MAX_BYTES // 1_000_000} MB.")
    builder = _Builder(_events(text))
    try:
        data = builder.document()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        tabbed = "\t" in "".join(text.split("\n")[line - 1 : line])
        cause = "indent with spaces, not tabs" if tabbed else error.problem
        raise Refusal(f"Line {line}: this is not valid YAML or JSON: {cause}.") from None
    except yaml.YAMLError as error:
        raise Refusal(f"This is not valid YAML or JSON: {str(error).splitlines()[0]}.") from None
    if not isinstance(data, dict):
        raise Refusal("Line 1: a rule pack starts with lines like “format: 1” and “key: my-pack”.")
    return Document(data, builder.line_numbers)


def _events(text: str) -> Iterator[yaml.Event]:
    if text.lstrip().startswith("{"):
        text = _json_as_yaml(text)
    return iter(yaml.parse(text, Loader=_LOADER))


def _json_as_yaml(text: str) -> str:
    """Undo the two things that JSON allows and YAML does not: tabs, and surrogate pairs."""

    def joined(pair: re.Match[str]) -> str:
        return str(json.loads(f'"{pair[0]}"'))

    pairs = r"(?i)\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}"
    return re.sub(pairs, joined, text.replace("\t", " "))


class _Builder:
    """Builds from the parser's events, so that limits apply before anything large exists.

    Every scalar stays text, for the schema to read: YAML's own guesses turn 9:00 into 540.
    """

    def __init__(self, events: Iterator[yaml.Event]) -> None:
        self.events = events
        self.line_numbers: dict[Path, int] = {}
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.values = self.aliases = 0

    def document(self) -> Any:
        roots = [
            self.value(event, ()) for event in self.events if isinstance(event, yaml.NodeEvent)
        ]
        if len(found := [root for root in roots if root is not None]) > 1:
            raise Refusal("This file holds several YAML documents. Upload one pack at a time.")
        return found[0] if found else None

    def value(self, event: yaml.Event, path: Path) -> Any:
        self.line_numbers.setdefault(path, _line(event))
        if len(path) > MAX_DEPTH:
            raise _refusal(event, f"a pack may nest at most {MAX_DEPTH} levels deep")
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event)
        before = self.values
        self.count(event, 1)
        built: Any
        if isinstance(event, yaml.ScalarEvent):
            empty = not event.style and event.value in ("", "~", "null")
            built = None if empty else lines(event.value)
        elif isinstance(event, yaml.SequenceStartEvent):
            built = [self.value(item, (*path, str(n))) for n, item in enumerate(self.children())]
        else:
            built = self.mapping(path)
        if anchor := getattr(event, "anchor", None):
            self.anchors[anchor] = built, self.values - before
        return built

    def mapping(self, path: Path) -> dict[str, Any]:
        built: dict[str, Any] = {}
        for event in self.children():
            if not isinstance(event, yaml.ScalarEvent):
                raise _refusal(event, "expected a key; text that starts with { or [ needs quotes")
            key = folded(event.value)
            if key in built:
                raise _refusal(event, f"“{key}” is given twice")
            self.line_numbers[*path, key] = _line(event)
            built[key] = self.value(next(self.events), (*path, key))
        merged = built.pop("<<") if isinstance(built.get("<<"), dict) else {}
        return merged | {key: value for key, value in built.items() if value is not None}

    def alias(self, event: yaml.AliasEvent) -> Any:
        self.aliases += 1
        if self.aliases > MAX_ALIASES:
            raise _refusal(event, f"a pack may use at most {MAX_ALIASES} aliases")
        if event.anchor not in self.anchors:
            raise _refusal(event, f"the alias *{event.anchor} has no finished anchor above it")
        built, size = self.anchors[event.anchor]
        self.count(event, size)
        return built

    def children(self) -> Iterator[yaml.Event]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def count(self, event: yaml.Event, values: int) -> None:
        self.values += values
        if self.values > MAX_VALUES:
            raise _refusal(
                event, f"a pack may hold at most {MAX_VALUES:,} values, aliases included"
            )


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1


def _refusal(event: yaml.Event, cause: str) -> Refusal:
    return Refusal(f"Line {_line(event)}: {cause}.")
