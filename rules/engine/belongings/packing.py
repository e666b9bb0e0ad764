"""Getting equipment, using it up and putting it away."""

from rules import tags
from rules.engine.belongings import items, kits
from rules.engine.core import derived, equipment, questions, tracks
from rules.engine.core.effects import Situation, apply
from rules.engine.core.equipment import USES
from rules.engine.core.profile import Profile
from rules.engine.core.questions import Answers, Option, Posted, Question
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Holder, Item, Kit, Piece
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.schema import effects
from rules.schema.equipment import Ware
from rules.schema.ruleset import Ruleset
from rules.tags import Tag

_MOST_USES = 999
_PAID = "paid"


def list_for(rules: Ruleset, ware: Ware) -> str:
    fitting = (key for key, spec in rules.lists.items() if spec.acts_as == equipment.ROLE)
    return ware.into or next(fitting, "")


def carry(table: Table, sheet: Character, key: str) -> None:
    ware = table.rules.wares[key]
    item = Item(group=list_for(table.rules, ware), name=ware.name, text=ware.tags, stat=key)
    items.add(table, sheet, item)


def for_sale(rules: Ruleset, group: str) -> dict[str, Ware]:
    wares = rules.wares.items()
    return {key: w for key, w in wares if w.price is not None and list_for(rules, w) == group}


def shopping(table: Table, sheet: Character, group: str, posted: Posted) -> Question:
    if not (wares := for_sale(table.rules, group)):
        raise Refusal("not-in-this-game", "This game lists nothing of that kind to buy.")
    spec = items.spec_of(table, group)
    by_group = sorted(
        wares, key=lambda key: [w.group for w in wares.values()].index(wares[key].group)
    )
    options = [
        Option(key, _priced(table, group, wares[key]), group=wares[key].group) for key in by_group
    ]
    chosen = questions.select("ware", "What", options, questions.first(posted, "ware"))
    ware = wares[chosen.value[0]]
    chosen.hint = " ".join(filter(None, [ware.tags and f"{ware.tags}.", ware.text]))
    fields = [chosen]
    if money := spec.paid_with:
        name, held = table.rules.name_of(money).lower(), Profile(table, sheet).number(money)
        ways = [
            Option(_PAID, f"Pay {ware.price} {name}", f"{sheet.name} has {held}."),
            Option("free", "It was found or given"),
        ]
        fields.append(questions.pick("how", "", ways, [_PAID]))
    return Question(f"Buy {spec.item}", fields, live=True)


def _priced(table: Table, group: str, ware: Ware) -> str:
    money = items.spec_of(table, group).paid_with
    return (
        f"{ware.name} ({ware.price} {table.rules.name_of(money).lower()})" if money else ware.name
    )


def buy(table: Table, sheet: Character, group: str, answers: Answers) -> None:
    key, money = answers.text("ware"), items.spec_of(table, group).paid_with
    ware, profile = table.rules.wares[key], Profile(table, sheet)
    purse = profile.holder_of(money) if money and answers.text("how") == _PAID else None
    table.headline(Event.GAINED, f"{sheet.name} {'buys' if purse else 'gets'} {ware.name}", sheet)
    if money and purse and ware.price:
        held, name = tracks.standing(table, purse, money), table.rules.name_of(money).lower()
        if held < ware.price:
            table.forbid(
                "cannot-afford", f"That costs {ware.price} {name}, and {sheet.name} has {held}."
            )
        tracks.mark(table, purse, money, -ware.price)
    with table.unsaid():
        carry(table, sheet, key)


def counted_tag(rules: Ruleset, item: Item) -> Tag | None:
    """The one that − and + change."""
    keys = [USES, *(key for key, spec in rules.tags.items() if spec.runs_out)]
    numbered = [tag for tag in tags.read(item.text) if tag.number is not None]
    return next((tag for tag in numbered if any(map(tag.is_a, keys))), None)


def count(table: Table, item: Item, step: int) -> None:
    tag = counted_tag(table.rules, item) if equipment.is_equipment(table.rules, item) else None
    if tag is None:
        raise Refusal("gone", f"“{item.name}” has no uses to count.")
    _change(table, item, tag, step)


def _change(table: Table, item: Item, tag: Tag, step: int) -> None:
    owner, left = table.get(Holder, item.owner), min((tag.number or 0) + step, _MOST_USES)
    if left <= 0:
        _used_up(table, item)
    elif left != tag.number:
        item.text = tags.with_number(item.text, tag, left)
        word = USES if tag.is_a(USES) else tag.word.replace("-", " ")
        text = f"{table.name(owner)}: {item.name}, {word} {tag.number} → {left}"
        table.say(Event.MARKED, text, owner, item)


def _used_up(table: Table, item: Item) -> None:
    owner = table.get(Holder, item.owner)
    table.remove(item)
    table.say(Event.LOST, f"{table.name(owner)}: “{item.name}” is used up", owner, item)


def can_be_put_away(rules: Ruleset, thing: equipment.Thing) -> bool:
    return any(spec.in_use and thing.has(key) for key, spec in rules.tags.items())


def put_away(table: Table, thing: Piece, away: bool) -> None:
    if isinstance(thing, Kit) and derived.role_of(table.rules, thing) == equipment.ROLE:
        was, thing.stowed = thing.stowed, away
    elif isinstance(thing, Item) and equipment.is_equipment(table.rules, thing):
        was, thing.done = thing.done, away
    else:
        raise Refusal("gone", "That cannot be put away.")
    if was != away:
        owner = table.get(Holder, thing.owner)
        state = "no longer in use" if away else "in use"
        table.say(Event.SWITCHED, f"{table.name(owner)}: {thing.name} is {state}", owner, thing)


@apply.register
def _carry(effect: effects.Carry, situation: Situation, subject: Holder) -> None:
    for _ in range(effect.count if isinstance(subject, Character) else 0):
        carry(situation.table, situation.table.get(Character, subject.id), effect.carry)


@apply.register
def _use_up(effect: effects.UseUp, situation: Situation, subject: Holder) -> None:
    table, key = situation.table, effect.use_up
    picked = situation.values.get(effect.of or "")
    for _ in range(situation.amount(effect.by)):
        item = _next_to_use(Profile(table, subject), key, picked)
        if item is None:
            name = (table.rules.wares.get(key) or table.rules.tags[key]).name.lower()
            table.forbid("cannot-afford", f"{table.name(subject)} has run out: {name}.")
            return
        own = tags.find(tags.read(item.text), key)
        tag = own if own and own.number is not None else counted_tag(table.rules, item)
        if tag:
            _change(table, item, tag, -1)
        else:
            _used_up(table, item)


def _next_to_use(profile: Profile, key: str, picked: str | None) -> Item | None:
    """What is in use goes first, and of that, the oldest."""
    fitting = [each for each in profile.equipment if each.has(key) and picked in (None, each.id)]
    in_order = sorted(fitting, key=lambda each: not each.in_use)
    return next(filter(None, (profile.table.find(Item, each.id) for each in in_order)), None)


@kits.once_chosen.register
def unpack(table: Table, gear: Kit) -> None:
    """In creation, this waits until the character enters play, so that Back costs nothing."""
    sheet, kit = table.get(Character, gear.owner), derived.kit_rules(table.rules, gear)
    if kit.unpacks is None or sheet.step:
        return
    options = derived.picked_copies(table.rules, gear)
    table.remove(gear)
    Situation(table, sheet).run([*kit.unpacks, *(e for each in options for e in each.unpacks)])
