"""Ventures: a kit's options and a list's items, picked before a roll, that each pay or fail."""

import json
from typing import NamedTuple

from rules.engine import derived, questions
from rules.engine.pieces import Holder
from rules.engine.prompts import Waiting
from rules.engine.questions import Answers, Field, Option, Question
from rules.engine.scene import Scene, apply
from rules.schema import effects
from rules.schema.moves import Input
from rules.typed import lines, listed


class Venture(NamedTuple):
    name: str
    text: str
    pays: int


def terms(pays: int, text: str) -> str:
    return f"Pays {pays}. {text}".strip() if pays else text


def _on_offer(scene: Scene, asked: Input) -> dict[str, Venture]:
    profile = scene.profile
    found = {
        option.name: Venture(option.name, option.text, option.pays)
        for gear in profile.kits
        if gear.kit == asked.kit
        for option in derived.picked_options(profile.rules, gear)
    }
    items = [item for item in profile.items if item.group == asked.list]
    return found | {item.id: Venture(item.name, item.text, item.number) for item in items}


def field(scene: Scene, key: str, asked: Input) -> Field:
    offered = _on_offer(scene, asked)
    options = [Option(name, v.name, terms(v.pays, v.text)) for name, v in offered.items()]
    most = max(1, scene.amount(asked.limit)) if asked.limit else len(options)
    hint = f"Choose up to {most}." if options else "You have none yet."
    return questions.pick(key, asked.name, options, most=most, hint=hint)


def take(scene: Scene, key: str, asked: Input, picks: list[str]) -> None:
    """Keep the ventures as they stand now, since the roll may be settled again later."""
    picked = [venture for name, venture in _on_offer(scene, asked).items() if name in picks]
    scene.values[key], scene.numbers[key] = json.dumps(picked), len(picked)
    scene.words[key] = listed([venture.name for venture in picked])


def _picked(scene: Scene, key: str) -> list[Venture]:
    try:
        kept = json.loads(scene.values.get(key, "[]"))
        return [Venture(lines(name), lines(text), int(pays)) for name, text, pays in kept]
    except (ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        # The pack named a question of another kind.
        return []


def _collect(scene: Scene, ventures: list[Venture], failed: range, into: str) -> None:
    table, earned = scene.table, 0
    for n, venture in enumerate(ventures):
        if n in failed:
            table.say(f"{venture.name} fails. {venture.text}".strip())
        else:
            earned += venture.pays
            outcome = f"pays {venture.pays}" if venture.pays else "goes well"
            table.say(f"{venture.name} {outcome}.")
    scene.run([effects.Mark.model_construct(mark=into, by=earned)])


class LosingVenture(Waiting):
    key = "venture"

    def question(self) -> Question:
        ventures = _picked(self.scene(), self.data["question"])
        options = [Option(str(n), v.name, terms(v.pays, v.text)) for n, v in enumerate(ventures)]
        field = questions.pick("failed", "", options)
        return Question("Which one fails?", [field], "The others pay.")

    def answer(self, answers: Answers) -> None:
        scene, failed = self.scene(), answers.number("failed")
        self.table.headline(f"{self.sheet.name} · Which one fails?")
        ventures = _picked(scene, self.data["question"])
        _collect(scene, ventures, range(failed, failed + 1), self.data["into"])


@apply.register
def _pay_out(effect: effects.PayOut, scene: Scene, subject: Holder) -> None:
    ventures = _picked(scene, effect.pay_out)
    if effect.failing == "one" and len(ventures) > 1:
        LosingVenture.leave(
            scene.table, scene.actor, scene=scene, question=effect.pay_out, into=effect.into
        )
    else:
        failed = range(len(ventures) if effect.failing == "all" else 0)
        _collect(scene, ventures, failed, effect.into)
