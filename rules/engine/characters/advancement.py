"""Advancement by triggers: each that fires pays the whole table, and XP buys what it aims at."""

from rules.engine.belongings import items
from rules.engine.characters import characters
from rules.engine.core import questions, tracks
from rules.engine.core.prompts import Payload, Waiting
from rules.engine.core.questions import Answers, Field, Option, Question
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Item
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import Pairs
from rules.schema.mechanisms import Advancement
from rules.typed import capital, folded, plural, with_article


def rules_of(table: Table) -> Advancement:
    if table.rules.advancement is None:
        raise Refusal("not-in-this-game", "This game has no advancement triggers.")
    return table.rules.advancement


def _raised(stat: str) -> str:
    return f"raised/{stat}"


def trigger_fields(table: Table, sheet: Character, *, needed: bool = True) -> list[Field]:
    source = rules_of(table).move_source
    aims = [Option("", capital(with_article(f"{source} move"))), *questions.stats(table)]
    for aim in aims:
        if _raised(aim.key) in sheet.improvements:
            aim.refusal = f"{aim.name} has risen once already."
    typed_source = "" if sheet.trigger_aim in table.rules.stats else sheet.trigger_aim
    hint = "Something that might happen in play"
    return [
        questions.text("trigger", "Advancement trigger", sheet.trigger, needed=needed, hint=hint),
        questions.select("aim", "It advances", aims, sheet.trigger_aim),
        questions.text(
            "source", f"{capital(source)}, if it advances a move", typed_source, most=80
        ),
    ]


def set_trigger(table: Table, sheet: Character, answers: Answers) -> None:
    trigger = answers.text("trigger")
    if folded(trigger).rstrip(".") in (folded(used).rstrip(".") for used in sheet.used_triggers):
        table.forbid(
            "trigger-used", f"{sheet.name} has used that trigger before, and none is used twice."
        )
    sheet.trigger, sheet.trigger_aim = trigger, answers.text("aim") or answers.text("source")
    if trigger:
        table.headline(Event.EDITED, f"{sheet.name}'s advancement trigger: {trigger}", sheet)


def cost(table: Table, sheet: Character) -> int:
    rules, stats = rules_of(table), table.rules.stats
    price = rules.stat_price if sheet.trigger_aim in stats else rules.move_price
    own_moves = [item for item in table.of(Item, sheet.id) if item.group == rules.moves]
    for_stats = price.per_stat_point * sum(sheet.stats.get(stat, 0) for stat in stats)
    for_moves = price.per_move * (len(own_moves) + len(sheet.moves))
    return max(price.at_least, price.flat + for_stats + for_moves)


def question(table: Table, sheet: Character) -> Question:
    if not sheet.trigger:
        raise Refusal(
            "no-trigger", "Choose an advancement trigger first: it says what you advance."
        )
    rules = rules_of(table)
    currency = table.rules.name_of(rules.track)
    price = f"It costs {cost(table, sheet)} {currency}, and retires your trigger."
    if stat := table.rules.stats.get(sheet.trigger_aim):
        return Question(f"Raise {stat.name} by 1", text=price)
    fields = items.question(table, Item(group=rules.moves)).fields
    gained = with_article(f"{sheet.trigger_aim or rules.move_source} move")
    return Question(f"Gain {gained}", fields, price)


def advance(table: Table, sheet: Character, answers: Answers) -> None:
    table.check_in_play(sheet)
    rules, price, aim = rules_of(table), cost(table, sheet), sheet.trigger_aim
    if (held := tracks.standing(table, sheet, rules.track)) < price:
        table.forbid(
            "cannot-afford",
            f"This costs {price} {table.rules.name_of(rules.track)}, and {sheet.name} has {held}.",
        )
    table.headline(Event.IMPROVED, f"{sheet.name} advances", sheet)
    tracks.mark(table, sheet, rules.track, -price)
    if aim in table.rules.stats:
        sheet.improvements[_raised(aim)] = True
        characters.set_stat(table, sheet, aim, sheet.stats.get(aim, 0) + 1)
    else:
        items.write(table, sheet, Item(group=rules.moves), answers)
    sheet.used_triggers.append(sheet.trigger)
    sheet.trigger = sheet.trigger_aim = ""


class Triggers(Payload):
    # Each character's name and trigger.
    triggers: Pairs


class ConfirmingTriggers(Waiting[Triggers]):
    key = "triggers"
    lasting = True

    def question(self) -> Question:
        options = [
            Option(str(n), text, name) for n, (name, text) in enumerate(self.data["triggers"])
        ]
        text = f"Each one gives every character 1 {self.rules.name_of(rules_of(self.table).track)}."
        return Question("Which triggers fired?", [questions.any_of("fired", "", options)], text)

    def answer(self, answers: Answers) -> None:
        table, fired = self.table, answers.picks("fired")
        table.headline(Event.TOLD, f"{len(fired) or 'No'} {plural('trigger', len(fired))} fired")
        for n in fired:
            table.say(Event.TOLD, self.data["triggers"][int(n)][1])
        for sheet in table.living():
            tracks.mark(table, sheet, rules_of(table).track, len(fired))


def end_session(table: Table) -> None:
    triggers = [[sheet.name, sheet.trigger] for sheet in table.living() if sheet.trigger]
    if table.rules.advancement and triggers:
        ConfirmingTriggers.leave(table, None, {"triggers": triggers})
