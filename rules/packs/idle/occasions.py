"""What is at hand wherever effects run: a target, someone's roll, the answers to questions.

Each is a word in a set. An answer is there as its key, and as `key:kind`.
"""

from collections.abc import Iterator
from typing import NamedTuple

from rules.packs.files.building import Path
from rules.packs.idle.survey import Survey
from rules.schema import effects, features, mechanisms, parts, playbooks, spells, world
from rules.schema.base import Spec
from rules.schema.moves import Choice, Input, Move
from rules.schema.ruleset import Ruleset

TARGET, A_MOVE, A_ROLL, SEVERITY = ":target", ":move", ":roll", ":severity"
# The total of a roll that has been thrown.
A_TOTAL = ":total"
# Nothing can be said of what is missing there.
ANYTHING = ":anything"

_AIMS = ("character", "anyone", "wound", "tie")
_OF_TIME = {"hours", "days"}
_OF_EVENTS = {"time passes": _OF_TIME, "session ends": {"present"}}
_MADE = ("effects", "results", "advanced", "versus", "roll", "lock", "asks")
# Every field that holds effects, apart from those of moves, choices and triggers.
AT_HAND: dict[tuple[type[Spec], str], set[str]] = {
    (Ruleset, "results"): {A_MOVE, A_TOTAL},
    (features.Boost, "cost"): {TARGET, A_TOTAL},
    (features.DamageBonus, "effects"): {ANYTHING},
    (features.DamageBonus, "when"): {ANYTHING},
    (mechanisms.HighlightRules, "on_roll"): {ANYTHING},
    (mechanisms.MissionRules, "reward"): {"mission"},
    (mechanisms.TimeOffer, "effects"): _OF_TIME,
    (Move, "on_taking"): {A_MOVE},
    (parts.KitOption, "on_taking"): set(),
    (parts.KitOption, "unpacks"): set(),
    (parts.KitRules, "unpacks"): set(),
    (parts.Ladder, "top"): set(),
    (parts.Weapon, "cost"): set(),
    (playbooks.Improvement, "effects"): set(),
    (playbooks.Playbook, "abandoning"): {"mission"},
    (playbooks.Playbook, "effects"): set(),
    (spells.Spell, "effects"): {TARGET, A_TOTAL},
    (spells.Spell, "ends"): {TARGET},
    (world.RelationRules, "on_reset"): {TARGET},
    (world.HxRules, "on_reset"): {TARGET},
}


class Occasion(NamedTuple):
    at_hand: set[str]

    def has(self, *wanted: str) -> bool:
        """Is any of these at hand?"""
        return not self.at_hand.isdisjoint([ANYTHING, *wanted])


class Occasions:
    def __init__(self, game: Survey) -> None:
        self._at_hand: dict[Path, set[str]] = {}
        for path, spec in game.placed(Spec):
            self._at_hand |= {(*path, name): words for name, words in _opened_by(spec).items()}
        for path, name in game.named_amounts:
            if occasion := self.at(path):
                occasion.at_hand.add(name)
        self._pass_on(game)

    def at(self, path: Path) -> Occasion | None:
        """That of a field. A passive rule is read at any time, and so has none."""
        for length in range(len(path), 0, -1):
            if (words := self._at_hand.get(path[:length])) is not None:
                return Occasion(words)
        return None

    def _pass_on(self, game: Survey) -> None:
        """A choice has all that its asker has. A called roll, or hold, has its target and total."""
        leads: dict[int, dict[Path, bool]] = {}
        news: list[tuple[set[str], set[str]]] = []
        reached = set()
        for path, effect in game.placed(effects.Effect):
            if (to := _leads_to(effect)) is None:
                continue
            there, source = self._at_hand[to], self.at(path)
            here = source.at_hand if source else {ANYTHING}
            reached.add(to)
            ways = leads.setdefault(id(here), {})
            ways[to] = ways.get(to, False) or isinstance(effect, effects.Ask)
            news.append((there, {TARGET} if effect.is_for_several else set()))
            news.append((there, _carried(here, whole=ways[to])))
        unasked = (("choices", key, "effects") for key in game.rules.choices)
        news += [(self._at_hand[to], {ANYTHING}) for to in unasked if to not in reached]
        while news:
            here, words = news.pop()
            if fresh := words - here:
                here |= fresh
                for to, whole in leads.get(id(here), {}).items():
                    news.append((self._at_hand[to], _carried(fresh, whole=whole)))


def _carried(words: set[str], *, whole: bool) -> set[str]:
    if whole:
        return words
    kept = {TARGET, A_TOTAL}
    return kept if ANYTHING in words else kept & words


def _leads_to(effect: effects.Effect) -> Path | None:
    match effect:
        case effects.Ask(ask=key) | effects.Hold(buys=str(key)):
            return "choices", key, "effects"
        case effects.CallRoll(roll=key):
            return "moves", key, "effects"
    return None


def _opened_by(spec: Spec) -> dict[str, set[str]]:
    """For each of its fields that makes an occasion, what it brings. They share one set."""
    found = {name: {*words} for (kind, name), words in AT_HAND.items() if kind is type(spec)}
    match spec:
        case Move():
            words = {A_MOVE, *_answers(spec.asks), *((TARGET, A_ROLL) if spec.assists else ())}
            words |= {A_TOTAL} if spec.results else set()
            found |= dict.fromkeys(_MADE, words) | {"advances": {ANYTHING}}
        case Choice():
            words = {"picked", *_answers(spec.asks)}
            found |= dict.fromkeys(Choice.model_fields, words)
        case features.Trigger():
            words = {ANYTHING} if spec.is_of_a_roll else {*_OF_EVENTS.get(spec.event, ())}
            found |= dict.fromkeys(["when", "effects"], words)
    return found


def _answers(asks: dict[str, Input]) -> Iterator[str]:
    for key, asked in asks.items():
        yield from (key, f"{key}:{asked.kind}")
        if asked.kind in _AIMS:
            yield TARGET
        if asked.kind in ("severity", "wound"):
            yield SEVERITY
