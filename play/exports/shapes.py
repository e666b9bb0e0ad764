"""Checking the pieces and the changes in a file.

A shape comes from the piece's dataclass and its table's columns, so a new field needs a line here
only if it takes fewer values than its type allows. Undo writes a change's values into a piece, so
they are held to the same shapes.
"""

import re
from dataclasses import MISSING, fields
from functools import cache
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

from django.db import models
from pydantic import (
    AfterValidator,
    BaseModel,
    Field,
    TypeAdapter,
    ValidationError,
    ValidationInfo,
    create_model,
)
from typing_extensions import is_typeddict

from campaign import store
from play.exports import values
from play.exports.files import damaged, first_fault
from play.exports.values import Audience, Key, Known, Number, Text, id_of, record
from rules.engine import pieces, threats
from rules.engine.pieces import KINDS, Battle, Change, Piece, Prompt, Roll, Sheet, Threat, kind_of
from rules.engine.table import GAME
from rules.packs.limits import MAX_BYTES

# Play never changes these once a piece exists.
_FIXED = {"id", "other", "battle", "scene", "asks", "data"}


def read_piece(raw: Any, number: int, known: Known | None) -> Piece:
    try:
        return _piece(raw, known)
    except ValueError as error:
        raise damaged(_explained(error, f"piece {number}")) from None


def _explained(error: ValueError, where: str) -> str:
    return first_fault(error, where) if isinstance(error, ValidationError) else f"{where}: {error}"


def _piece(raw: Any, known: Known | None) -> Piece:
    kind = KINDS.get(kind_of(str(raw.get("id")))) if isinstance(raw, dict) else None
    if kind is None:
        raise ValueError("it has no id of a kind that this Sitch knows")
    piece = kind(**vars(_model(kind.kind).model_validate(raw, context=known)))
    if isinstance(piece, Prompt):
        if piece.asks not in values.PROMPT_DATA:
            raise ValueError("this Sitch knows no such kind of prompt")
        piece.data = values.PROMPT_DATA[piece.asks].validate_python(piece.data, context=known)
    if isinstance(piece, Roll):
        if piece.scene["actor"] != piece.owner:
            raise ValueError("a roll is made by its owner")
        _no_rolls_removed(piece.effects)
    return piece


def _no_rolls_removed(effects: list[Change]) -> list[Change]:
    if any(kind_of(c["subject"]) == Roll.kind and not c["key"] and c["before"] for c in effects):
        raise ValueError("no roll removes another")
    return effects


def _change(change: Change, info: ValidationInfo) -> Change:
    try:
        for side in ("before", "after"):
            change[side] = _value(change, change[side], info.context)
    except ValueError as error:
        raise ValueError(_explained(error, f"{change['subject']} {change['key'][:40]}")) from None
    return change


def _value(change: Change, value: Any, known: Known | None) -> Any:
    subject, key = change["subject"], change["key"]
    if not key:
        if subject == GAME or (change["before"] is None) == (change["after"] is None):
            raise ValueError("that cannot be created or removed like this")
        piece = None if value is None else _piece(value, known)
        if piece and piece.id != subject:
            raise ValueError("the change is to another piece")
        return piece and vars(piece)
    kind = kind_of(subject)
    path = re.fullmatch(r"([a-z_]+)(?:@([0-9]{1,7})|\.(.*))?", key, re.DOTALL)
    if not path or path[1] not in _shapes(kind) or not _may_change(kind, path[1]):
        raise ValueError("no such value can change")
    name, offset, entry = path.groups()
    is_mapping = get_origin(_hints(kind)[name]) is dict
    is_prose = isinstance(_column(kind, name), models.TextField)
    if is_mapping != (entry is not None) or (offset and not is_prose):
        raise ValueError("the value does not change in that way")
    shape = _adapter(kind, name)
    if entry is None:
        return shape.validate_python(value, context=known)
    return None if value is None else shape.validate_python({entry: value}, context=known)[entry]


def _may_change(kind: str, name: str) -> bool:
    return kind == pieces.CustomMove.kind if name == "owner" else name not in _FIXED


_CHANGE = {"subject": id_of(*KINDS.values()), "key": Text, "before": Any, "after": Any}
Changes: Any = Annotated[
    list[  # type: ignore[misc]
        Annotated[record("Change", _CHANGE | {"audience": Audience}), AfterValidator(_change)]
    ],
    Field(fail_fast=True),
]

_OWNERS = {
    pieces.Suit.kind: id_of(Sheet, Threat),
    pieces.Link.kind: id_of(Sheet),
    pieces.Gear.kind: id_of(Sheet),
    pieces.Item.kind: id_of(Sheet, Threat),
    pieces.Fighter.kind: id_of(Sheet, Threat),
    pieces.Note.kind: id_of(Sheet, needed=False),
    pieces.CustomMove.kind: id_of(Sheet, Threat, needed=False),
    Roll.kind: id_of(Sheet),
    Prompt.kind: id_of(*values.HOLDERS, needed=False),
}
# By `kind.field`, or by field alone.
_NARROWER: dict[str, Any] = {
    "game.id": Literal["game-0"],
    "game.session": Annotated[int, Field(ge=0, le=9999)],
    "character.name": values.Name,
    "character.seat": values.SeatKey,
    "character.tracks": values.Marks,
    "character.stats": dict[values.RuleKey, Number],
    "character.highlights": dict[values.RuleKey, values.RuleKey],
    **dict.fromkeys(("character.moves", "character.advanced", "suit.systems"), values.RuleKeys),
    **dict.fromkeys(("playbook", "configuration", "kit", "group", "pack.key"), values.RuleKey),
    "hx.other": id_of(Sheet),
    "roll.grade": values.Grade,
    "roll.assisting": id_of(Roll, needed=False),
    "roll.effects": Annotated[Changes, AfterValidator(_no_rolls_removed)],
    "prompt.roll": id_of(Roll, needed=False),
    "threat.form": Literal[*threats.FORMS],
    "threat.visibility": Literal[*threats.VISIBILITY],
    "threat.front": id_of(Threat, needed=False),
    "threat.order": values.Serial,
    "threat.size": Annotated[int, Field(ge=0, le=99)],
    "threat.tracks": values.Clocks,
    "battle.tracks": values.Clocks,
    "kit.tracks": values.Clocks,
    "fighter.battle": id_of(Battle),
    "move.form": values.MoveForm,
    "pack.text": Annotated[str, Field(max_length=MAX_BYTES)],
    "readers": Audience,
    "entry": values.Serial,
}


@cache
def _hints(kind: str) -> dict[str, Any]:
    hints = get_type_hints(KINDS[kind])
    return {field.name: hints[field.name] for field in fields(KINDS[kind])}


def _column(kind: str, name: str) -> object:
    return store.row_models()[kind]._meta.get_field(name)


@cache
def _shapes(kind: str) -> dict[str, Any]:
    common = {"id": id_of(KINDS[kind]), "owner": _OWNERS.get(kind, id_of(needed=False))}
    return {
        name: _NARROWER.get(f"{kind}.{name}")
        or (common | _NARROWER).get(name)
        or _bounded(hint, _column(kind, name))
        for name, hint in _hints(kind).items()
    }


def _bounded(hint: Any, column: object = None) -> Any:
    """A type of the engine's, with a limit on every number, text and list in it."""
    inner = get_args(hint)
    if hint is int:
        is_count = isinstance(column, models.PositiveIntegerField)
        return values.Serial if is_count else Number
    if hint is str:
        is_short = isinstance(column, models.CharField)
        return Annotated[str, Field(max_length=column.max_length)] if is_short else Text  # type: ignore[attr-defined]
    if get_origin(hint) is list:
        return Annotated[list[_bounded(inner[0])], Field(max_length=2000, fail_fast=True)]  # type: ignore[misc]
    if get_origin(hint) is dict:
        return Annotated[dict[Key, _bounded(inner[1])], Field(max_length=2000)]  # type: ignore[misc]
    if is_typeddict(hint):
        return record(hint.__name__, {k: _bounded(v) for k, v in get_type_hints(hint).items()})
    return _bounded(inner[0], column) | None if type(None) in inner else hint


@cache
def _adapter(kind: str, name: str) -> TypeAdapter[Any]:
    return TypeAdapter(_shapes(kind)[name])


@cache
def _model(kind: str) -> type[BaseModel]:
    """A field that the file lacks takes its default, so older files keep working."""
    declared: dict[str, Any] = {}
    for field in fields(KINDS[kind]):
        default: Any = ... if field.default is MISSING else field.default
        if field.default_factory is not MISSING:
            default = Field(default_factory=field.default_factory)
        declared[field.name] = _shapes(kind)[field.name], default
    return create_model(kind, __config__=values.CLOSED | {"validate_default": True}, **declared)
