"""Highlighting: one stat by the player with the highest Hx on the sheet, and one by the MC."""

from collections.abc import Container
from typing import Annotated

from rules.engine.core import questions
from rules.engine.core.effects import Situation
from rules.engine.core.profile import Profile
from rules.engine.core.prompts import Payload, Waiting
from rules.engine.core.questions import Answers, Option, Question
from rules.engine.moves import rolls
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, CharacterId, HxLink, Roll
from rules.engine.state.table import Table
from rules.engine.state.values import one_of
from rules.schema.moves import Move
from rules.typed import listed, signed

BY_PLAYER, BY_MC = "player", "mc"


def call_for(table: Table, sheet: Character) -> None:
    if sheet.highlights_locked or not table.rules.highlights:
        return
    _stop_asking(table, sheet, (BY_PLAYER, BY_MC))
    closest = _closest(table, sheet)
    Highlighting.leave(table, closest, {"sheet": sheet.id, "slot": BY_PLAYER})
    Highlighting.leave(table, sheet, {"sheet": sheet.id, "slot": BY_MC}, for_mc=True)
    sheet.highlights.clear()
    choosers = f"{closest.name} and the {table.rules.words.mc}"
    table.say(Event.ASKED, f"{choosers} each highlight one of {sheet.name}'s stats.", sheet)


def _closest(table: Table, sheet: Character) -> Character:
    living = {other.id: other for other in table.living()}
    links = [link for link in table.of(HxLink, sheet.id) if link.other in living]
    return living[max(links, key=lambda link: link.value).other] if links else sheet


def _stop_asking(table: Table, sheet: Character, slots: Container[str]) -> None:
    for prompt in Highlighting.open_for(table):
        if prompt.data["sheet"] == sheet.id and prompt.data["slot"] in slots:
            table.remove(prompt)


def pass_on(table: Table, gone: Character) -> None:
    """The picks that waited on a character who is out go to whoever is closest now."""
    for prompt in Highlighting.open_for(table, gone.id):
        sheet = table.find(Character, prompt.data["sheet"])
        if sheet and not table.is_out(sheet):
            table.remove(prompt)
            closest = _closest(table, sheet)
            Highlighting.leave(table, closest, {"sheet": sheet.id, "slot": BY_PLAYER})
            table.say(
                Event.ASKED,
                f"{closest.name} highlights one of {sheet.name}'s stats instead.",
                sheet,
            )


@rolls.after_the_dice.register
def _reward_highlighted(situation: Situation, move: Move, roll: Roll) -> None:
    rules, roller = situation.table.rules.highlights, situation.actor
    if rules and isinstance(roller, Character) and roll.stat in roller.highlights.values():
        situation.run(rules.on_roll)


def check_unlocked(table: Table, sheet: Character) -> None:
    if sheet.highlights_locked:
        fixed = Profile(table, sheet).playbook.highlights
        until = signed(fixed.locked_until_hx if fixed else 0)
        table.forbid(
            "highlights-locked",
            f"{sheet.name}'s highlights are locked until their {table.rules.hx_name} with someone "
            f"reaches {until}.",
        )


def set_by_hand(table: Table, sheet: Character, stats: list[str]) -> None:
    if set(stats) == set(sheet.highlights.values()):
        return
    check_unlocked(table, sheet)
    sheet.highlights = dict(zip((BY_PLAYER, BY_MC), stats, strict=False))
    _stop_asking(table, sheet, sheet.highlights)
    names = listed([table.rules.name_of(stat).lower() for stat in stats])
    table.say(Event.EDITED, f"{sheet.name} highlights {names or 'nothing'}.", sheet)


class Highlight(Payload):
    sheet: CharacterId
    slot: Annotated[str, one_of([BY_PLAYER, BY_MC])]


class Highlighting(Waiting[Highlight]):
    key = "highlight"
    lasting = True
    stands_alone = True

    def dormant(self) -> bool:
        sheet = self.table.find(Character, self.data["sheet"])
        return super().dormant() or bool(sheet and self.table.is_out(sheet))

    def question(self) -> Question:
        sheet = self.table.get(Character, self.data["sheet"])
        profile = Profile(self.table, sheet)
        stats = [
            Option(key, f"{stat.name} {signed(profile.number(key))}")
            for key, stat in self.rules.stats.items()
            if key not in sheet.highlights.values()
        ]
        text = "Rolling it earns them experience, so pick what you want to see them do."
        field = questions.pick("stat", "", stats)
        return Question(f"Highlight a stat for {sheet.name}", [field], text)

    def answer(self, answers: Answers) -> None:
        sheet = self.table.get(Character, self.data["sheet"])
        stat = sheet.highlights[self.data["slot"]] = answers.text("stat")
        self.table.headline(
            Event.EDITED, f"{sheet.name}: {self.rules.name_of(stat).lower()} is highlighted", sheet
        )
