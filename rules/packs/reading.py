"""Reading YAML or JSON into plain data that remembers its line numbers."""

import codecs
import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import yaml

from rules.engine.refusal import Refusal
from rules.packs.limits import MAX_ALIASES, MAX_BYTES, MAX_DEPTH, MAX_VALUES, TOO_LARGE
from rules.typed import folded, lines

Path = tuple[str, ...]
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_TOO_DEEP = f"a pack may nest at most {MAX_DEPTH} levels deep"
_OTHER_FILES = {
    b"PK\3\4": "a Word document, a spreadsheet or a zip file",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
}
# Pasted text brings these. YAML refuses them, or takes them for line ends or for letters.
_ODD_SPACES = re.compile("[\x80-\xa0\u2028\u2029\ufffe\uffff]")


@dataclass
class Document:
    data: dict[str, Any]
    line_numbers: dict[Path, int] = field(default_factory=dict)


def decode(raw: bytes) -> str:
    if len(raw) > MAX_BYTES:
        raise Refusal(TOO_LARGE)
    for start, kind in _OTHER_FILES.items():
        if raw.startswith(start):
            raise Refusal(f"This file is {kind}. A rule pack is plain text, in YAML or JSON.")
    return as_text(raw)


def as_text(raw: bytes) -> str:
    """The text of a file, however an editor saved it."""
    if raw.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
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
    text = _plain(text)
    if len(text.encode()) > MAX_BYTES:
        raise Refusal(TOO_LARGE)
    # Copied from a chat or a guide, it may still be in its Markdown fence.
    text = re.sub(r"(?m)^```\w* *$", "", text)
    builder = _Builder(_events(text))
    try:
        data = builder.document()
    except yaml.MarkedYAMLError as error:
        raise _bad_syntax(error, text) from None
    except yaml.YAMLError as error:
        raise Refusal(f"This is not valid YAML or JSON: {str(error).splitlines()[0]}.") from None
    if not isinstance(data, dict):
        raise Refusal("Line 1: a rule pack starts with lines like “format: 1” and “key: my-pack”.")
    return Document(data, builder.line_numbers)


def _plain(text: str) -> str:
    return _ODD_SPACES.sub(" ", lines(text))


def _bad_syntax(error: yaml.MarkedYAMLError, text: str) -> Refusal:
    written = text.split("\n")
    line, start = (
        min(mark.line + 1, len(written)) if mark else 1
        for mark in (error.problem_mark, error.context_mark or error.problem_mark)
    )
    problem, context = error.problem or "", error.context or ""
    if "\t" in written[line - 1] and not _is_json(text):
        cause = "indent with spaces, not tabs"
    elif "nesting depth" in problem:
        return Refusal(f"Line {line}: {_TOO_DEEP}.")
    elif any(each.lstrip().startswith(("//", "/*")) for each in written[:line]):
        cause = "a comment here or above starts with /; only # starts one"
    elif "mapping values" in problem:
        cause = "put quotes around text that has a colon in it, and check the indentation"
    elif "quoted scalar" in context and "escape" not in problem:
        line, cause = start, "the quotation mark that opens here is never closed"
    elif "flow" in context and "expected ','" in problem:
        cause = f"a comma is missing, or the bracket that opens on line {start} is never closed"
    elif "simple key" in context:
        line, cause = start, "expected `key: value`, with a space after the colon"
    elif "block" in context:
        cause = f"{problem}; check the indentation, and put quotes around all of a text or none"
    else:
        cause = problem
    return Refusal(f"Line {line}: this is not valid YAML or JSON: {cause}.")


def _is_json(text: str) -> bool:
    return text.lstrip().startswith("{")


def _events(text: str) -> Iterator[yaml.Event]:
    if _is_json(text):
        text = _json_as_yaml(text)
    return iter(yaml.parse(text, Loader=_LOADER))


def _json_as_yaml(text: str) -> str:
    """Undo the two things that JSON allows and YAML does not: tabs, and surrogate pairs."""

    def joined(pair: re.Match[str]) -> str:
        return str(json.loads(f'"{pair[0]}"'))

    pairs = r"(?i)\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}"
    return re.sub(pairs, joined, text.replace("\t", " "))


class _Anchored(NamedTuple):
    built: Any
    values: int
    letters: int
    depth: int


class _Builder:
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
            raise Refusal("This file holds several YAML documents. Upload one pack at a time.")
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
            built = None if empty else unicodedata.normalize("NFC", _plain(event.value))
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
            self.line_numbers[*path, key] = _line(event)
            following = next(self.events)
            if braced and _is_nothing(following):
                # Or the rest of the sentence would be dropped without a word.
                cause = "put quotes around text that has a comma inside { }"
                raise _refusal(event, f"“{event.value[:60]}” has no value; {cause}")
            built[key] = self.value(following, (*path, key))
        given = built.pop("<<", [])
        merged: dict[str, Any] = {}
        for part in given if isinstance(given, list) else [given]:
            if not isinstance(part, dict):
                line = self.line_numbers[*path, "<<"]
                raise Refusal(f"Line {line}: `<<` takes an alias of `key: value` lines.")
            merged |= {key: value for key, value in part.items() if key not in merged}
        return merged | {key: value for key, value in built.items() if value is not None}

    def alias(self, event: yaml.AliasEvent, path: Path) -> Any:
        self.aliases += 1
        if self.aliases > MAX_ALIASES:
            raise _refusal(event, f"a pack may use at most {MAX_ALIASES} aliases")
        if event.anchor not in self.anchors:
            raise _refusal(
                event, f"the alias *{str(event.anchor)[:60]} has no finished anchor above it"
            )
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
            raise _refusal(event, _TOO_DEEP)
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
    return Refusal(f"Line {_line(event)}: {cause}.")
