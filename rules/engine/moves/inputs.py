"""What a move or a choice asks for first. A mechanism adds its own kinds by subclassing `Kind`."""

from collections.abc import Mapping
from typing import ClassVar

from rules.engine.core import questions, relations, tracks
from rules.engine.core.effects import Situation
from rules.engine.core.questions import Answers, Field, Option
from rules.engine.figures import scenes
from rules.engine.moves import modifiers
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Holder, Threat
from rules.engine.state.values import MC
from rules.schema.moves import Input
from rules.typed import clamp, signed

NOTHING = "none"


class Kind:
    """One kind of input, as a pack's `kind` names it. Most are one pick from a list."""

    named: ClassVar[dict[str, type["Kind"]]] = {}
    name: ClassVar[str]
    # Its answer says whom the move is aimed at.
    sets_target: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        Kind.named[cls.name] = cls

    def __init__(self, situation: Situation, key: str, asked: Input) -> None:
        self.situation = situation
        self.table = situation.table
        self.key = key
        self.asked = asked

    def field(self) -> Field:
        asked, options = self.asked, self.options()
        if asked.otherwise:
            options.append(Option(NOTHING, asked.otherwise))
        field = questions.pick(self.key, asked.name, options)
        field.least = int(not asked.optional)
        field.value = [NOTHING] if asked.optional and asked.otherwise else []
        field.hint = "" if options else "There is nobody and nothing to pick yet."
        return field

    def options(self) -> list[Option]:
        raise NotImplementedError

    def is_worth_asking(self) -> bool:
        return True

    def take(self, picks: list[str]) -> None:
        """Put an answer into the situation, and pay what it costs."""
        raise NotImplementedError

    def take_nothing(self) -> None:
        if (otherwise := self.asked.otherwise) and not self.asked.optional:
            self.situation.words[self.key] = otherwise[0].lower() + otherwise[1:]

    def take_blank(self) -> None:
        """For a kind to which no picks at all are an answer too."""

    def keep(self, number: int, words: str) -> None:
        """What the answer counts as in a sum, and how a text quotes it."""
        self.situation.numbers[self.key], self.situation.words[self.key] = number, words

    def in_a_sum(self) -> str:
        """What it is called where a roll adds it: "barter paid"."""
        return self.asked.name.lower()


def kind_of(situation: Situation, key: str, asked: Input) -> Kind:
    return Kind.named[asked.kind](situation, key, asked)


def fields(situation: Situation, asks: Mapping[str, Input]) -> list[Field]:
    kinds = [kind_of(situation, key, asked) for key, asked in asks.items()]
    return [kind.field() for kind in kinds if kind.is_worth_asking()]


def take(situation: Situation, asks: Mapping[str, Input], answers: Answers) -> None:
    for key, asked in asks.items():
        value = answers.text(key)
        situation.numbers[key] = 0
        if value == NOTHING and asked.kind != Typed.name:
            kind_of(situation, key, asked).take_nothing()
        elif value:
            situation.values[key] = value
            kind_of(situation, key, asked).take(answers.picks(key))
        else:
            kind_of(situation, key, asked).take_blank()


def note_target(situation: Situation) -> None:
    """Whoever is aimed at has appeared. Of someone hidden, only the MC's log says so."""
    if isinstance(situation.target, Threat):
        scenes.appear(situation.table, situation.target)
    if unseen := situation.unseen:
        situation.table.say(Event.TOLD, f"Aimed at {unseen.name}, who is hidden.", unseen, to=MC)


class Typed(Kind):
    name = "text"

    def field(self) -> Field:
        return questions.text(self.key, self.asked.name, needed=not self.asked.optional, most=200)

    def take(self, picks: list[str]) -> None:
        self.keep(1, picks[0])


class Amount(Kind):
    name = "number"

    def options(self) -> list[Option]:
        asked = self.asked
        most = asked.max if asked.limit is None else self.situation.amount(asked.limit)
        amounts = range(asked.min, clamp(most, asked.min, asked.max) + 1)
        return [Option(str(n), str(n), refusal=self._cannot_spend(n)) for n in amounts]

    def _cannot_spend(self, amount: int) -> str:
        track = self.asked.spends
        if track and (held := self.situation.amount(track)) < amount:
            return f"You have only {held} {self.table.rules.name_of(track).lower()}."
        return ""

    def take(self, picks: list[str]) -> None:
        amount, track = int(picks[0]), self.asked.spends
        self.keep(amount, picks[0])
        if track and (holder := self.situation.profile.holder_of(track)):
            tracks.mark(self.table, holder, track, -amount)


class Someone(Kind):
    name = "character"
    sets_target = True

    def options(self) -> list[Option]:
        return [
            Option(sheet.id, sheet.name, self.standing(sheet), self._unfit(sheet))
            for sheet in sorted(self.table.living(), key=lambda sheet: sheet.elsewhere)
            if self.asked.includes_self or sheet.id != self.situation.actor.id
        ]

    def standing(self, other: Holder) -> str:
        """Such as "Debt 3 · Favor 1 with you"."""
        table, mine, counts = self.table, self.situation.actor.id, []
        for key, rules in table.rules.relations.items():
            for ends, whom in (((mine, other.id), ""), ((other.id, mine), f" {rules.toward} you")):
                found, held = (
                    relations.between(table, key, *ends),
                    relations.number(table, key, *ends),
                )
                if found and held and not table.audience(found):
                    count = "" if rules.is_had_or_not else f" {held}".replace("-", "−")
                    counts.append(f"{rules.name}{count}{whom}")
        return " · ".join(counts)

    def _unfit(self, sheet: Character) -> str:
        theirs = Situation(self.table, sheet)
        need = theirs.profile.unmet(self.asked.needs)
        return theirs.worded(need.refusal) if need else ""

    def take(self, picks: list[str]) -> None:
        self.situation.target = self.table.get(Character, picks[0])
        self.keep(1, self.situation.target.name)


class Approach(Kind):
    name = "approach"

    def options(self) -> list[Option]:
        profile, name_of = self.situation.profile, self.table.rules.name_of
        return [
            Option(stat, f"{name_of(stat)} {signed(modifiers.value_of(profile, stat))}", text)
            for stat, text in self.asked.approaches.items()
        ]

    def take(self, picks: list[str]) -> None:
        """The stat shows in the roll's sum, so no text quotes it."""
