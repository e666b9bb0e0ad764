"""The values that a file may hold: only such as play could have made."""

import re
from collections.abc import Collection
from typing import Annotated, Any, Literal, NamedTuple, NotRequired

from pydantic import AfterValidator, ConfigDict, Field, TypeAdapter, ValidationInfo, with_config
from typing_extensions import TypedDict

from campaign.talk.notes import NOTE_LIMIT
from rules.engine import tracks
from rules.engine.pieces import MC, ONLY, Gear, Piece, Sheet, Suit, Threat, kind_of, serial_of
from rules.engine.questions import NAME_LIMIT
from rules.schema.parts import SEGMENTS
from rules.typed import folded

CLOSED = ConfigDict(extra="forbid")

Number = Annotated[int, Field(ge=-9999, le=9999)]
Serial = Annotated[int, Field(ge=0, le=99_999_999)]
Name = Annotated[str, Field(max_length=NAME_LIMIT)]
Key = Annotated[str, Field(max_length=200)]
# A note that two people wrote at once is the longest text there is.
Text = Annotated[str, Field(max_length=2 * NOTE_LIMIT)]
Grade = Literal["", "miss", "weak", "strong"]


class Known(NamedTuple):
    """What the values in one file may refer to. It is the context of every validation."""

    seats: Collection[str]
    serial: int


def id_of(*kinds: type[Piece], needed: bool = True) -> Any:
    """The id of a piece of one of these kinds."""
    names = [kind.kind for kind in kinds]

    def check(value: str, info: ValidationInfo) -> str:
        if not (value or needed):
            return value
        if not (re.fullmatch(r"[a-z]+-(0|[1-9][0-9]{0,8})", value) and kind_of(value) in names):
            wanted = f"the id of a {names[0]}" if names else "nothing here"
            raise ValueError(f"expected {wanted}")
        if info.context and serial_of(value) > info.context.serial:
            raise ValueError(f"{value} is numbered higher than the file's serial")
        return value

    return Annotated[str, AfterValidator(check)]


def _seat(key: str, info: ValidationInfo) -> str:
    if key and not (info.context and key in info.context.seats):
        raise ValueError("the file has no such seat")
    return key


def _audience(audience: str, info: ValidationInfo) -> str:
    if audience not in ("", MC):
        _seat(audience.removeprefix(ONLY) or ONLY, info)
    return audience


def _rule_key(typed: str) -> str:
    """A file edited by hand may say "Cool" for `cool`."""
    if not re.fullmatch(r"[\w-]{0,60}", key := folded(typed)):
        raise ValueError("expected a key of letters, digits and hyphens")
    return key


def _clocks(marks: dict[str, int]) -> dict[str, int]:
    if not 0 <= marks.get(tracks.COUNTDOWN, 0) <= SEGMENTS or min(marks.values(), default=0) < 0:
        raise ValueError(f"a countdown runs from 0 to {SEGMENTS}, and damage from 0")
    return marks


def _marks(marks: dict[str, int]) -> dict[str, int]:
    if any(":" in key and not 0 <= count <= 2 for key, count in marks.items()):
        raise ValueError("a severity holds at most two wounds")
    return marks


_FORM_VALUES = {
    r".*:(count|by[0-9])": r"[1-9]",
    r".*:effect[0-9]": r"hold|harm|heal|(mark|erase):\w[\w-]{0,59}",
    r"roll": r"\w[\w-]{0,59}",
}


def _move_form(form: dict[str, str]) -> dict[str, str]:
    for name, value in form.items():
        for names, values in _FORM_VALUES.items():
            if re.fullmatch(names, name) and not re.fullmatch(values, value):
                raise ValueError(f"a custom move cannot have that as its “{name[:20]}”")
    return form


SeatKey = Annotated[str, AfterValidator(_seat)]
RuleKey = Annotated[Key, AfterValidator(_rule_key)]
RuleKeys = Annotated[list[RuleKey], Field(max_length=2000, fail_fast=True)]
Audience = Annotated[str, AfterValidator(_audience)]
Clocks = Annotated[dict[Key, Number], AfterValidator(_clocks)]
Marks = Annotated[dict[Key, Number], AfterValidator(_marks)]
MoveForm = Annotated[dict[Key, Text], AfterValidator(_move_form)]
HOLDERS = (Sheet, Threat, Suit, Gear)

_Pairs = list[Annotated[list[Text], Field(min_length=2, max_length=2)]]
_Segments = Annotated[int, Field(ge=0, le=SEGMENTS)]
_Count = Annotated[int, Field(ge=0, le=99)]
_PICK = {"count": _Count, "max": Number}
_PICKS = ("improvement", "own-move", "other-move", "stat", "advance", "playbook", "system")
# What each kind of prompt keeps in its `data`.
_KEPT: dict[str, dict[str, Any]] = {
    **dict.fromkeys((*_PICKS, "vehicle"), _PICK),
    "attack": {"source": Key, "name": Text, "harm": Number, "tags": list[Text], "size": Number},
    "choice": {"choice": Key, "least": _Count, "most": _Count},
    "debility": {"relief": _Segments, "stop": _Segments, "fatal": bool},
    "fire": {
        "title": Text,
        "under_fire": _Pairs,
        "tick": bool,
        "enemies": NotRequired[list[Key]],
    },
    "go-round": {},
    "highlight": {"sheet": id_of(Sheet), "slot": Literal["player", "mc"]},
    "kit": {"gear": id_of(Gear)},
    "mission": {"mission": Key},
    "notice": {"text": Text, "body": NotRequired[Text]},
    "repick": {"choice": Key, "least": _Count, "most": _Count, "picked": list[Key]},
    "roll": {"note": Text},
    "tag": {"about": Text, "what": NotRequired[Text], "tags": list[Text]},
    "triggers": {"triggers": _Pairs},
    "venture": {"question": Key, "into": Key},
}


def record(name: str, fields: dict[str, Any]) -> Any:
    """A mapping with these fields and no others."""
    return with_config(CLOSED)(TypedDict(name, fields))  # type: ignore[operator]


PROMPT_DATA: dict[str, TypeAdapter[dict[str, Any]]] = {
    asks: TypeAdapter(record(asks, fields)) for asks, fields in _KEPT.items()
}
