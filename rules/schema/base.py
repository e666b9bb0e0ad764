"""The small types that the whole format is made of: keys, numbers, references and conditions."""

import re
from collections.abc import Container, Iterable, Iterator
from difflib import get_close_matches
from functools import cache
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo

from rules.expressions import tree
from rules.expressions.tree import MOST
from rules.expressions.written import ANY_NAME, Expression, simplest
from rules.schema.references import EVENTS_IN_WORDS
from rules.typed import folded, whole_number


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
Large = Annotated[int, Field(ge=-MOST, le=MOST), BeforeValidator(_number)]
Count = Annotated[int, Field(ge=0, le=99), BeforeValidator(_number)]
Key = Annotated[str, AfterValidator(_key)]
Name = Annotated[str, Field(min_length=1, max_length=120)]
Text = Annotated[str, Field(max_length=4000)]


_MISTAKEN = ("stat", "track", "flag", "list", "move", "choice", "kit", "relation")


def _check(key: str, kind: str, info: ValidationInfo) -> str:
    """Refuse a key that the ruleset does not define. The context lists the keys of each kind."""
    if info.context is None or key in info.context[kind]:
        return key
    near = get_close_matches(key, sorted(info.context[kind]), n=1)
    hint = f"; did you mean “{near[0]}”?" if near else ""
    if other := next((each for each in _MISTAKEN if key in info.context[each]), None):
        hint = f"; that is a {other}"
    if kind == "event":
        hint = f"{hint or '.'} The events are {EVENTS_IN_WORDS}"
    raise ValueError(f"there is no {kind} called “{key}”{hint}")


class Reference:
    """Checks a key of one kind. The field reference reads the kind from it."""

    def __init__(self, kind: str) -> None:
        self.kind = kind

    def __call__(self, key: str, info: ValidationInfo) -> str:
        return _check(key, self.kind, info)


def refers_to(kind: str) -> AfterValidator:
    return AfterValidator(Reference(kind))


CastingKey = Annotated[Key, refers_to("casting")]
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
PlaybookKey = Annotated[Key, refers_to("playbook")]
RequirementKey = Annotated[Key, refers_to("requirement")]
SettingKey = Annotated[Key, refers_to("setting")]
SpellKey = Annotated[Key, refers_to("spell")]
StatKey = Annotated[Key, refers_to("stat")]
TagOrWare = Annotated[Key, refers_to("tag or ware")]
TrackKey = Annotated[Key, refers_to("track")]
WareKey = Annotated[Key, refers_to("ware")]
WeaponKey = Annotated[Key, refers_to("weapon")]


def _expression(text: str, info: ValidationInfo, kind: str) -> Expression:
    """`kind` is what to call a name that does not exist."""
    known = info.context or {}
    simple = simplest(text)
    if simple and known:
        # One that is only a name serves as that key, however it was typed.
        read = Expression(simple.key if isinstance(simple, tree.Name) else text, simple)
        if all(name in known[ANY_NAME] for name in read.names):
            return read
    read = Expression(text)
    for wanted, key in read.references() if known else ():
        if key not in known[wanted]:
            if wanted == ANY_NAME and _is_a_difference(key, known[ANY_NAME]):
                raise ValueError(f"“{key}” reads as one key; put spaces around a minus")
            _check(key, kind if wanted == ANY_NAME else wanted, info)
    return read


def _is_a_difference(key: str, names: Container[str]) -> bool:
    left, _, right = key.rpartition("-")
    return left in names and (right in names or bool(re.fullmatch(r"([0-9]*d)?[0-9]+", right)))


def _amount(value: int | str, info: ValidationInfo) -> int | str:
    number = whole_number(str(value))
    if re.fullmatch(r"[+-]?[0-9]*[.,][0-9]+", str(value)):
        raise ValueError(f"“{value}” is not a whole number")
    if number is None:
        text = folded(str(value))
        return text if text == ALL else _expression(text, info, "stat or number")
    if abs(number) > MOST:
        raise ValueError(f"an amount runs from −{MOST:,} to {MOST:,}")
    return number


def _without_dice(value: int | str) -> int | str:
    if isinstance(value, Expression) and value.throws:
        raise ValueError(
            "dice go only in effects. A move's `roll` is what it adds to the game's `dice`"
        )
    return value


def as_formula(value: object, info: ValidationInfo) -> object:
    """For a field that is kept as a plain number, and may be written as an expression."""
    return _without_dice(_amount(value, info)) if isinstance(value, str) else value


def _between(least: int, most: int) -> AfterValidator:
    """Bounds a plain number. Whoever works out an expression keeps it within them."""

    def check(value: int | str) -> int | str:
        if value == ALL:
            raise ValueError("`all` goes only with `by`")
        if isinstance(value, int) and not least <= value <= most:
            side, bound = ("below", least) if value < least else ("above", most)
            raise ValueError(f"this number may not be {side} {bound}")
        return value

    return AfterValidator(check)


# `by: all`, and what that comes to where nothing is emptied.
ALL, ALL_OF_IT = "all", 99
# A number or an expression. Only those that an effect works out once may throw dice.
Amount = Annotated[int | str, AfterValidator(_amount)]
CountAmount = Annotated[Amount, _between(0, 99)]
IntAmount = Annotated[Amount, _between(-999, 999)]
RolledWith = Annotated[Amount, AfterValidator(_without_dice)]
Formula = Annotated[RolledWith, _between(-MOST, MOST)]

_Condition = Annotated[str, AfterValidator(lambda text, info: _expression(text, info, ANY_NAME))]
Conditions = Annotated[list[Annotated[_Condition, AfterValidator(_without_dice)]], OneOrMore]
ConditionsWithDice = Annotated[list[_Condition], OneOrMore]
Needs = Annotated[list[RequirementKey], OneOrMore]
MovesOrTags = Annotated[list[MoveOrTag], OneOrMore]
Tags = Annotated[list[Annotated[Name, AnyCase]], OneOrMore]


def _span(value: list[int]) -> list[int]:
    if len(value) not in (1, 2) or value[0] > value[-1]:
        raise ValueError("give one number, or [least, most]")
    return [value[0], value[-1]]


Span = Annotated[list[Count], OneOrMore, AfterValidator(_span)]


@cache
def _field_names(part: type[Spec]) -> tuple[str, ...]:
    return tuple(part.model_fields)


def walk(node: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Spec]]:
    """Everything within a part of the rules, and where each is."""
    children: Iterable[tuple[object, Any]]
    if isinstance(node, Spec):
        yield path, node
        # Not all of `vars`, which grows as cached properties are read.
        children = ((name, getattr(node, name)) for name in _field_names(type(node)))
    else:
        children = node.items() if isinstance(node, dict) else enumerate(node or ())
    for key, child in children:
        # Most are text, and it is slow to ask whether something is a model.
        if child and type(child) is not str and isinstance(child, (dict, list, Spec)):
            yield from walk(child, (*path, str(key)))


def expressions_in(spec: Spec) -> Iterator[tuple[str, Expression]]:
    """Those in a part's own fields, each after the name of its field."""
    for name, value in vars(spec).items():
        for each in value if isinstance(value, list) else (value,):
            if isinstance(each, Expression):
                yield name, each


def dice_in(spec: Spec) -> list[Expression]:
    return [written for _, written in expressions_in(spec) if written.throws]
