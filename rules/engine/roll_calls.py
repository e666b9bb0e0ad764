"""Asking someone to roll, by the MC or by a rule."""

from rules.engine import rolls
from rules.engine.custom import find_move
from rules.engine.pieces import Holder, Sheet
from rules.engine.prompts import Waiting
from rules.engine.questions import Answers, Question
from rules.engine.scene import Scene, apply
from rules.schema import effects


class RollCall(Waiting):
    key = "roll"

    def holds_harm(self) -> bool:
        key = self.scene().move
        asks = rolls.move_for(self.table, key).asks.values()
        harm_move = self.rules.harm and self.rules.harm.move
        return key == harm_move or any(asked.kind == "severity" for asked in asks)

    def question(self) -> Question:
        scene = self.scene()
        asked = rolls.question(scene, rolls.move_for(self.table, scene.move))
        named = [word for word in scene.words.values() if not word.isdigit()]
        asked.title = f"Roll: {asked.title}" + (f" ({', '.join(named)})" if named else "")
        asked.text = self.data.get("note") or asked.text
        return asked

    def answer(self, answers: Answers) -> None:
        scene = self.scene()
        scene.roll = ""
        rolls.make(scene, rolls.move_for(self.table, scene.move), self.posted)


def call(scene: Scene, note: str = "") -> None:
    RollCall.leave(scene.table, scene.actor, scene=scene, note=note)
    move = rolls.move_for(scene.table, scene.move)
    scene.table.say(f"{scene.actor.name} is asked to roll: {move.name}")


@apply.register
def _call_roll(effect: effects.CallRoll, scene: Scene, subject: Holder) -> None:
    move = find_move(scene.table, effect.roll)
    if move is None or not isinstance(subject, Sheet):
        return
    other = scene.actor if effect.who == "target" else scene.target
    target = other if isinstance(other, Sheet) else None
    called = Scene(scene.table, subject, target, effect.roll, scene.roll)
    for key, asked in move.asks.items():
        if asked.kind == "character" and target:
            called.numbers[key], called.words[key] = 1, target.name
        elif key in scene.values and effect.who != "target":
            called.values |= scene.values
            called.numbers[key] = scene.numbers.get(key, 0)
            called.words[key] = scene.words.get(key, "")
    if effect.counts_as is None:
        call(called)
    else:
        called.roll = ""
        rolls.play(called, move, Answers({}), effect.counts_as)
