"""What the tags on a character's equipment add up to."""

from dataclasses import dataclass

from rules import tags
from rules.engine.core import derived
from rules.engine.state.pieces import Item, Kit
from rules.schema.equipment import Ware
from rules.schema.ruleset import Ruleset
from rules.tags import Tag
from rules.typed import folded, signed

ROLE = "equipment"
USES = "uses"


@dataclass(frozen=True)
class Thing:
    """An item or a kit that acts as equipment."""

    id: str
    name: str
    tags: tuple[Tag, ...]
    in_use: bool
    # The key of the ware that it is, if it is one.
    ware: str = ""

    def has(self, key: str) -> bool:
        return key == self.ware or tags.find(self.tags, key) is not None

    def number(self, key: str) -> int:
        """The numbers written beside a tag, added up."""
        return sum(tag.number or 0 for tag in self.tags if tag.is_a(key))

    def counts_as(self, tag: Tag) -> int:
        if tag.number is not None:
            return tag.number
        return self.number(USES) if self.has(USES) else 1


def is_equipment(rules: Ruleset, item: Item) -> bool:
    return item.group in rules.lists and rules.lists[item.group].acts_as == ROLE


def of_item(rules: Ruleset, item: Item) -> Thing:
    """An item is the ware that it was bought as, or else the one whose name it has."""
    ware = item.stat if item.stat in rules.wares else rules.wares_by_name.get(folded(item.name), "")
    return Thing(item.id, item.name, tags.read(item.text), not item.done, ware)


def of_kit(rules: Ruleset, gear: Kit) -> Thing:
    numbers = derived.kit_numbers(rules, gear).items()
    counted = [f"{_figure(key, number)} {key}" for key, number in numbers if number]
    line = ", ".join([*derived.kit_tags(rules, gear), *counted])
    return Thing(gear.id, gear.name, tags.read(line), not gear.stowed)


def _figure(key: str, number: int) -> str:
    return signed(number) if key == "damage" else str(number)


def things(rules: Ruleset, items: list[Item], kits: list[Kit]) -> list[Thing]:
    built = [of_kit(rules, gear) for gear in kits if derived.role_of(rules, gear) == ROLE]
    return built + [of_item(rules, item) for item in items if is_equipment(rules, item)]


def wares_in_use(rules: Ruleset, owned: list[Thing]) -> list[Ware]:
    keys = dict.fromkeys(thing.ware for thing in owned if thing.ware and thing.in_use)
    return [rules.wares[key] for key in keys]


def total(rules: Ruleset, owned: list[Thing], key: str) -> int:
    spec = rules.tags[key]
    found = [
        (thing.counts_as(tag), tag.adds)
        for thing in owned
        for tag in thing.tags
        if tag.is_a(key) and (thing.in_use or spec.carried)
    ]
    if not spec.best:
        return sum(number for number, _ in found)
    highest = max((number for number, adds in found if not adds), default=0)
    return highest + sum(number for number, adds in found if adds)
