"""Moves and lists that nothing ever puts on a sheet."""

from collections.abc import Iterator

from rules.packs.faults import Fault
from rules.packs.idle.survey import Survey
from rules.schema import effects
from rules.schema.features import Feature

_A_MOVE = (
    "nothing puts this move on a sheet. Give it `common: true`, name it in a playbook's "
    "`starting_moves` or `optional_moves`, or `grant` it"
)
_A_LIST = (
    "nothing puts this list on a sheet. Give it `common: true`, or name it in the `lists` of a "
    "playbook or a move"
)


def entries(game: Survey) -> Iterator[Fault]:
    moves, lists = set(_moves_given(game)), set(_lists_given(game))
    for key, move in game.rules.moves.items():
        # The MC can call for a `rule` move, and the table's are offered on its sheet.
        if not (move.common or move.by == "rule" or move.is_the_tables or key in moves):
            yield ("moves", key), _A_MOVE
    for key, spec in game.rules.lists.items():
        if not (spec.common or spec.holder == "table" or key in lists):
            yield ("lists", key), _A_LIST


def _moves_given(game: Survey) -> Iterator[str | None]:
    rules = game.rules
    for playbook in rules.playbooks.values():
        yield from (*playbook.starting_moves, *playbook.optional_moves, playbook.special)
        yield from playbook.grouped_moves
    yield from (key for feature in game.all(Feature) for key in feature.moves)
    yield from (effect.grant for effect in game.all(effects.Grant))
    yield from (effect.roll for effect in game.all(effects.CallRoll))
    yield from (section.move for section in (rules.harm, rules.damage) if section)
    yield rules.harm.when_full if rules.harm else None
    yield from rules.suit.controls if rules.suit else ()


def _lists_given(game: Survey) -> Iterator[str | None]:
    """A list also comes with the first item that is written in it."""
    rules = game.rules
    yield from (key for feature in game.all(Feature) for key in feature.lists)
    yield from (effect.add for effect in game.all(effects.Add))
    usual = next((key for key, spec in rules.lists.items() if spec.acts_as == "equipment"), None)
    yield from (ware.into or usual for ware in rules.wares.values())
    yield rules.advancement.moves if rules.advancement else None
