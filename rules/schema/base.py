"""The small types that the whole format is made of: keys, numbers, references and conditions."""

import operator
import re
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo

from rules.typed import folded, plain_signs, whole_number


class Spec(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, use_attribute_docstrings=True, str_strip_whitespace=True
    )


def _number(value: object) -> object:
    if not isinstance(value, str):
        return value
    if (number := whole_number(value)) is None:
        raise ValueError(f"“{value}” is not a whole number")
    return number


def _key(value: str) -> str:
    key = folded(value)
    if not re.fullmatch(r"\w[\w-]{0,59}", key):
        raise ValueError(f"“{value}” is not a key: use up to 60 letters, digits and hyphens")
    return key


def _listed(value: object) -> object:
    return [value] if isinstance(value, str | int) else value


AnyCase = BeforeValidator(lambda value: folded(value) if isinstance(value, str) else value)
OneOrMore = BeforeValidator(_listed, json_schema_input_type=list[Any] | str | int)
Int = Annotated[int, Field(ge=-999, le=999), BeforeValidator(_number)]
Count = Annotated[int, Field(ge=0, le=99), BeforeValidator(_number)]
Key = Annotated[str, AfterValidator(_key)]
Name = Annotated[str, Field(min_length=1, max_length=120)]
Text = Annotated[str, Field(max_length=4000)]


def _check(key: str, kind: str, info: ValidationInfo) -> str:
    """Refuse a key that the ruleset does not define. The context lists the keys of each kind."""
    if info.context is None or key in info.context[kind]:
        return key
    near = get_close_matches(key, sorted(info.context[kind]), n=1)
    hint = f"; did you mean “{near[0]}”?" if near else ""
    raise ValueError(f"there is no {kind} called “{key}”{hint}")


class Reference:
    """Checks a key of one kind. The field reference reads the kind from it."""

    def __init__(self, kind: str) -> None:
        self.kind = kind

    def __call__(self, key: str, info: ValidationInfo) -> str:
        return _check(key, self.kind, info)


def refers_to(kind: str) -> AfterValidator:
    return AfterValidator(Reference(kind))


ChoiceKey = Annotated[Key, refers_to("choice")]
DetailKey = Annotated[Key, refers_to("detail")]
FlagKey = Annotated[Key, refers_to("flag")]
ImprovementKey = Annotated[Key, refers_to("improvement")]
KitKey = Annotated[Key, refers_to("kit")]
LadderKey = Annotated[Key, refers_to("ladder")]
ListKey = Annotated[Key, refers_to("list")]
MoveKey = Annotated[Key, refers_to("move")]
MoveOrTag = Annotated[Key, refers_to("move or move tag")]
NumberKey = Annotated[Key, refers_to("stat or number")]
RequirementKey = Annotated[Key, refers_to("requirement")]
SettingKey = Annotated[Key, refers_to("setting")]
StatKey = Annotated[Key, refers_to("stat")]
TrackKey = Annotated[Key, refers_to("track")]
WeaponKey = Annotated[Key, refers_to("weapon")]


def _amount(value: int | str, info: ValidationInfo) -> int | str:
    number = whole_number(str(value))
    if number is None:
        key = _key(str(value))
        return key if key == "all" else _check(key, "stat or number", info)
    if abs(number) > 99:
        raise ValueError("an amount runs from −99 to 99")
    return number


Amount = Annotated[int | str, AfterValidator(_amount)]

_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Comparison(NamedTuple):
    name: str
    compare: Callable[[int, int], bool]
    # A number, or the name of one.
    number: int | str


@lru_cache(maxsize=2048)
def comparison(condition: str) -> Comparison:
    """Read `charged`, `not charged`, `ammo < 6` or `stock < capacity`."""
    text = plain_signs(folded(condition))
    if found := re.fullmatch(r"(not )?([\w-]+)", text):
        return Comparison(found[2], operator.eq if found[1] else operator.ne, 0)
    if found := re.fullmatch(r"([\w-]+) ?(!=|<=|>=|=|<|>) ?(?:([+-]?[0-9]{1,3})|([\w-]+))", text):
        return Comparison(found[1], _COMPARISONS[found[2]], found[4] or int(found[3]))
    raise ValueError(f"“{condition}” is not a condition like “charged”, “not charged”, “ammo < 6”")


def _condition(value: str, info: ValidationInfo) -> str:
    name, _, number = comparison(value)
    _check(name, "flag, track or setting", info)
    if isinstance(number, str):
        _check(number, "stat or number", info)
    return value


Conditions = Annotated[list[Annotated[str, AfterValidator(_condition)]], OneOrMore]
Needs = Annotated[list[RequirementKey], OneOrMore]
MovesOrTags = Annotated[list[MoveOrTag], OneOrMore]
Tags = Annotated[list[Annotated[Name, AnyCase]], OneOrMore]


def _span(value: list[int]) -> list[int]:
    if len(value) not in (1, 2) or value[0] > value[-1]:
        raise ValueError("give one number, or [least, most]")
    return [value[0], value[-1]]


Span = Annotated[list[Count], OneOrMore, AfterValidator(_span)]


def walk(node: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Spec]]:
    """Everything within a part of the rules, and where each is."""
    children: Iterable[tuple[object, Any]]
    if isinstance(node, Spec):
        yield path, node
        children = vars(node).items()
    else:
        children = node.items() if isinstance(node, dict) else enumerate(node or ())
    for key, child in children:
        if child and isinstance(child, Spec | dict | list):
            yield from walk(child, (*path, str(key)))
