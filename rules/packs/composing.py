"""Laying packs over a game, and checking the result."""

from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.engine.refusal import Refusal
from rules.packs.reading import Document, Path
from rules.schema.references import defined_keys
from rules.schema.ruleset import FORMAT, Ruleset
from rules.typed import folded

# What an extension says of itself, and so does not replace in the game.
HEADER = ("format", "key", "name", "text", "credits", "extends")
# Inside the sections that hold one mechanism, these are collections to add to.
_COLLECTIONS = {"systems", "categories", "configurations", "lines", "stances", "types", "tables"}
_MECHANISMS = {"suit", "missions", "battle", "threats", "harm"}
ERRORS_SHOWN = 5
_CAUSES = {
    "missing": "this field is needed, and missing",
    "extra_forbidden": "there is no such field; check its spelling and indentation, and put "
    "quotes around text that has a comma inside { }",
    "dict_type": "expected `key: value` lines here",
    "model_type": "expected `key: value` lines here",
    "list_type": "expected a list here, like [a, b]",
    "string_type": "expected text here",
}


def check_header(document: Document) -> None:
    for name in ("format", "key", "name"):
        if not isinstance(document.data.get(name), str):
            raise Refusal(f"Line 1: a rule pack needs a line “{name}: …”.")
    if document.data["format"].strip() != str(FORMAT):
        line = document.line_numbers.get(("format",), 1)
        raise Refusal(
            f"Line {line}: this pack is in format {document.data['format'][:20]}, and this Sitch "
            f"reads format {FORMAT}. It may need a newer Sitch."
        )


def extended_game(document: Document) -> str:
    """The key of the game that a pack adds to, or nothing if it is a whole game."""
    return folded(str(document.data.get("extends", "")))


def merged(documents: Sequence[Document]) -> dict[str, Any]:
    """A whole game replaces all before it. An extension adds entries, or replaces their fields."""
    game: dict[str, Any] = {}
    for document in documents:
        if not extended_game(document):
            game = dict(document.data)
            continue
        for section, given in document.data.items():
            if section in _MECHANISMS and isinstance(given, dict):
                old = game.get(section, {})
                game[section] = old | {
                    name: _overlay(old.get(name), part, 2 if name in _COLLECTIONS else 1)
                    for name, part in given.items()
                }
            elif section not in HEADER:
                game[section] = _overlay(game.get(section), given, 2)
    return game


def _overlay(old: Any, new: Any, depth: int) -> Any:
    if not (depth and isinstance(old, dict) and isinstance(new, dict)):
        return new
    return old | {key: _overlay(old.get(key), value, depth - 1) for key, value in new.items()}


def compose(documents: Sequence[Document]) -> Ruleset:
    game = merged(documents)
    try:
        return Ruleset.model_validate(game, context=defined_keys(game))
    except ValidationError as error:
        faults = [_fault(details, documents) for details in error.errors()]
        more = [f"…and {len(faults) - ERRORS_SHOWN} more."] if len(faults) > ERRORS_SHOWN else []
        raise Refusal("\n".join(faults[:ERRORS_SHOWN] + more)) from None


def _fault(details: ErrorDetails, documents: Sequence[Document]) -> str:
    # pydantic's path also names which kind of effect, or which side of a union, it tried.
    path = tuple(str(step) for step in details["loc"] if not set(str(step)) & set("<["))
    cause = _CAUSES.get(details["type"], details["msg"].removeprefix("Value error, "))
    stop = "" if cause.endswith("?") else "."
    return f"{_place(path, documents)} ({' › '.join(path)}): {cause}{stop}"


def _place(path: Path, documents: Sequence[Document]) -> str:
    """The line that comes nearest to a path, in the last pack that has it."""
    for length in range(len(path), -1, -1):
        for document in reversed(documents):
            if line := document.line_numbers.get(path[:length]):
                return f"Line {line} of “{document.data.get('name')}”"
    return "The pack"
