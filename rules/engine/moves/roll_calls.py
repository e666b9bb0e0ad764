"""Asking someone to roll, by the MC or by a rule."""

from rules.engine.core import prompts
from rules.engine.core.amounts import throws
from rules.engine.core.custom_moves import find_move
from rules.engine.core.effects import Situation, apply
from rules.engine.core.prompts import Payload, Waiting
from rules.engine.core.questions import Answers, Posted, Question, first
from rules.engine.moves import rolls
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Holder, Prompt
from rules.engine.state.table import Table
from rules.engine.state.values import Text
from rules.schema import effects
from rules.schema.moves import Move


class Request(Payload):
    note: Text


class RollCall(Waiting[Request]):
    key = "roll"

    def holds_harm(self) -> bool:
        key = self.situation().move
        asks = rolls.move_for(self.table, key).asks.values()
        grave = [each.move for each in (self.rules.harm, self.rules.damage) if each]
        return key in grave or any(asked.kind == "severity" for asked in asks)

    @property
    def topic(self) -> str:
        return self.prompt.scene["move"] if self.prompt.scene else self.key

    def question(self) -> Question:
        situation = self.situation()
        asked = rolls.question(situation, rolls.move_for(self.table, situation.move))
        named = [word for word in situation.words.values() if not word.isdigit()]
        asked.title = f"Roll: {asked.title}" + (f" ({', '.join(named)})" if named else "")
        asked.text = self.data.get("note") or asked.text
        return asked

    def answer(self, answers: Answers) -> None:
        situation = self.situation()
        situation.roll = ""
        move = rolls.move_for(self.table, situation.move)
        rolls.check_able(situation, move)
        rolls.make(situation, move, self.posted)
        _say_what_for(self.table, self.data.get("note", ""))


def call(situation: Situation, note: str = "") -> None:
    RollCall.leave(situation.table, situation.actor, {"note": note}, situation=situation)
    move = rolls.move_for(situation.table, situation.move)
    situation.table.say(
        Event.ASKED, f"{situation.actor.name} is asked to roll: {move.name}", *situation.subjects
    )


def ask(table: Table, situations: list[Situation], note: str) -> None:
    """The MC asks some characters for one roll."""
    for situation in situations:
        same = [
            p
            for p in _waiting_for(situation)
            if p.data.get("note") == note and not situation.values
        ]
        if same:
            name = rolls.move_for(table, situation.move).name
            table.forbid(
                "asked-already", f"{situation.actor.name} has been asked to roll {name} already."
            )
        call(situation, note)
    _say_what_for(table, note)


def _say_what_for(table: Table, note: str) -> None:
    if note:
        table.say(Event.ASKED, f"What for: {note}")


def _waiting_for(situation: Situation) -> list[Prompt]:
    table = situation.table

    def is_meant(prompt: Prompt) -> bool:
        """A tap on the sheet answers a private request, but a private roll only its own."""
        is_theirs = not table.within and prompts.reaches_its_player(table, prompt)
        return prompt.within == table.within or is_theirs

    waiting = filter(is_meant, RollCall.open_for(table, situation.actor.id))
    return [prompt for prompt in waiting if prompt.scene and prompt.scene["move"] == situation.move]


def make_unasked(
    situation: Situation, move: Move, posted: Posted, *, any_stat: bool = False
) -> None:
    """A move made from the sheet. If that very roll has been asked for, this is the answer."""
    table = situation.table
    request = next((p for p in _waiting_for(situation) if _asks_for(p, move, posted)), None)
    if request is None:
        rolls.make(situation, move, posted, any_stat=any_stat)
        return
    with prompts.closing(table, request):
        rolls.make(situation, move, posted, any_stat=any_stat)
        _say_what_for(table, RollCall.data_of(request)["note"])


def rolled_already(situation: Situation, move: Move) -> str:
    """A warning, for a move that each game session asks for once and is not asking for now."""
    at_the_start = [e for t in move.triggers if t.event == "session starts" for e in t.effects]
    asks_for_itself = any(
        isinstance(e, effects.CallRoll) and e.roll == situation.move for e in at_the_start
    )
    if asks_for_itself and situation.table.game.playing and not _waiting_for(situation):
        return f"{move.name} is rolled once, as a game session starts, and no roll is owed now."
    return ""


def _asks_for(prompt: Prompt, move: Move, posted: Posted) -> bool:
    given = prompt.scene["values"] if prompt.scene else {}
    return all(given[key] == first(posted, key) for key in move.asks if key in given)


@apply.register
def _call_roll(effect: effects.CallRoll, situation: Situation, subject: Holder) -> None:
    move = find_move(situation.table, effect.roll)
    if move is None or not isinstance(subject, Character) or situation.table.is_out(subject):
        return
    other = situation.other_than(effect.who)
    # A move that asks for a player's character is made on nobody else.
    wants_a_sheet = any(asked.kind == "character" for asked in move.asks.values())
    target = None if wants_a_sheet and not isinstance(other, Character) else other
    called = Situation(situation.table, subject, target, effect.roll, situation.roll)
    for key, asked in move.asks.items():
        if asked.kind in ("character", "anyone") and target:
            called.numbers[key], called.words[key] = 1, target.name
        elif key in situation.values and effect.who != "target":
            called.values |= situation.values
            called.severity = situation.severity
            called.numbers[key] = situation.numbers.get(key, 0)
            called.words[key] = situation.words.get(key, "")
    called.values.pop(throws.SEED, None)
    if effect.counts_as is None:
        call(called)
    else:
        called.roll = ""
        rolls.play(called, move, Answers({}), situation.amount(effect.counts_as))
