"""Laying packs over a game, and checking the result."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from pydantic import ConfigDict, ValidationError

from rules.engine.state.refusal import Refusal
from rules.packs import defaults, faults, idle, limits, playability
from rules.packs.files.building import Path, step_for
from rules.packs.files.reading import Document
from rules.schema.base import Key, Name, Spec, Text
from rules.schema.references import FLEETING, LACKING, defined_keys
from rules.schema.ruleset import FORMAT, Ruleset
from rules.typed import folded

# Inside the sections that hold one mechanism, these are collections to add to.
COLLECTIONS = {"systems", "categories", "configurations", "lines", "stances", "types", "tables"}
COLLECTIONS |= {"agenda", "principles", "moves", "prices", "hazards", "traits"}
MECHANISMS = {"suit", "missions", "battle", "threats", "harm", "damage", "running"}


class Header(Spec):
    """What a pack says of itself. An extension does not replace these in the game."""

    model_config = ConfigDict(extra="ignore")

    format: str
    key: Key
    name: Name
    text: Text = ""
    credits: Text = ""
    extends: Key | None = None
    """The key of the game that it adds to. Left out, it is a whole game."""


def check_header(document: Document) -> Header:
    for name in ("format", "key", "name"):
        if name not in document.data:
            raise Refusal(
                "bad-pack", f"Line 1: a rule pack needs a line “{name}: …”, not indented."
            )
    try:
        header = Header.model_validate(document.data)
    except ValidationError as error:
        raise faults.refusal(faults.found_in(error), [document]) from None
    if document.format not in range(1, FORMAT + 1):
        raise Refusal(
            "bad-pack",
            f"Line {document.line_numbers.get(('format',), 1)}: this pack is in format "
            f"{header.format[:20]}, and this Sitch reads formats 1 to {FORMAT}. "
            "It may need a newer Sitch.",
        )
    return header


def extended_game(document: Document) -> str:
    """The key of the game that a pack adds to, or nothing if it is a whole game."""
    return folded(str(document.data.get("extends", "")))


def in_effect(documents: Sequence[Document]) -> Sequence[Document]:
    """A whole game replaces all before it."""
    whole = [n for n, document in enumerate(documents) if not extended_game(document)]
    return documents[max(whole, default=0) :]


def merged(documents: Sequence[Document]) -> dict[str, Any]:
    """An extension adds entries to the game before it, or replaces their fields."""
    first, *extensions = map(_up_to_date, in_effect(documents))
    game = {**first.data, "format": str(min(each.format or 1 for each in (first, *extensions)))}
    game.setdefault("forms", defaults.usual_forms([each.data for each in (first, *extensions)]))
    for document in extensions:
        if extended_game(document) != (key := folded(game["key"])):
            cause = f"it adds to “{extended_game(document)}”, and the game here is “{key}”"
            raise faults.refusal([(("extends",), cause)], [document])
        for section, given in document.data.items():
            old = game.get(section, {})
            if section in MECHANISMS and isinstance(given, dict) and isinstance(old, dict):
                game[section] = old | {
                    name: _overlay(old.get(name), part, 2 if name in COLLECTIONS else 1)
                    for name, part in given.items()
                }
            elif section not in Header.model_fields:
                game[section] = _overlay(old, given, 2)
        if (credit := document.data.get("credits", "")) not in game.get("credits", ""):
            game["credits"] = f"{game.get('credits', '')} {credit}".strip()
    return defaults.with_scarcities(game)


def _up_to_date(document: Document) -> Document:
    """In format 1, a track's `when` also switched off its passive rules."""
    tracks = document.data.get("tracks")
    if document.format != 1 or not isinstance(tracks, dict):
        return document
    gated = {
        key: track | {"active_when": track.get("active_when", track["when"])}
        for key, track in tracks.items()
        if isinstance(track, dict) and "when" in track
    }
    return replace(document, data=document.data | {"tracks": tracks | gated})


def _overlay(old: Any, new: Any, depth: int) -> Any:
    if not (depth and isinstance(old, dict) and isinstance(new, dict)):
        return new
    return old | {key: _overlay(old.get(key), value, depth - 1) for key, value in new.items()}


class _Keys:
    """The keys of one kind. Finding the nearest to a wrong one is slow, so only a few get to."""

    def __init__(self, keys: set[str], unsuggested: set[str], searches: Iterator[int]) -> None:
        self.keys, self.unsuggested, self.searches = keys, unsuggested, searches

    def __contains__(self, key: str) -> bool:
        return key in self.keys

    def __iter__(self) -> Iterator[str]:
        return iter(self.keys - self.unsuggested if next(self.searches) < faults.SHOWN else ())


def compose(documents: Sequence[Document]) -> Ruleset:
    for document in documents:
        check_header(document)
    game, documents = merged(documents), in_effect(documents)
    if too_long := list(limits.too_many(game)):
        raise faults.refusal(too_long, documents)
    try:
        rules = _validated(game)
    except ValidationError as error:
        vain = _suggested_in_vain(game, faults.suggestions(error))
        found = [(path, vain.get(path, cause)) for path, cause in faults.found_in(error)]
        raise faults.refusal(found, documents) from None
    if unplayable := list(playability.faults_of(rules)):
        raise faults.refusal(unplayable, documents)
    return rules


def _validated(game: dict[str, Any]) -> Ruleset:
    searches, defined = count(), defined_keys(game)
    unsuggested = defined[FLEETING] | defined[LACKING]
    known = {kind: _Keys(keys, unsuggested, searches) for kind, keys in defined.items()}
    return Ruleset.model_validate(game, context=known)


def _suggested_in_vain(game: dict[str, Any], suggested: dict[Path, str]) -> dict[Path, str]:
    """Try the suggested fields, and give a better cause where one would do nothing."""
    if not suggested:
        return {}
    for path, name in suggested.items():
        game = _renamed(game, path, name)
    try:
        rules = _validated(game)
    except ValidationError:
        return {}
    causes = {} if any(playability.faults_of(rules)) else dict(idle.found_in(rules))
    return {
        path: f"there is no such field. The nearest is “{name}”, but {cause}"
        for path, name in suggested.items()
        if (cause := causes.get((*path[:-1], name)))
    }


def _renamed(node: Any, path: Path, name: str) -> Any:
    if isinstance(node, list):
        return [_renamed(x, path[1:], name) if str(n) == path[0] else x for n, x in enumerate(node)]
    if not isinstance(node, dict):
        return node
    if len(path) == 1:
        return {name if key == path[0] else key: value for key, value in node.items()}
    return {
        key: _renamed(value, path[1:], name) if step_for(key) == path[0] else value
        for key, value in node.items()
    }
