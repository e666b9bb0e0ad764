"""A game's parts, gathered once for all who look for idle fields."""

from functools import cached_property
from typing import TypeVar

from rules.packs.files.building import Path
from rules.schema.base import Spec, walk
from rules.schema.effects import Let, Restore
from rules.schema.moves import Move
from rules.schema.ruleset import Ruleset

S = TypeVar("S", bound=Spec)


def is_given(spec: Spec, name: str) -> bool:
    """A field that repeats its default says nothing, and is how an extension takes one back."""
    return bool(getattr(spec, name) != type(spec).model_fields[name].default)


class Survey:
    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self._by_kind: dict[type, list[tuple[Path, Spec]]] = {}
        for path, spec in walk(rules):
            for kind in type(spec).__mro__:
                self._by_kind.setdefault(kind, []).append((path, spec))

    def placed(self, kind: type[S]) -> list[tuple[Path, S]]:
        return self._by_kind.get(kind, [])  # type: ignore[return-value]

    def all(self, kind: type[S]) -> list[S]:
        return [spec for _, spec in self.placed(kind)]

    @cached_property
    def named_amounts(self) -> list[tuple[Path, str]]:
        """Where an effect gives an amount a name, and the name."""
        named = [(path, effect.let) for path, effect in self.placed(Let)]
        return named + [(path, each.names) for path, each in self.placed(Restore) if each.names]

    @cached_property
    def kit_roles(self) -> set[str]:
        return {kit.acts_as for kit in self.rules.kits.values() if kit.acts_as}

    @cached_property
    def _named(self) -> dict[str, list[Move]]:
        found: dict[str, list[Move]] = {}
        for key, move in self.rules.moves.items():
            for name in (key, *move.tags):
                found.setdefault(name, []).append(move)
        return found

    def rolled(self, names: list[str], *, plain: bool = True) -> bool:
        """Is any move with one of these keys or tags rolled? A plain one may need its key."""
        return any(
            move.results and (plain or not move.plain or self.rules.moves.get(name) is move)
            for name in names
            for move in self._named.get(name, ())
        )
