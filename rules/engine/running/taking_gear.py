"""The MC takes away something that a character carries."""

from collections.abc import Iterator

from rules.engine.belongings import goods, items, kits
from rules.engine.core import derived, questions
from rules.engine.core.questions import Answers, Option, Posted, Question
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Item, Kit
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.typed import listed


def _carried(table: Table, sheet: Character) -> Iterator[Option]:
    """More can be lost than given, such as a car. A part comes before the kit that it is in."""
    for gear in table.of(Kit, sheet.id):
        if derived.kit_rules(table.rules, gear).innate:
            continue
        parts = kits.separate_things(table, gear)
        for group, key, name in parts:
            yield Option(f"{gear.id}/{group}/{key}", name)
        if not parts or len(parts) < len(derived.picked_options(table.rules, gear)):
            yield Option(gear.id, gear.name, "All of it" if parts else "")
    for item in table.of(Item, sheet.id):
        is_gear = items.spec_of(table, item.group).acts_as in ("weapon", "gear", "equipment")
        if is_gear or goods.is_givable(table.rules, item):
            yield Option(item.id, item.name)


def question(table: Table, posted: Posted) -> Question:
    if not (party := table.party()):
        raise Refusal("nobody-to-pick", "There is nobody to take anything from yet.")
    who = questions.select("who", "From", questions.named(party), questions.first(posted, "who"))
    sheet = table.get(Character, who.value[0])
    carried = list(_carried(table, sheet))
    hint = "" if carried else f"{sheet.name} carries nothing that is on the sheet."
    what = questions.pick("what", "What they lose", carried, most=999, hint=hint)
    return Question("Take gear", [who, what], live=True)


def take(table: Table, answers: Answers) -> None:
    sheet = table.get(Character, answers.text("who"))
    taken = [option for option in _carried(table, sheet) if option.key in answers.picks("what")]
    if not taken:
        raise Refusal("needs-answer", f"{sheet.name} carries nothing to take.")
    table.headline(Event.LOST, f"{sheet.name} loses {listed([o.name for o in taken])}", sheet)
    for option in taken:
        goods.take(table, sheet, option.key)
