"""Private messages, plain dice and the X-card."""

from campaign.models import Entry
from campaign.writes.registry import MC_ONLY, Act, action
from rules.engine.core import questions
from rules.engine.core.profile import Profile
from rules.engine.core.prompts import Notice
from rules.engine.core.questions import Answers, Option, Question
from rules.engine.moves import dice, dice_notation
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import EVERYONE, MC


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
        raise Refusal("nobody-to-pick", "No player has a character to send word to yet.")
    fields.insert(0, questions.pick("to", "To", played))
    return Question("Private message", fields, "Only you and that player see it.")


@action("message", asks=_message)
def message(act: Act, answers: Answers) -> None:
    table, text = act.table, answers.text("text")
    sheet = table.find(Character, answers.text("to"))
    readers = sheet.seat if sheet else act.seat.key
    table.headline(
        Event.MESSAGE,
        f"Private message to {sheet.name if sheet else table.rules.words.mc}",
        to=readers,
    )
    table.say(Event.MESSAGE, text, to=readers)
    notice = Notice.leave(
        table, sheet, {"text": f"Private message from {act.seat.name}", "body": text}
    )
    notice.readers = readers


def _rollers(act: Act) -> list[Character]:
    return [sheet for sheet in act.table.living() if sheet.seat == act.seat.key]


def _stats_of(table: Table, sheet: Character) -> dict[str, dice.Number]:
    """By key and by name, each as a move would roll it."""
    profile, stats = Profile(table, sheet), {}
    for key, stat in table.rules.stats.items():
        stats[key] = stats[stat.name] = dice.Number(profile.number(key), stat.name.lower())
    return stats


def _plain_dice(act: Act) -> Question:
    rules, rollers = act.table.rules, _rollers(act)
    witnesses = "you" if act.seat.is_mc else f"you and the {rules.words.mc}"
    added = next(iter(rules.stats.values())).name.lower() if rollers else "1"
    hint = f"Such as 2d6+{added}, d%, 3d6kh2 or 4d6dl1. Say after it what it is for."
    fields = [questions.text("formula", "Dice", "2d6", needed=True, hint=hint)]
    if len(rollers) > 1:
        fields.append(questions.select("character", "Whose stats", questions.named(rollers)))
    fields.append(questions.tick("secret", f"Secret: only {witnesses} see it"))
    return Question("Roll plain dice", fields)


@action("dice", asks=_plain_dice)
def plain_dice(act: Act, answers: Answers) -> None:
    table, usual = act.table, act.table.rules.dice
    assert table.die
    sheet = table.find(Character, answers.text("character")) or next(iter(_rollers(act)), None)
    stats = _stats_of(table, sheet) if sheet else {}
    formula = dice_notation.read(answers.text("formula"), stats, f"{usual.count}d{usual.sides}")
    throw = dice.throw(formula.term, table.die)
    private = MC if act.seat.is_mc else act.seat.key
    audience = private if answers.ticked("secret") or formula.secret else EVERYONE
    table.headline(Event.DICE, f"{act.seat.name} · {formula.text}", to=audience)
    if formula.comment:
        table.say(Event.DICE, formula.comment, to=audience)
    act.entry.roll = {"working": throw.working, "total": throw.total}


@action("x-card", undo=Entry.Undo.MC)
def x_card(act: Act) -> None:
    act.entry.seat = act.entry.actor = ""
    act.table.game.x_card = True
    act.table.headline(Event.X_CARD, "The X-card is up")


@action("lower-x-card", MC_ONLY)
def lower_x_card(table: Table) -> None:
    if table.game.x_card:
        table.game.x_card = False
        table.headline(Event.X_CARD, "Play goes on")
