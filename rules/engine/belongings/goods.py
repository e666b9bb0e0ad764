"""What can change hands: counters such as barter, entries of lists, and weapons out of kits.

A person has no sheet, so all that they are given is kept as items, which only the MC sees. Their
barter is one whose `group` is that counter's key.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.engine.belongings import items, kits
from rules.engine.combat import arsenal
from rules.engine.combat.arsenal import ARMOR
from rules.engine.core import derived, tracks
from rules.engine.core.profile import Profile
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Figure, Item, Kit, Threat
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.schema.parts import KitOption, KitRules, Track
from rules.schema.ruleset import Ruleset

# Before a counter's key: what a person had all along, and nobody counted.
_THEIR_OWN = "own:"
# An option that says more than these does something that an item cannot.
_PLAIN = {"name", "text", "weapons", "sets"}


@dataclass
class Goods:
    key: str
    name: str
    # The key of a counter, and how much of it there is to give.
    track: str = ""
    most: int = 0
    # Anything else, as its receiver will have it.
    item: Item | None = None

    @property
    def is_uncounted(self) -> bool:
        return self.key.startswith(_THEIR_OWN)


def counters(rules: Ruleset) -> dict[str, Track]:
    return {
        key: track
        for key, track in rules.tracks.items()
        if track.givable and (track.shape, track.holder) == ("counter", "character")
    }


def is_givable(rules: Ruleset, item: Item) -> bool:
    spec = rules.lists.get(item.group)
    return bool(spec and spec.givable and spec.holder == "character")


def of(table: Table, figure: Figure) -> list[Goods]:
    held, own = [], []
    for key, track in counters(table.rules).items():
        if (count := _count(table, figure, key)) > 0:
            held.append(Goods(key, track.name, key, count))
        if isinstance(figure, Threat):
            own.append(Goods(_THEIR_OWN + key, track.name, key, track.max))
    return held + things(table, figure) + own


def things(table: Table, figure: Figure) -> list[Goods]:
    """All but counters."""
    rules = table.rules
    listed = [item for item in table.of(Item, figure.id) if is_givable(rules, item)]
    in_kits = [each for gear in table.of(Kit, figure.id) for each in _out_of(rules, gear)]
    return [Goods(item.id, item.name, item=item) for item in listed] + in_kits


def _purse(table: Table, person: Figure, track: str) -> Item | None:
    return next((item for item in table.of(Item, person.id) if item.group == track), None)


def _count(table: Table, figure: Figure, track: str) -> int:
    if isinstance(figure, Character):
        return tracks.standing(table, figure, track)
    purse = _purse(table, figure, track)
    return purse.number if purse else 0


def _out_of(rules: Ruleset, gear: Kit) -> Iterator[Goods]:
    kit = rules.kits.get(gear.kit)
    if kit is None:
        return
    if kit.acts_as == "weapon" and (item := _whole_weapon(rules, gear, kit)):
        yield Goods(gear.id, gear.name, item=item)
    for group_key, group in kit.groups.items() if not kit.acts_as else ():
        for key, option in group.options.items():
            if key in gear.picks.get(group_key, ()) and (item := _part(rules, option)):
                yield Goods(f"{gear.id}/{group_key}/{key}", option.name, item=item)


def _whole_weapon(rules: Ruleset, gear: Kit, kit: KitRules) -> Item | None:
    features = [kit, *derived.picked_options(rules, gear)]
    if any(each.moves or each.bonuses or each.adjusts or each.tracks for each in features):
        return None
    name = f"{gear.name} ({' '.join(gear.text.split())})" if gear.text else gear.name
    harm = derived.kit_numbers(rules, gear).get("harm", 0)
    return _weapon(rules, name[:200], harm, derived.kit_tags(rules, gear))


def _part(rules: Ruleset, option: KitOption) -> Item | None:
    if not option.model_dump(exclude_defaults=True).keys() <= _PLAIN:
        return None
    if len(option.weapons) == 1 and not option.sets:
        weapon = rules.weapons[option.weapons[0]]
        is_plain = not (weapon.plus or weapon.needs or weapon.cost)
        return _weapon(rules, option.name, weapon.harm, weapon.tags) if is_plain else None
    if set(option.sets) == {ARMOR} and not option.weapons and (group := _list_for(rules, "gear")):
        return Item(group=group, name=option.name, text=f"{option.sets[ARMOR]} armor")
    return None


def _weapon(rules: Ruleset, name: str, harm: int, tags: list[str]) -> Item | None:
    group, text = _list_for(rules, "weapon"), ", ".join(derived.tag_names(rules, tags))
    return Item(group=group, name=name, text=text, number=max(0, harm)) if group else None


def _list_for(rules: Ruleset, role: str) -> str:
    fitting = (key for key, spec in rules.lists.items() if spec.acts_as == role)
    return next((key for key in fitting if is_givable(rules, Item(group=key))), "")


def move(table: Table, goods: Goods, amount: int, giver: Figure, receiver: Figure) -> None:
    if goods.item:
        take(table, giver, goods.key)
        table.add(replace(goods.item, owner=receiver.id))
        return
    if amount > (room := _room(table, receiver, goods.track)):
        how_much = f"room for only {room}" if room > 0 else "no room for"
        raise Refusal("no-room", f"{receiver.name} has {how_much} more {goods.name.lower()}.")
    if not goods.is_uncounted:
        _add(table, giver, goods.track, -amount)
    _add(table, receiver, goods.track, amount)


def take(table: Table, giver: Figure, key: str) -> None:
    """An item or a kit by its id, or a part of a kit as "kit-3/group/option"."""
    piece_id, *option = key.split("/")
    worn = giver.tracks.get(ARMOR, 0)
    with table.unsaid():
        if option:
            kits.take_option_away(table, table.get(Kit, piece_id), *option)
        elif gear := table.find(Kit, piece_id):
            kits.take_away(table, gear)
        else:
            _take_item(table, giver, table.get(Item, piece_id))
    if (now := giver.tracks.get(ARMOR, 0)) != worn:
        table.say(Event.MARKED, tracks.worded(table, giver, ARMOR, worn, now), giver)


def _take_item(table: Table, giver: Figure, item: Item) -> None:
    """Whoever gives away the armor that they wear puts on the best that they have left."""
    pieces = arsenal.owned(Profile(table, giver)) if giver.tracks.get(ARMOR) else []
    values = {piece.origin: piece.value for piece in pieces}
    items.remove(table, item)
    if values.pop(item.id, None) == (worn := giver.tracks.get(ARMOR, 0)):
        tracks.set_track(table, giver, ARMOR, min(worn, max(values.values(), default=0)))


def _room(table: Table, figure: Figure, key: str) -> int:
    track = table.rules.tracks[key]
    if isinstance(figure, Threat):
        return track.max - _count(table, figure, key)
    has_it = key in Profile(table, figure).tracks
    return tracks.most(table, figure, track) - _count(table, figure, key) if has_it else 0


def _add(table: Table, figure: Figure, track: str, amount: int) -> None:
    if isinstance(figure, Character):
        tracks.mark(table, figure, track, amount)
        return
    name = table.rules.tracks[track].name
    purse = _purse(table, figure, track) or table.add(Item(owner=figure.id, group=track, name=name))
    purse.number += amount
    if not purse.number:
        table.remove(purse)
