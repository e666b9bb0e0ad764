"""Ventures: a kit's options and a list's items, picked before a roll, that each pay or fail."""

import json
from typing import NamedTuple

from rules.engine.core import derived, questions
from rules.engine.core.effects import Situation, apply
from rules.engine.core.prompts import Payload, Waiting
from rules.engine.core.questions import Answers, Field, Option, Question
from rules.engine.moves import inputs
from rules.engine.state.events import Event
from rules.engine.state.pieces import Holder
from rules.engine.state.values import Key
from rules.schema import effects
from rules.schema.moves import Input
from rules.typed import lines, listed


class Venture(NamedTuple):
    name: str
    text: str
    pays: int


def terms(pays: int, text: str) -> str:
    return f"Pays {pays}. {text}".strip() if pays else text


def _on_offer(situation: Situation, asked: Input) -> dict[str, Venture]:
    profile = situation.profile
    found = {
        option.name: Venture(option.name, option.text, option.pays)
        for gear in profile.kits
        if gear.kit == asked.kit
        for option in derived.picked_options(profile.rules, gear)
    }
    items = [item for item in profile.items if item.group == asked.list]
    return found | {item.id: Venture(item.name, item.text, item.number) for item in items}


class Ventures(inputs.Kind):
    name = "ventures"

    def field(self) -> Field:
        offered, limit = _on_offer(self.situation, self.asked), self.asked.limit
        options = [Option(name, v.name, terms(v.pays, v.text)) for name, v in offered.items()]
        most = max(1, self.situation.amount(limit)) if limit else len(options)
        hint = f"Choose up to {most}." if options else "You have none yet."
        return questions.pick(self.key, self.asked.name, options, most=most, hint=hint)

    def take(self, picks: list[str]) -> None:
        """Keep the ventures as they stand now, since the roll may be settled again later."""
        offered = _on_offer(self.situation, self.asked)
        picked = [venture for name, venture in offered.items() if name in picks]
        self.situation.values[self.key] = json.dumps(picked)
        self.keep(len(picked), listed([venture.name for venture in picked]))


def _picked(situation: Situation, key: str) -> list[Venture]:
    try:
        kept = json.loads(situation.values.get(key, "[]"))
        return [Venture(lines(name), lines(text), int(pays)) for name, text, pays in kept]
    except (ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        # The pack named a question of another kind.
        return []


def _collect(situation: Situation, ventures: list[Venture], failed: range, into: str) -> None:
    table, earned = situation.table, 0
    for n, venture in enumerate(ventures):
        if n in failed:
            table.say(Event.TOLD, f"{venture.name} fails. {venture.text}".strip(), situation.actor)
        else:
            earned += venture.pays
            outcome = f"pays {venture.pays}" if venture.pays else "goes well"
            table.say(Event.TOLD, f"{venture.name} {outcome}.", situation.actor)
    situation.run([effects.Mark.model_construct(mark=into, by=earned)])


class Loss(Payload):
    question: Key
    into: Key


class LosingVenture(Waiting[Loss]):
    key = "venture"

    def question(self) -> Question:
        ventures = _picked(self.situation(), self.data["question"])
        options = [Option(str(n), v.name, terms(v.pays, v.text)) for n, v in enumerate(ventures)]
        field = questions.pick("failed", "", options)
        return Question("Which one fails?", [field], "The others pay.")

    def answer(self, answers: Answers) -> None:
        situation, failed = self.situation(), answers.number("failed")
        self.table.headline(Event.CHOSE, f"{self.sheet.name} · Which one fails?", self.sheet)
        ventures = _picked(situation, self.data["question"])
        _collect(situation, ventures, range(failed, failed + 1), self.data["into"])


@apply.register
def _pay_out(effect: effects.PayOut, situation: Situation, subject: Holder) -> None:
    ventures = _picked(situation, effect.pay_out)
    if effect.failing == "one" and len(ventures) > 1:
        LosingVenture.leave(
            situation.table,
            situation.actor,
            {"question": effect.pay_out, "into": effect.into},
            situation=situation,
        )
    else:
        failed = range(len(ventures) if effect.failing == "all" else 0)
        _collect(situation, ventures, failed, effect.into)
