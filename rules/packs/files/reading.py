"""Reading YAML or JSON into plain data that remembers its line numbers."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from rules.engine.state.refusal import Refusal
from rules.packs.files import foreign
from rules.packs.files.building import Builder, Path, plain
from rules.packs.limits import MAX_BYTES, TOO_DEEP, TOO_LARGE
from rules.typed import whole_number

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@dataclass
class Document:
    data: dict[str, Any]
    line_numbers: dict[Path, int] = field(default_factory=dict)

    @property
    def format(self) -> int | None:
        return whole_number(str(self.data.get("format", "")).removesuffix(".0"))


def read(text: str) -> Document:
    try:
        document = _read(plain(text))
    except Refusal:
        foreign.refuse_if_known(text)
        raise
    if not document.format:
        foreign.refuse_if_known(text)
    return document


def _read(text: str) -> Document:
    if len(text.encode()) > MAX_BYTES:
        raise Refusal("too-large", TOO_LARGE)
    # Copied from a chat or a guide, it may still be in its Markdown fence.
    text = re.sub(r"(?m)^```\w* *$", "", text)
    builder = Builder(_events(text))
    try:
        data = builder.document()
    except yaml.MarkedYAMLError as error:
        raise _bad_syntax(error, text) from None
    except yaml.YAMLError as error:
        raise Refusal(
            "bad-pack", f"This is not valid YAML or JSON: {str(error).splitlines()[0]}."
        ) from None
    if not isinstance(data, dict):
        raise Refusal(
            "bad-pack", "Line 1: a rule pack starts with lines like “format: 2” and “key: my-pack”."
        )
    return Document(data, builder.line_numbers)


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
        return Refusal("bad-pack", f"Line {line}: {TOO_DEEP}.")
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
    return Refusal("bad-pack", f"Line {line}: this is not valid YAML or JSON: {cause}.")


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
