"""A move as an entry: what it rolls, its tiers, and the choices that it leads to."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from rules.engine.core.amounts import phrases
from rules.engine.moves.tiers import grades, typeset
from rules.expressions.written import expression
from rules.reference import rolling, wording
from rules.reference.blanks import Blanks
from rules.reference.layout import Block, Entry, Row
from rules.reference.wording import lowered, sentences
from rules.schema import effects
from rules.schema.base import walk
from rules.schema.dice import Dice
from rules.schema.moves import Move, Result, band
from rules.schema.ruleset import Ruleset
from rules.typed import capital, listed, signed

# These keep the pages in proportion to the pack, however its choices lead to one another.
MAX_CHOICES_IN_ENTRY = 20
MAX_REPEATS = 8


@dataclass
class _Way:
    """How a choice comes up."""

    chooser: str
    # The tiers or the options that lead to it.
    tiers: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        tiers = listed(list(dict.fromkeys(filter(None, self.tiers))), "or")
        said = ", ".join(filter(None, [f"on {tiers}" if tiers else "", self.chooser]))
        return f"{capital(said)}." if said else ""


class Moves:
    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.blanks = Blanks(rules)
        self.choices_shown: Counter[str] = Counter()
        self._entries: dict[str, Entry] = {}

    def entry(self, key: str) -> Entry:
        if key not in self._entries:
            self._entries[key] = self._built(key, self.rules.moves[key])
        return self._entries[key]

    def _built(self, key: str, move: Move) -> Entry:
        rules = self.rules
        entry = Entry(f"move-{key}", move.name, move.text, self._rolls(move, move.roll))
        facts = {
            "Called by": {"mc": f"The {rules.words.mc}", "rule": "Another rule"}.get(move.by),
            "Belongs to": move.is_the_tables and (rules.table.name if rules.table else "The table"),
            "Requires": listed([rules.moves[each].name for each in move.requires]),
            "Replaces": listed([rules.moves[each].name for each in move.replaces]),
            "Only when": wording.conditions(rules, move.when),
            "Needs": wording.needs(rules, move.needs),
            "Cap": rolling.cap(move.cap),
        }
        entry.facts = [Row(name, text) for name, text in facts.items() if text]
        entry.facts += rolling.passive_rules(rules, move)
        entry.tiers = self.tiers(move.results, move.dice)
        sources: list[tuple[str, object]] = [("", [move.effects, move.triggers, move.boosts])]
        sources += _labelled(move.results)
        entry.blocks = [
            Block(each.name, rows=[Row(rules.name_of(s), t) for s, t in each.approaches.items()])
            for each in move.asks.values()
            if each.approaches
        ]
        if move.advanced:
            text = f"Once advanced: {move.advanced.text}"
            entry.tiers.append(Row(f"{move.advanced_from}+", text, "advanced"))
            sources.append((f"an advanced {move.advanced_from}+", move.advanced))
        for other, top in move.advances.items():
            label = f"{rules.moves[other].advanced_from}+"
            entry.tiers.append(Row(label, f"{rules.moves[other].name}: {top.text}", "advanced"))
            sources.append((label, top))
        entry.blocks += self._choices(sources)
        if versus := move.versus:
            rolls, tiers = self._rolls(move, versus.roll), self.tiers(versus.results, move.dice)
            entry.blocks.append(Block("With another player's character", rolls, tiers=tiers))
            entry.blocks += self._choices(_labelled(versus.results))
        entry.reword(lambda text: self.blanks.filled(text, move.asks))
        return entry

    def _rolls(self, move: Move, roll: int | str | None) -> str:
        if roll is None:
            return ""
        verb = f"Roll {move.dice}" if move.dice else "Roll"
        if isinstance(roll, int):
            return f"{verb} {signed(roll)}" if roll else verb
        if not expression(roll).is_a_name:
            return f"{verb} + {phrases.amount(self.rules, roll)}"
        name = move.asks[roll].name if roll in move.asks else self.rules.name_of(roll)
        return f"{verb} + {name if roll == 'hx' else lowered(name)}"

    def tiers(self, results: dict[str, Result], dice: Dice | None = None) -> list[Row]:
        rows, starts = [], [(band(label)[0], result) for label, result in results.items()]
        graded = dict(
            zip(results, grades(self.rules, dice or self.rules.dice, starts), strict=True)
        )
        for label, result in reversed(results.items()):
            moved = [
                f"(From {start} with the setting “{self.rules.settings[setting].name}”.)"
                for setting, start in result.starts_at.items()
            ]
            rows.append(Row(typeset(label), sentences(result.text, *moved), graded[label]))
        return rows

    def choices(self, source: object) -> list[Block]:
        """The choices that part of the rules leads to, and those that their options lead to."""
        return self._choices([("", source)])

    def leads_to_a_choice(self, source: object) -> bool:
        return bool(self._led_to([("", source)]))

    def _choices(self, sources: Iterable[tuple[str, object]]) -> list[Block]:
        blocks: list[Block] = []
        waiting = self._led_to(sources)
        seen = set(waiting)
        while waiting and len(blocks) < MAX_CHOICES_IN_ENTRY:
            key = next(iter(waiting))
            way, choice = str(waiting.pop(key)), self.rules.choices[key]
            self.choices_shown[key] += 1
            if self.choices_shown[key] > MAX_REPEATS:
                blocks.append(Block(choice.name, sentences(way, "Search for its list.")))
                continue
            rows = [Row(o.name, o.text) for o in choice.options.values()]
            blocks.append(Block(choice.name, sentences(way, choice.text), rows))
            options = [(f"“{o.name}”", o.effects) for o in choice.options.values()]
            onward = self._led_to([*options, ("", choice)])
            further = {key: way for key, way in onward.items() if key not in seen}
            seen |= further.keys()
            # Each stands right under the one that leads to it.
            waiting = further | waiting
        return blocks

    def _led_to(self, sources: Iterable[tuple[str, object]]) -> dict[str, _Way]:
        found: dict[str, _Way] = {}
        choosers = {"mc": f"the {self.rules.words.mc} chooses", "target": "they choose"}
        choosers |= {"everyone": "everyone chooses", "others": "each of the others chooses"}
        for tier, source in sources:
            for _, spec in walk(source):
                if isinstance(spec, effects.Ask):
                    found.setdefault(spec.ask, _Way(choosers.get(spec.who, ""))).tiers.append(tier)
                elif isinstance(spec, effects.Hold) and spec.buys:
                    found.setdefault(spec.buys, _Way("1 hold buys one"))
        return found


def _labelled(results: dict[str, Result]) -> list[tuple[str, object]]:
    return [(typeset(label), result) for label, result in reversed(results.items())]
