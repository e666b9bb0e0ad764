"""The blanks in a character's moves and kit options, such as whom they have sworn to protect."""

from rules.engine.belongings import kits
from rules.engine.core import derived, questions, tracks
from rules.engine.core.effects import with_numbers
from rules.engine.core.profile import Profile
from rules.engine.core.prompts import Payload, Waiting
from rules.engine.core.questions import Answers, Field, Question
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Kit
from rules.engine.state.table import Table
from rules.schema.features import Blank
from rules.schema.moves import Move
from rules.schema.parts import KitOption

TITLE = "Fill in the blanks"
_LONGEST = 120


def _carriers(profile: Profile) -> list[Move | KitOption]:
    """Even those that are off the sheet for now, as a move for battles is."""
    rules, sheet = profile.rules, profile.sheet
    if not (rules.blanks and sheet):
        return []
    options = [option for gear in profile.kits for option in derived.picked_options(rules, gear)]
    brought = [key for option in options for key in option.moves]
    keys = dict.fromkeys([*sheet.moves, *brought, *profile.moves])
    moves = [rules.moves[key] for key in keys if key in rules.moves]
    carriers: list[Move | KitOption] = [*moves, *options]
    return [each for each in carriers if each.blanks.keys() & rules.blanks.keys()]


def of(profile: Profile) -> dict[str, Blank]:
    return {key: blank for each in _carriers(profile) for key, blank in each.blanks.items()}


def fields(profile: Profile, sheet: Character, *, only_empty: bool = False) -> list[Field]:
    of_the_sheet = [
        questions.text(
            f"blank:{key}",
            blank.name,
            sheet.blanks.get(key, ""),
            most=_LONGEST,
            hint=f"{each.name}: {with_numbers(profile, each.text)}" if each.text else each.name,
            suggestions=blank.suggestions,
        )
        for each in _carriers(profile)
        for key, blank in each.blanks.items()
        if not (only_empty and key in sheet.blanks)
    ]
    return of_the_sheet + [
        questions.text(
            f"blank:{gear.id}:{key}",
            blank.name,
            gear.blanks.get(key, ""),
            most=_LONGEST,
            hint=gear.name,
            suggestions=blank.suggestions,
        )
        for gear in profile.kits
        for key, blank in derived.own_blanks(profile.rules, gear).items()
        if not (only_empty and key in gear.blanks)
    ]


def fill(table: Table, sheet: Character, answers: Answers) -> None:
    places = [(f"blank:{key}", sheet.blanks, key, each) for key, each in table.rules.blanks.items()]
    places += [
        (f"blank:{gear.id}:{key}", gear.blanks, key, each)
        for gear in table.of(Kit, sheet.id)
        for key, each in derived.own_blanks(table.rules, gear).items()
    ]
    for name, written, key, blank in places:
        text = answers.text(name)
        if name in answers.given and text != written.get(key, ""):
            tracks.put(written, key, text)
            table.say(Event.EDITED, f"{sheet.name} · {blank.name}: {text or 'left blank'}", sheet)


def remind(table: Table, sheet: Character, gained: list[Move] | list[KitOption]) -> None:
    """After gaining these. A character still being created is asked in a step of creation."""
    if sheet.step or FillingIn.open_for(table, sheet.id):
        return
    brought = [table.rules.moves[key] for each in gained for key in each.moves]
    new = {key for each in gained for key in each.blanks}
    new |= {key for move in brought for key in move.blanks}
    if new and fields(Profile(table, sheet), sheet, only_empty=True):
        FillingIn.leave(table, sheet, {})


@kits.once_chosen.register
def _once_a_kit_is_chosen(table: Table, gear: Kit) -> None:
    kit, sheet = derived.kit_rules(table.rules, gear), table.get(Character, gear.owner)
    remind(table, sheet, [table.rules.moves[key] for key in kit.moves])
    remind(table, sheet, derived.picked_options(table.rules, gear))


class FillingIn(Waiting[Payload]):
    key = "blanks"
    lasting = True

    def dormant(self) -> bool:
        """They may have been filled in by hand, or their move lost."""
        return super().dormant() or not self.question().fields

    def question(self) -> Question:
        return Question(TITLE, fields(self.profile, self.sheet, only_empty=True), button="Fill in")

    def answer(self, answers: Answers) -> None:
        self.table.headline(Event.CHOSE, f"{self.sheet.name} fills in the blanks", self.sheet)
        fill(self.table, self.sheet, answers)
