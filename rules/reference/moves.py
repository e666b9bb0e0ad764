"""A move as an entry: what it rolls, its tiers, and the choices that it leads to."""

from collections import Counter
from collections.abc import Iterable

from rules.engine.tiers import ADVANCED_FROM, Tier
from rules.packs.parts import walk
from rules.reference import wording
from rules.reference.layout import Block, Entry, Row
from rules.reference.wording import lowered, sentences, unfilled
from rules.schema import effects
from rules.schema.base import Spec
from rules.schema.moves import Input, Move, Result, band
from rules.schema.ruleset import Ruleset
from rules.typed import capital, listed, signed

# These keep the pages in proportion to the pack, however its choices lead to one another.
MAX_CHOICES_IN_ENTRY = 20
MAX_REPEATS = 8


class Moves:
    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.choices_shown: Counter[str] = Counter()
        self._entries: dict[str, Entry] = {}

    def entry(self, key: str) -> Entry:
        if key not in self._entries:
            self._entries[key] = self._built(key, self.rules.moves[key])
        return self._entries[key]

    def _built(self, key: str, move: Move) -> Entry:
        rules, asked = self.rules, _names(move.asks)
        entry = Entry(f"move-{key}", move.name, unfilled(move.text), self._rolls(move, move.roll))
        setters = {"mc": f"The {rules.words.mc}", "rule": "Another rule"}
        facts = {
            "Called by": setters.get(move.by, ""),
            "Only when": wording.conditions(rules, move.when),
            "Needs": wording.needs(rules, move.needs),
            "Comes with": listed([rules.kits[kit].name for kit in move.kits]),
        }
        entry.facts = [Row(name, text) for name, text in facts.items() if text]
        entry.tiers = self.tiers(move.results, asked)
        if move.advanced:
            text = f"Once advanced: {unfilled(move.advanced.text, asked)}"
            entry.tiers.append(Row(f"{ADVANCED_FROM}+", text, "advanced"))
        entry.blocks = [
            Block(each.name, rows=[Row(rules.name_of(s), t) for s, t in each.approaches.items()])
            for each in move.asks.values()
            if each.approaches
        ]
        if move.versus:
            rolls, tiers = (
                self._rolls(move, move.versus.roll),
                self.tiers(move.versus.results, asked),
            )
            entry.blocks.append(Block("With another player's character", rolls, tiers=tiers))
        results = [*reversed(move.results.values()), move.versus, move.advanced]
        entry.blocks += self.choices([move.effects, move.triggers, move.boosts, results], asked)
        return entry

    def _rolls(self, move: Move, roll: int | str | None) -> str:
        if roll is None:
            return ""
        if isinstance(roll, int):
            return f"Roll {signed(roll)}" if roll else "Roll"
        name = move.asks[roll].name if roll in move.asks else self.rules.name_of(roll)
        return f"Roll + {name if roll == 'hx' else lowered(name)}"

    def tiers(self, results: dict[str, Result], asked: dict[str, str] | None = None) -> list[Row]:
        rows = []
        for label, result in reversed(results.items()):
            moved = [
                f"(With “{self.rules.settings[setting].name}”, from {start}.)"
                for setting, start in result.starts_at.items()
            ]
            name = f"{label[:-1]}−" if label.endswith("-") else label.replace("-", "–")
            grade = Tier(label, band(label)[0], result).grade
            rows.append(Row(name, sentences(unfilled(result.text, asked), *moved), grade))
        return rows

    def choices(self, source: object, asked: dict[str, str] | None = None) -> list[Block]:
        """The choices that part of the rules leads to, and those that their options lead to."""
        asked = dict(asked or {})
        blocks: list[Block] = []
        waiting = self._led_to(source)
        seen = set(waiting)
        while waiting and len(blocks) < MAX_CHOICES_IN_ENTRY:
            key = next(iter(waiting))
            hint, choice = waiting.pop(key), self.rules.choices[key]
            self.choices_shown[key] += 1
            if self.choices_shown[key] > MAX_REPEATS:
                blocks.append(
                    Block(unfilled(choice.name), sentences(hint, "Search for its options."))
                )
                continue
            asked |= _names(choice.asks)
            rows = [
                Row(unfilled(option.name, asked), unfilled(option.text, asked))
                for option in choice.options.values()
            ]
            if not rows:
                hint = f"Asks: {listed(list(_names(choice.asks).values()))}." if choice.asks else ""
            text = sentences(unfilled(choice.text, asked), hint)
            blocks.append(Block(unfilled(choice.name, asked), text, rows))
            further = {k: v for k, v in self._led_to(choice).items() if k not in seen}
            seen |= further.keys()
            # Each stands right under the one that leads to it.
            waiting = further | waiting
        return blocks

    def _led_to(self, source: object) -> dict[str, str]:
        """Each choice's key, and who makes it."""
        found: dict[str, str] = {}
        choosers = {"mc": f"the {self.rules.words.mc} chooses.", "target": "they choose."}
        for spec in _specs(source):
            if isinstance(spec, effects.Ask):
                found.setdefault(spec.ask, capital(choosers.get(spec.who, "")))
            elif isinstance(spec, effects.Hold) and spec.buys:
                found.setdefault(spec.buys, "1 hold buys one.")
        return found


def _specs(source: object) -> Iterable[Spec]:
    return (spec for _, spec in walk(source))


def _names(asks: dict[str, Input]) -> dict[str, str]:
    return {key: lowered(each.name) for key, each in asks.items()}
