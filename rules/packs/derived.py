"""Numbers that could not be worked out, would be read as something else, or are out of range."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from rules.expressions.parsing import FUNCTIONS
from rules.expressions.written import Expression
from rules.packs.faults import Fault
from rules.schema.references import BUILT_IN_FACTS, BUILT_IN_NUMBERS
from rules.schema.ruleset import Ruleset

LONGEST_CHAIN = 6


def faults_of(rules: Ruleset) -> Iterator[Fault]:
    taken = {*rules.stats, *rules.tracks, *rules.flags, *rules.settings, *rules.relations}
    # A game may say how its armor is worked out.
    taken |= (BUILT_IN_NUMBERS | BUILT_IN_FACTS) - {"armor"}
    for key in sorted(taken & rules.numbers.keys()):
        yield ("numbers", key), f"“{key}” is the key of something else; choose another"
    for key in sorted(rules.lookups.keys() & set(FUNCTIONS)):
        yield ("lookups", key), f"“{key}” is one of Sitch's own functions; choose another key"
    yield from _chains(rules)
    yield from _out_of_range(rules)


def _out_of_range(rules: Ruleset) -> Iterator[Fault]:
    for key, playbook in rules.playbooks.items():
        given = [
            (("stat_lines", str(place)), stat, line.get(name, 0))
            for place, line in enumerate(playbook.stat_lines)
            for name, stat in rules.stats.items()
        ]
        for stat in rules.stats.values():
            given += [(("stat_array", str(n)), stat, v) for n, v in enumerate(playbook.stat_array)]
        for path, stat, value in given:
            if stat.within(value) != value:
                cause = f"{stat.name} runs from {stat.min} to {stat.max}, so it cannot be {value}"
                yield ("playbooks", key, *path), cause
                break


def _chains(rules: Ruleset) -> Iterator[Fault]:
    reads = {
        key: sorted(spec.value.names & rules.numbers.keys())
        for key, spec in rules.numbers.items()
        if isinstance(spec.value, Expression)
    }
    try:
        order = list(TopologicalSorter(reads).static_order())
    except CycleError as error:
        circle = error.args[1][::-1]
        yield ("numbers", circle[0], "value"), f"it is worked out from itself: {' → '.join(circle)}"
        return
    depths: dict[str, int] = {}
    for key in order:
        depths[key] = 1 + max((depths[read] for read in reads.get(key, ())), default=0)
        if depths[key] == LONGEST_CHAIN + 1:
            cause = f"at most {LONGEST_CHAIN} derived numbers may each be worked out from the next"
            yield ("numbers", key, "value"), cause
