"""What belongs to the table has no character, and so can reach nothing on a sheet."""

from collections.abc import Iterator

from rules.packs.faults import Fault
from rules.schema import effects
from rules.schema.base import walk
from rules.schema.features import Feature
from rules.schema.moves import Move
from rules.schema.parts import Track
from rules.schema.ruleset import Ruleset

_NEEDS_A_CHARACTER = (
    "this needs a character: give it `who: everyone`, or take its rule off the table's sheet"
)


def faults_of(rules: Ruleset, path: tuple[str, ...], feature: Feature) -> Iterator[Fault]:
    if isinstance(feature, Track) and feature.limit:
        yield (*path, "limit"), "a track of the table's has no sheet to take a limit from"
    # Whoever rolls is the character of a roll's trigger.
    waiting: list[tuple[tuple[str, ...], object]] = [
        ((*path, "triggers", str(n)), trigger)
        for n, trigger in enumerate(feature.triggers)
        if not trigger.is_of_a_roll
    ]
    if isinstance(feature, Move) and feature.is_the_mcs_for_the_table:
        waiting += [((*path, "effects", str(n)), each) for n, each in enumerate(feature.effects)]
    asked: set[str] = set()
    while waiting:
        start, part = waiting.pop(0)
        for at, effect in walk(part, start):
            if not isinstance(effect, effects.Effect) or effect.is_for_several:
                continue
            if not _stays_on_the_table(rules, effect):
                yield at, _NEEDS_A_CHARACTER
            elif isinstance(effect, effects.Ask) and effect.ask not in asked:
                asked.add(effect.ask)
                waiting.append((("choices", effect.ask), rules.choices[effect.ask]))


def _stays_on_the_table(rules: Ruleset, effect: effects.Effect) -> bool:
    # A choice may ask whom it is for.
    if effect.who == "target":
        return True
    match effect:
        case effects.Mark(mark=key) | effects.Erase(erase=key):
            return rules.tracks[key].is_the_tables
        case effects.Gain(gain=key) | effects.Lose(lose=key):
            return rules.flags[key].is_the_tables
        case effects.Grant():
            return effect.grant in rules.table_moves
        case effects.Pick():
            return effect.pick == "table-move"
        case effects.Add(add=key) | effects.Clear(clear=key):
            return key in rules.lists and rules.lists[key].holder == "table"
    return isinstance(effect, effects.Say | effects.Tell | effects.Ask | effects.Spend)
