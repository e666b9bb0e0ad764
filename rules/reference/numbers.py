"""Entries for stats, derived numbers and lookups."""

from itertools import pairwise

from rules.engine.core.amounts import phrases
from rules.engine.core.profile import retired_name
from rules.reference.layout import Entry, Row
from rules.reference.wording import sentences
from rules.schema.numbers import Derived, Stat
from rules.schema.ruleset import Ruleset
from rules.typed import capital, plain_figure, signed


def entries(rules: Ruleset) -> list[Entry]:
    stats = [Row(stat.name, _stat(rules, stat)) for stat in rules.stats.values()]
    found = [Entry("stats", "Stats", facts=stats)]
    derived = [Row(number.name, _derived(rules, number)) for number in rules.numbers.values()]
    if described := [row for row in derived if row.text]:
        found.append(Entry("numbers", "Numbers that are worked out", facts=described))
    return found + [_lookup(key, rows) for key, rows in rules.lookups.items()]


def _stat(rules: Ruleset, stat: Stat) -> str:
    reach = f"From {stat.figure(stat.min)} to {stat.figure(stat.max)}." if stat.has_a_range else ""
    rolls = f"Rolls add {phrases.name_of(rules, stat.rolls)}." if stat.rolls else ""
    return sentences(stat.text, reach, rolls)


def _derived(rules: Ruleset, number: Derived) -> str:
    formula = f"{capital(phrases.amount(rules, number.value))}." if number.value else ""
    return sentences(formula, number.text)


def _lookup(key: str, rows: dict[int, int]) -> Entry:
    starts = sorted(rows)
    spans = [_span(start, following - 1) for start, following in pairwise(starts)]
    figure = signed if min(rows.values()) < 0 else plain_figure
    entry = Entry(f"lookup-{key}", retired_name(key))
    entry.facts = [
        Row(span, figure(rows[start]))
        for span, start in zip([*spans, f"{plain_figure(starts[-1])}+"], starts, strict=True)
    ]
    return entry


def _span(first: int, last: int) -> str:
    if first == last:
        return plain_figure(first)
    return f"{first}–{last}" if first >= 0 else f"{plain_figure(first)} to {plain_figure(last)}"
