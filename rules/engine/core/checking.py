"""Holding pieces and changes from outside to the annotations of their classes.

Undo writes a change's values into a piece, so changes are held to the same shapes. Each function
raises ValueError, or pydantic's kind of it.
"""

import re
from contextlib import suppress
from dataclasses import fields
from functools import cache
from typing import Annotated, Any, get_origin, get_type_hints

from pydantic import TypeAdapter, ValidationError

from rules.engine.core.prompts import Waiting
from rules.engine.state.pieces import KINDS, Change, Piece, Prompt, Roll, Threat, kind_of
from rules.engine.state.table import GAME
from rules.engine.state.values import FIXED, PROSE, Known, id_of


class BadChange(ValueError):
    """Says which change is at fault. Its cause says why."""


def piece(raw: Any, known: Known | None) -> Piece:
    kind = KINDS.get(kind_of(str(raw.get("id")))) if isinstance(raw, dict) else None
    if kind is None:
        raise ValueError("it has no id of a kind that this Sitch knows")
    found: Piece = _adapter(kind.kind).validate_python(raw, context=known)
    _ANY_ID.validate_python(found.id, context=known)
    if isinstance(found, Prompt):
        if found.asks not in Waiting.kinds:
            raise ValueError("this Sitch knows no such kind of prompt")
        payload = _payload_adapter(found.asks)
        found.data = payload.validate_python(found.data, context=known)
    if isinstance(found, Threat) and found.tracks.get("countdown", 0) > found.length:
        raise ValueError(f"its countdown runs from 0 to {found.length}")
    if isinstance(found, Roll):
        if found.scene["actor"] != found.owner:
            raise ValueError("a roll is made by its owner")
        _effects(found.effects, known)
    return found


def change(given: Change, known: Known | None) -> Change:
    try:
        _ANY_ID.validate_python(given["subject"], context=known)
        for side in ("before", "after"):
            given[side] = _side(given, given[side], known)
    except BadChange:
        raise
    except ValueError as error:
        raise BadChange(f"{given['subject'][:40]} {given['key'][:40]}") from error
    return given


def _effects(effects: list[Change], known: Known | None) -> None:
    for effect in effects:
        change(effect, known)
        if kind_of(effect["subject"]) == Roll.kind and not effect["key"] and effect["before"]:
            raise ValueError("no roll removes another")


def _side(given: Change, value: Any, known: Known | None) -> Any:
    subject = given["subject"]
    if given["key"]:
        return _field(KINDS[kind_of(subject)], given["key"], value, known)
    if subject == GAME or (given["before"] is None) == (given["after"] is None):
        raise ValueError("that cannot be created or removed like this")
    whole = None if value is None else piece(value, known)
    if whole and whole.id != subject:
        raise ValueError("the change is to another piece")
    return whole and vars(whole)


def _field(kind: type[Piece], key: str, value: Any, known: Known | None) -> Any:
    path = re.fullmatch(r"([a-z_]+)(?:\.([^@]*))?(?:@([0-9]{1,7}))?", key, re.DOTALL)
    hint = hints(kind.kind).get(path[1]) if path else None
    marks = getattr(hint, "__metadata__", ())
    if path is None or hint is None or FIXED in marks:
        raise ValueError("no such value can change")
    name, entry, offset = path.groups()
    if (plain_type(hint) is dict) != (entry is not None) or (offset and PROSE not in marks):
        raise ValueError("the value does not change in that way")
    if (kind, name) == (Prompt, "data"):
        return _payload_value(entry, value, known)
    shape = _field_adapter(kind.kind, name)
    if offset and not isinstance(value, str):
        raise ValueError("a stretch of a text is a text")
    if entry is not None:
        mapping = {} if value is None else shape.validate_python({entry: value}, context=known)
        return next(iter(mapping.values()), None)
    checked = shape.validate_python(value, context=known)
    if (kind, name) == (Roll, "effects"):
        _effects(checked, known)
    return checked


def _payload_value(name: str, value: Any, known: Known | None) -> Any:
    """A change does not say which kind of prompt it is to, so it must suit one of them."""
    for waiting in Waiting.kinds.values():
        if name in waiting.payload.__required_keys__:
            with suppress(ValidationError):
                return _payload_adapter(waiting.key, name).validate_python(value, context=known)
    raise ValueError("no prompt holds such a value")


@cache
def hints(kind: str) -> dict[str, Any]:
    """The annotation of each of a piece's fields."""
    annotated = get_type_hints(KINDS[kind], include_extras=True)
    return {field.name: annotated[field.name] for field in fields(KINDS[kind])}


def plain_type(hint: Any) -> Any:
    """`dict` for an annotated mapping of anything, and so on."""
    bare = hint.__origin__ if get_origin(hint) is Annotated else hint
    return get_origin(bare) or bare


@cache
def _adapter(kind: str) -> TypeAdapter[Any]:
    return TypeAdapter(KINDS[kind])


@cache
def _field_adapter(kind: str, name: str) -> TypeAdapter[Any]:
    return TypeAdapter(hints(kind)[name])


@cache
def _payload_adapter(asks: str, name: str = "") -> TypeAdapter[Any]:
    """For a whole payload, or for one of its keys."""
    payload = Waiting.kinds[asks].payload
    return TypeAdapter(get_type_hints(payload, include_extras=True)[name] if name else payload)


_ANY_ID: TypeAdapter[str] = TypeAdapter(Annotated[str, id_of(*KINDS)])
