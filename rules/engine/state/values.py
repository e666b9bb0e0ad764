"""The values that stored state may hold: only such as play could have made.

Pieces and payloads are annotated with these. Play pays nothing for that, as only an import
checks them.
"""

import re
from collections.abc import Collection, Iterable
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, ConfigDict, Field, ValidationInfo

from rules.schema.segments import MOST_SEGMENTS
from rules.typed import folded

# Who may see something. Any other audience is the keys of some seats, joined by AND (those seats
# and the MC), or one key behind ONLY (that seat alone).
EVERYONE = ""
MC = "mc"
ONLY = "only:"
AND = "+"

# In the key of hold, this stands between what it buys and the id of whom it is held on. Hold
# that was won in private has it again, and then the audience.
ON = "~"

NAME_LIMIT = 80
# A picture's name, then its width and height. The pixels are kept apart from the pieces.
PICTURE_KEY = r"[0-9a-f]{20}-[1-9][0-9]{0,3}x[1-9][0-9]{0,3}"
# A note that two people wrote at once is the longest text there is.
_LONGEST_TEXT = 100_000
# A new map shows from 0 to 12,000 across, and can be drawn on this far from 0 in any direction.
MAP_REACH = 60_000

CLOSED = ConfigDict(extra="forbid", validate_default=True)
# Marks a field that play never changes once its piece exists.
FIXED = "fixed"
# Marks a text long enough that a change keeps only the stretch that differs.
PROSE = "prose"
# Bounds a list, and a mapping.
LISTED = Field(max_length=2000, fail_fast=True)
KEYED = Field(max_length=2000)


def among(seats: Iterable[str]) -> str:
    """The audience of these seats and the MC. The same seats always give the same text."""
    return AND.join(sorted(set(seats))) or MC


def seats_in(audience: str) -> list[str]:
    return [] if audience in (EVERYONE, MC) else audience.removeprefix(ONLY).split(AND)


def narrowest(audiences: Iterable[str]) -> str:
    """Who may see a thing made of parts with these audiences."""
    limited = set(audiences) - {EVERYONE}
    if len(limited) < 2:
        return next(iter(limited), EVERYONE)
    shared = among(set.intersection(*(set(seats_in(each)) for each in limited)))
    return min((each for each in limited if each.startswith(ONLY)), default=shared)


def held_within(key: str) -> str:
    """Who may know of the hold that is kept under this key."""
    return [*key.split(ON, 2), "", ""][2]


class Known(NamedTuple):
    """What the values in one file may refer to. It is the context of every validation."""

    seats: Collection[str]
    serial: int


def id_of(*kinds: str, needed: bool = True) -> AfterValidator:
    """The id of a piece of one of these kinds."""

    def check(value: str, info: ValidationInfo) -> str:
        if not (value or needed):
            return value
        found = re.fullmatch(r"([a-z]+)-(0|[1-9][0-9]{0,8})", value)
        if not found or found[1] not in kinds:
            raise ValueError(
                f"expected the id of a {kinds[0]}" if kinds else "expected nothing here"
            )
        if info.context and int(found[2]) > info.context.serial:
            raise ValueError(f"{value} is numbered higher than the file's serial")
        return value

    return AfterValidator(check)


def one_of(allowed: Collection[str]) -> AfterValidator:
    def check(value: str) -> str:
        if value not in allowed:
            raise ValueError(f"expected one of: {', '.join(filter(None, allowed))}")
        return value

    return AfterValidator(check)


def _seat(key: str, info: ValidationInfo) -> str:
    if key and not (info.context and key in info.context.seats):
        raise ValueError("the file has no such seat")
    return key


def _audience(audience: str, info: ValidationInfo) -> str:
    seats = seats_in(audience)
    for key in seats:
        _seat(key or ONLY, info)
    if seats and audience not in (among(seats), ONLY + seats[0]):
        raise ValueError("expected each seat once, in order")
    return audience


def _rule_key(typed: str) -> str:
    """A file edited by hand may say "Cool" for `cool`."""
    if not re.fullmatch(r"[\w-]{0,60}", key := folded(typed)):
        raise ValueError("expected a key of letters, digits and hyphens")
    return key


def _clocks(marks: dict[str, int]) -> dict[str, int]:
    if not 0 <= marks.get("countdown", 0) <= MOST_SEGMENTS or min(marks.values(), default=0) < 0:
        raise ValueError(f"a countdown runs from 0 to {MOST_SEGMENTS} at most, and damage from 0")
    return marks


def _marks(marks: dict[str, int]) -> dict[str, int]:
    if any(":" in key and not 0 <= count <= 2 for key, count in marks.items()):
        raise ValueError("a severity holds at most two wounds")
    return marks


_FORM_VALUES = {
    r".*:(count|by[0-9])": r"[1-9]",
    r".*:effect[0-9]": r"hold|harm|heal|(mark|erase):\w[\w-]{0,59}",
    r".*:picks": r"(mc:)?[1-9]",
    r"roll": r"\w[\w-]{0,59}",
}


def _move_form(form: dict[str, str]) -> dict[str, str]:
    for name, value in form.items():
        for names, values in _FORM_VALUES.items():
            if re.fullmatch(names, name) and not re.fullmatch(values, value):
                raise ValueError(f"a custom move cannot have that as its “{name[:20]}”")
    return form


Number = Annotated[int, Field(ge=-9999, le=9999)]
Count = Annotated[int, Field(ge=0, le=99)]
Segments = Annotated[int, Field(ge=0, le=999)]
SessionNumber = Annotated[int, Field(ge=0, le=9999)]
Serial = Annotated[int, Field(ge=0, le=99_999_999)]
Coordinate = Annotated[int, Field(ge=-MAP_REACH, le=MAP_REACH)]

Name = Annotated[str, Field(max_length=NAME_LIMIT)]
Key = Annotated[str, Field(max_length=200)]
Text = Annotated[str, Field(max_length=_LONGEST_TEXT), PROSE]
RuleKey = Annotated[Key, AfterValidator(_rule_key)]
SeatKey = Annotated[str, AfterValidator(_seat)]
Audience = Annotated[str, AfterValidator(_audience)]
PictureKey = Annotated[str, Field(pattern=f"^({PICTURE_KEY})?$")]
Grade = Annotated[str, one_of(["", "miss", "weak", "strong"])]

Texts = Annotated[list[Text], LISTED]
Pairs = Annotated[list[Annotated[list[Text], Field(min_length=2, max_length=2)]], LISTED]
Subjects = Annotated[list[Annotated[str, Field(pattern=r"^[a-z]{1,20}-[0-9]{1,9}$")]], LISTED]
RuleKeys = Annotated[list[RuleKey], LISTED]
Numbers = Annotated[dict[Key, Number], KEYED]
Copies = Annotated[dict[Key, Annotated[int, Field(ge=1, le=12)]], KEYED]
Switches = Annotated[dict[Key, bool], KEYED]
Appearances = Annotated[dict[Annotated[str, Field(pattern=r"^[0-9]{1,4}$")], bool], KEYED]
Words = Annotated[dict[Key, Text], KEYED, PROSE]
Clocks = Annotated[Numbers, AfterValidator(_clocks)]
Marks = Annotated[Numbers, AfterValidator(_marks)]
MoveForm = Annotated[Words, AfterValidator(_move_form)]
