"""Plain dice, from their dialog or typed into the log."""

from campaign.writes.registry import Act, action
from rules.engine.core import questions
from rules.engine.core.profile import Profile
from rules.engine.core.questions import Answers, Question
from rules.engine.moves.modifiers import value_of
from rules.engine.plain_dice import dice, dice_notation
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character
from rules.engine.state.table import Table
from rules.engine.state.values import EVERYONE, MC


def _stats_of(table: Table, sheet: Character) -> dict[str, dice.Number]:
    """By key and by name, each as a move would roll it."""
    profile, stats = Profile(table, sheet), {}
    for key, stat in table.rules.stats.items():
        stats[key] = stats[stat.name] = dice.Number(value_of(profile, key), stat.name.lower())
    for key, number in table.rules.numbers.items():
        stats[key] = stats[number.name] = dice.Number(profile.number(key), number.name)
    return stats


def _plain_dice(act: Act) -> Question:
    rules, rollers = act.table.rules, act.table.played_by(act.seat.key)
    witnesses = "you" if act.seat.is_mc else f"you and the {rules.words.mc}"
    added = next(iter(rules.stats.values())).name.lower() if rollers else "1"
    hint = f"Such as 2d6+{added}, d%, 3d6kh2 or 4d6dl1. Say after it what it is for."
    fields = [questions.text("formula", "Dice", str(rules.dice), needed=True, hint=hint)]
    if len(rollers) > 1:
        fields.append(questions.select("character", "Whose stats", questions.named(rollers)))
    fields.append(questions.tick("secret", f"Secret: only {witnesses} see it"))
    return Question("Roll plain dice", fields)


@action("dice", asks=_plain_dice)
def plain_dice(act: Act, answers: Answers) -> None:
    audience = _private(act) if answers.ticked("secret") else EVERYONE
    throw(act, answers.text("formula"), audience, answers.text("character"))


def _private(act: Act) -> str:
    return MC if act.seat.is_mc else act.seat.key


def throw(act: Act, typed: str, audience: str, character: str = "") -> None:
    """A stat that it names is that character's, or else the seat's first's."""
    table, usual = act.table, act.table.rules.dice
    assert table.die
    sheet = min(
        act.table.played_by(act.seat.key), key=lambda each: each.id != character, default=None
    )
    stats = _stats_of(table, sheet) if sheet else {}
    formula = dice_notation.read(typed, stats, str(usual))
    thrown = dice.throw(formula.term, table.die)
    audience = _private(act) if formula.secret else audience
    table.headline(Event.DICE, f"{act.seat.name} · {formula.text}", sheet and sheet.id, to=audience)
    if formula.comment:
        table.say(Event.DICE, formula.comment, to=audience)
    act.entry.roll = {"working": thrown.working, "total": thrown.total}
