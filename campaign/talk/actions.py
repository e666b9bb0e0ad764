"""Private messages, plain dice and the X-card."""

from campaign.actions import MC_ONLY, Act, action
from campaign.models import Entry
from rules.engine import dice, questions
from rules.engine.pieces import EVERYONE, MC, Sheet
from rules.engine.prompts import Notice
from rules.engine.questions import Answers, Option, Question
from rules.engine.refusal import Refusal
from rules.engine.table import Table


def _message(act: Act) -> Question:
    fields = [questions.long_text("text", "Message")]
    fields[0].least = 1
    if not act.seat.is_mc:
        return Question(f"Message the {act.table.rules.words.mc}", fields, "Nobody else sees it.")
    seats = act.snapshot.seats
    played = [
        Option(s.id, s.name, seats[s.seat].name) for s in act.table.party() if s.seat in seats
    ]
    if not played:
        raise Refusal("No player has a character to send word to yet.")
    fields.insert(0, questions.pick("to", "To", played))
    return Question("Private message", fields, "Only you and that player see it.")


@action("message", asks=_message)
def message(act: Act, answers: Answers) -> None:
    table, text = act.table, answers.text("text")
    sheet = table.find(Sheet, answers.text("to"))
    readers = sheet.seat if sheet else act.seat.key
    table.headline(f"Private message to {sheet.name if sheet else table.rules.words.mc}", readers)
    table.say(text, readers)
    notice = Notice.leave(table, sheet, text=f"Private message from {act.seat.name}", body=text)
    notice.readers = readers


def _plain_dice(act: Act) -> Question:
    witnesses = "you" if act.seat.is_mc else f"you and the {act.table.rules.words.mc}"
    fields = [
        questions.text("formula", "Dice", "2d6", needed=True, hint="Such as 2d6+1, d20 or 3d8−2"),
        questions.tick("secret", f"Secret: only {witnesses} see it"),
    ]
    return Question("Roll plain dice", fields)


@action("dice", asks=_plain_dice)
def plain_dice(act: Act, answers: Answers) -> None:
    assert act.table.die
    throw, secret = dice.throw(answers.text("formula"), act.table.die), answers.ticked("secret")
    private = MC if act.seat.is_mc else act.seat.key
    act.table.headline(f"{act.seat.name} · {throw.formula}", private if secret else EVERYONE)
    act.entry.roll = {"working": throw.working, "total": throw.total}


@action("x-card", undo=Entry.Undo.MC)
def x_card(act: Act) -> None:
    act.entry.seat = act.entry.actor = ""
    act.table.game.x_card = True
    act.table.headline("The X-card is up")


@action("lower-x-card", MC_ONLY)
def lower_x_card(table: Table) -> None:
    if table.game.x_card:
        table.game.x_card = False
        table.headline("Play goes on")
