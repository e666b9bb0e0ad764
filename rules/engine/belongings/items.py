"""The lists that players write in, and the locks kept in some of them."""

from collections.abc import Iterator
from functools import partial

from rules.engine.belongings import kits
from rules.engine.combat import wounds
from rules.engine.core import change_lines, equipment, questions
from rules.engine.core.effects import Situation, apply, foretell
from rules.engine.core.profile import Profile, retired_name
from rules.engine.core.questions import Answers, Option, Question
from rules.engine.moves import inputs, modifiers, rolls
from rules.engine.relations import ties
from rules.engine.state.events import Event
from rules.engine.state.pieces import Change, Character, Holder, Item, Kit, Tie, kind_of
from rules.engine.state.table import Table
from rules.schema import effects
from rules.schema.moves import Move
from rules.schema.parts import ItemList, Numbered
from rules.typed import capital, folded


def spec_of(table: Table, group: str) -> ItemList:
    if group in table.rules.lists:
        return table.rules.lists[group]
    if counter := table.rules.tracks.get(group):
        # A person's purse: see goods.py.
        return ItemList(name="Belongings", number=Numbered(name=counter.name, max=counter.max))
    return ItemList(name=f"{retired_name(group)} (retired)")


def keeper(table: Table, holder: Holder, group: str) -> Holder:
    """Whose list a rule means, when it names one for this holder."""
    return table.game if spec_of(table, group).holder == "table" else holder


def within_reach(profile: Profile, group: str) -> list[Item]:
    owner = keeper(profile.table, profile.holder, group)
    return [item for item in profile.table.of(Item, owner.id) if item.group == group]


def question(table: Table, item: Item) -> Question:
    spec = spec_of(table, item.group)
    fields = [questions.text("name", capital(spec.item), item.name, needed=True, most=200)]
    if spec.acts_as == "move":
        stats = [Option("", "No dice"), *questions.stats(table)]
        fields.append(questions.select("stat", "It rolls", stats, item.stat))
    elif spec.acts_as == "modifier":
        armor = Option("armor", table.rules.name_of("armor"))
        numbers = [Option("", "No number"), *questions.stats(table), armor]
        fields.append(questions.select("stat", "It changes", numbers, item.stat))
    if counted := spec.number:
        fields.append(
            questions.number("number", counted.name, item.number, counted.min, counted.max)
        )
    if spec.acts_as == "weapon":
        fields.append(questions.text("text", "Tags", item.text, hint="Such as close, loud, ap"))
    elif spec.acts_as == equipment.ROLE:
        hint = spec.text or "With commas between them, and any number first."
        fields.append(questions.text("text", "Tags", item.text, hint=hint))
        return Question(f"{'Edit' if item.id else 'Add'} {spec.item}", fields)
    elif spec.acts_as == "improvement":
        fields.append(questions.tick("done", "Taken", item.done))
    else:
        fields.append(questions.long_text("text", "Details", item.text))
    return Question(f"{'Edit' if item.id else 'Add'} {spec.item}", fields, spec.text)


def write(table: Table, holder: Holder, item: Item, answers: Answers) -> None:
    item.name, item.text, item.number = (
        *map(answers.text, ("name", "text")),
        answers.number("number"),
    )
    if not equipment.is_equipment(table.rules, item):
        item.stat, item.done = answers.text("stat"), answers.ticked("done")
    elif not (item.id or item.text):
        # The name of a ware is enough.
        ware = table.rules.wares.get(equipment.of_item(table.rules, item).ware)
        item.text = ware.tags if ware else ""
    if item.id:
        table.say(
            Event.EDITED,
            f"{table.name(holder)}: “{item.name}” edited in {spec_of(table, item.group).name}",
            holder,
            item,
        )
    else:
        add(table, holder, item)


def add(table: Table, holder: Holder, item: Item) -> None:
    item.owner = holder.id
    table.add(item)
    table.say(Event.GAINED, worded(table, item, added=True), holder, item)


def remove(table: Table, item: Item) -> None:
    table.remove(item)
    table.say(Event.LOST, worded(table, item, added=False), table.get(Holder, item.owner), item)


def worded(table: Table, item: Item, *, added: bool) -> str:
    owner, where = table.get(Holder, item.owner), spec_of(table, item.group).name
    return f"{table.name(owner)}: “{item.name}” {'added to' if added else 'removed from'} {where}"


@change_lines.of_results.register
def _in_words(table: Table, change: Change) -> str:
    if change["key"] or kind_of(change["subject"]) != Item.kind:
        return ""
    return worded(table, Item(**(change["before"] or change["after"])), added=not change["before"])


@rolls.once_answered.register
def _check_lock(situation: Situation, move: Move) -> None:
    if (lock := move.lock) is None:
        return
    name, shared = folded(situation.worded(lock.name)), spec_of(situation.table, lock.list).shared
    for item in situation.table.where(Item, lambda item: item.group == lock.list):
        if folded(item.name) == name and (shared or item.owner == situation.actor.id):
            situation.table.forbid("locked", situation.worded(lock.refusal))


def follow_rename(table: Table, was: str, now: str) -> None:
    """A lock is kept by name, and must go on naming the same character."""
    for item in table.where(Item, lambda item: folded(item.name) == folded(was)):
        if spec_of(table, item.group).acts_as == "lock":
            item.name = now


@modifiers.other_offers.register
def _spendable(profile: Profile) -> Iterator[modifiers.Offer]:
    for group, spec in profile.rules.lists.items():
        for item in within_reach(profile, group) if spec.boost else ():
            family = item.id if profile.table.ruling(spec.stacks_with) else spec.item
            name, pay = f"{spec.item}: {item.name}", partial(_use_up, item.id)
            yield modifiers.Offer(item.id, name, spec.boost, pay, [], family)


def _use_up(item_id: str, situation: Situation) -> None:
    remove(situation.table, situation.table.get(Item, item_id))


class FromAList(inputs.Kind):
    name = "item"

    def options(self) -> list[Option]:
        counted = self.table.rules.lists[self.asked.list or ""].number
        items = within_reach(self.situation.profile, self.asked.list or "")
        if tag := self.asked.tagged:
            items = [item for item in items if equipment.of_item(self.table.rules, item).has(tag)]
        if counted is None:
            return [Option(item.id, item.name) for item in items]
        return [Option(item.id, f"{item.name} ({counted.name} {item.number})") for item in items]

    def take(self, picks: list[str]) -> None:
        item = self.table.get(Item, picks[0])
        self.keep(item.number, item.name)

    def in_a_sum(self) -> str:
        picked = self.situation.words.get(self.key)
        return super().in_a_sum() if picked is None else f"for {picked}"


@apply.register
def _add(effect: effects.Add, situation: Situation, subject: Holder) -> None:
    name, text = situation.worded(effect.name)[:200], situation.worded(effect.text)
    item = Item(group=effect.add, name=name, text=text, number=situation.amount(effect.number))
    add(situation.table, keeper(situation.table, subject, effect.add), item)


@apply.register
def _spend(effect: effects.Spend, situation: Situation, subject: Holder) -> None:
    if effect.spend not in situation.values:
        return
    if item := situation.table.find(Item, situation.values[effect.spend]):
        remove(situation.table, item)
    elif gear := situation.table.find(Kit, situation.values[effect.spend]):
        owner = situation.table.get(Holder, gear.owner)
        situation.table.say(Event.LOST, f"{owner.name} loses: {gear.name}", owner, gear)
        kits.take_away(situation.table, gear)
    elif tie := situation.table.find(Tie, situation.values[effect.spend]):
        ties.remove(situation.table, tie)
    else:
        situation.table.forbid(
            "spent", f"{situation.words.get(effect.spend, 'That')} is no longer there to spend."
        )


@foretell.register
def _will_spend(effect: effects.Spend, situation: Situation) -> str:
    offered = effect.spend in situation.values and situation.words.get(effect.spend)
    return f"You give up {offered}." if offered else ""


@apply.register
def _clear(effect: effects.Clear, situation: Situation, subject: Holder) -> None:
    table = situation.table
    for item in within_reach(Profile(table, subject), effect.clear):
        remove(table, item)
    if effect.clear in table.rules.ladders:
        wounds.clear(table, subject, effect.clear)


@apply.register
def _describe(effect: effects.Describe, situation: Situation, subject: Holder) -> None:
    if isinstance(subject, Character):
        subject.details[effect.describe] = text = situation.worded(effect.to)
        detail = situation.table.rules.details[effect.describe]
        situation.table.say(Event.EDITED, f"{subject.name}: {detail.name} is now {text}", subject)
