"""Reading the schema's annotations: what a field holds, and which part of a pack stands where."""

from collections.abc import Iterator, Sequence
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin, get_type_hints

from rules.schema.base import Spec
from rules.schema.effects import VERBS
from rules.schema.ruleset import Ruleset


class Shape(NamedTuple):
    """One thing that a field may hold, and the marks that `Annotated` puts on it."""

    kind: Any
    arguments: tuple[Any, ...]
    marks: tuple[Any, ...]

    @property
    def part(self) -> type[Spec] | None:
        return self.kind if isinstance(self.kind, type) and issubclass(self.kind, Spec) else None

    def is_a(self, wanted: "Shape") -> bool:
        """Is it that shape, perhaps with further marks?"""
        same = (self.kind, self.arguments) == (wanted.kind, wanted.arguments)
        return same and all(any(mark is own for own in self.marks) for mark in wanted.marks)


def shapes(hint: Any, marks: tuple[Any, ...] = ()) -> list[Shape]:
    origin = get_origin(hint)
    if origin is Annotated:
        return shapes(hint.__origin__, (*hint.__metadata__, *marks))
    if origin in (Union, UnionType):
        return [
            each for one in get_args(hint) if one is not NoneType for each in shapes(one, marks)
        ]
    return [Shape(origin or hint, get_args(hint), marks)]


@cache
def fields_of(part: type[Spec]) -> dict[str, Any]:
    hints = get_type_hints(part, include_extras=True)
    return {name: hints[name] for name in part.model_fields}


def parts_in(hint: Any, place: str) -> Iterator[tuple[type[Spec], str]]:
    """The parts that a field holds, each with its place, such as `moves.KEY`."""
    for shape in shapes(hint):
        if shape.part:
            yield shape.part, place
        elif shape.kind is dict:
            yield from parts_in(shape.arguments[1], f"{place}.KEY")
        elif shape.kind is list:
            yield from parts_in(shape.arguments[0], place)


def every_part() -> dict[type[Spec], list[str]]:
    """Each part, as a reader meets them from the top of a pack, with the places where it stands."""
    found: dict[type[Spec], list[str]] = {Ruleset: [""]}
    queue: list[type[Spec]] = [Ruleset]
    for part in queue:
        for name, hint in fields_of(part).items():
            for inner, place in parts_in(hint, f"{found[part][0]}.{name}".lstrip(".")):
                if inner not in found:
                    queue.append(inner)
                found.setdefault(inner, []).append(place)
    return found


def part_at(steps: Sequence[str | int]) -> type[Spec] | None:
    """The part at the place of one of pydantic's errors."""
    here = shapes(Ruleset)
    for step in map(str, steps):
        if effect := step.startswith("<") and VERBS.get(step.strip("<>")):
            here = shapes(effect)
        else:
            # Any other step says which side of a union was tried.
            here = [inner for shape in here for inner in _within(shape, step)] or here
    return next((shape.part for shape in here if shape.part), None)


def _within(shape: Shape, step: str) -> list[Shape]:
    if shape.kind in (dict, list):
        return shapes(shape.arguments[-1])
    fields = fields_of(shape.part) if shape.part else {}
    return shapes(fields[step]) if step in fields else []
