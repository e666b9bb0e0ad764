"""Preparing spells: so many levels of them, in place of all that were prepared before."""

from collections import Counter

from rules.engine.core import questions
from rules.engine.core.questions import Field, Option
from rules.engine.moves import inputs
from rules.engine.spells import lasting, repertoire
from rules.engine.spells.repertoire import Repertoire
from rules.engine.state.refusal import Refusal
from rules.typed import listed

# In the key of a spell's second copy, this stands before the 2.
_COPY = "#"
_MOST_COPIES = 12


def field(own: Repertoire, name: str, label: str = "") -> Field:
    """It opens with what was prepared last time, so that the same again is one tap."""
    options, value = [], []
    for key, level in own.levels.items():
        if not (0 < level <= own.limit and own.is_within_reach(key)):
            continue
        spell, group = own.spells[key], own.heading(level)
        copies = [key, *(f"{key}{_COPY}{n}" for n in range(2, own.limit // level + 1))]
        options.append(Option(key, spell.name, spell.text, group=group, cost=level))
        options += [
            Option(copy, f"{spell.name} again", group=group, cost=level, repeats=key)
            for copy in copies[1:_MOST_COPIES]
        ]
        value += copies[: own.prepared(key)]
    free = [own.spells[key].name for key, level in own.levels.items() if not level]
    hint = f"Always prepared: {listed(free)}." if free else ""
    return questions.any_of(name, label, options, value, hint=hint, budget=own.limit, unit="levels")


def prepare(own: Repertoire, picks: list[str]) -> str:
    """Returns their names."""
    table, sheet = own.profile.table, own.sheet
    counts = Counter(pick.partition(_COPY)[0] for pick in picks)
    total = sum(own.levels[key] * count for key, count in counts.items())
    if total > own.limit:
        reason = f"Those spells come to {total} levels, and {sheet.name} can prepare {own.limit}."
        table.forbid("too-many-levels", reason)
    for kept in (sheet.spells_prepared, sheet.spells_lost):
        for slot in [slot for slot in kept if slot.startswith(own.slot(""))]:
            del kept[slot]
    sheet.spells_prepared |= {own.slot(key): count for key, count in counts.items()}
    lasting.end_at(table, sheet, "preparing")
    names = {own.spells[key].name: count for key, count in counts.items()}
    return ", ".join(f"{name} ×{count}" if count > 1 else name for name, count in names.items())


class Preparation(inputs.Kind):
    name = "preparation"

    @property
    def _own(self) -> Repertoire:
        profile = self.situation.profile
        if found := repertoire.used_by(profile, self.situation.move):
            return found[0]
        raise Refusal("no-spells", f"{profile.holder.name} has no move to cast these spells with.")

    def field(self) -> Field:
        return field(self._own, self.key, self.asked.name)

    def take(self, picks: list[str]) -> None:
        self.keep(len(picks), prepare(self._own, picks))

    def take_blank(self) -> None:
        self.take([])
