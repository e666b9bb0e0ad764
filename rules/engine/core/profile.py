"""Everything that the rules make of one character as they stand: moves, numbers, conditions."""

from collections.abc import Container, Iterable, Mapping
from copy import copy
from functools import cached_property
from typing import NamedTuple

from rules.engine.core import derived, equipment, relations, typed_gear
from rules.engine.core.amounts.scopes import SheetScope
from rules.engine.core.custom_moves import find_move
from rules.engine.core.equipment import Thing
from rules.engine.state.pieces import Character, CustomMove, Game, Holder, Item, Kit, Walkingsuit
from rules.engine.state.table import Table
from rules.engine.state.values import ON
from rules.expressions.tree import worked_out
from rules.expressions.written import expression
from rules.schema.base import ALL, ALL_OF_IT
from rules.schema.features import Adjustment, Feature
from rules.schema.moves import Move, Requirement
from rules.schema.parts import ItemList, Track
from rules.schema.playbooks import Playbook
from rules.schema.references import PREPARED
from rules.typed import clamp

# How many numbers may each be waiting on the next.
_LONGEST_CHAIN = 10


class _Gathered(NamedTuple):
    features: list[Feature]
    moves: dict[str, Move]
    # Whether each is shown.
    tracks: dict[str, bool]


class Profile:
    """A reading of a character or an NPC. Make a new one after changing what they have."""

    def __init__(self, table: Table, holder: Holder, target: Holder | None = None) -> None:
        self.table = table
        self.rules = table.rules
        self.holder = holder
        # Whom the holder's relations are read toward.
        self.target = target
        self.sheet = holder if isinstance(holder, Character) else None
        self._numbers: dict[str, int] = {}
        self._derived: dict[str, int] = {}
        # The numbers being worked out now, and whether the features are being gathered.
        self._adjusting: set[str] = set()
        self._gathering = False
        self._others: dict[str, Profile] = {}

    def of(self, other: Holder) -> "Profile":
        """Someone else, read once for as long as this reading lasts."""
        if other.id not in self._others:
            self._others[other.id] = Profile(self.table, other)
        return self._others[other.id]

    def toward(self, target: Holder | None) -> "Profile":
        """The same reading, with relations read toward someone."""
        if target is self.target:
            return self
        gathered, turned = self._gathered, copy(self)
        turned.target, turned._numbers, turned._gathered = target, {}, gathered
        turned._derived = {}
        return turned

    @cached_property
    def playbook(self) -> Playbook:
        """A playbook that the rules have dropped leaves the character as they were."""
        key = self.sheet.playbook if self.sheet else ""
        return self.rules.playbooks.get(key) or Playbook(name=retired_name(key or "no playbook"))

    @cached_property
    def suit(self) -> Walkingsuit | None:
        return (
            next(iter(self.table.of(Walkingsuit, self.holder.id)), None)
            if self.rules.suit
            else None
        )

    @cached_property
    def kits(self) -> list[Kit]:
        return self.table.of(Kit, self.holder.id)

    @cached_property
    def items(self) -> list[Item]:
        return self.table.of(Item, self.holder.id)

    @cached_property
    def equipment(self) -> list[Thing]:
        return equipment.things(self.rules, self.items, self.kits)

    @property
    def aboard(self) -> bool:
        return bool(self.rules.suit and self.suit and self.suit.flags.get(self.rules.suit.aboard))

    # Conditions

    def meets(self, conditions: Iterable[str], given: Mapping[str, int] | None = None) -> bool:
        if not conditions:
            return True
        scope = SheetScope(self, self.value, given)
        return all(expression(each).node.value(scope) for each in conditions)

    def unmet(self, needs: Iterable[str]) -> Requirement | None:
        wanted = (self.rules.requirements[key] for key in needs)
        return next((need for need in wanted if not self.meets(need.when)), None)

    def value(self, name: str) -> int:
        """What a name stands for in a condition: for a number, the same as in a roll."""
        # A change to a number that looks at that very number sees it as it was before.
        is_its_own = name in self._adjusting and not self._gathering
        if is_its_own or name not in self.rules.adjusted or len(self._adjusting) > _LONGEST_CHAIN:
            return self._fact(name)
        return (self._first_reading if self._gathering else self).number(name)

    def quantity(self, name: str) -> int:
        """What a name stands for in an amount, where a stat outranks a flag of the same key."""
        if name in self.rules.stats and not (self._gathering or self._adjusting):
            return self.number(name)
        return Profile.value(self, name)

    def amount(self, amount: int | str, given: Mapping[str, int] | None = None) -> int:
        """What a number or an expression without dice comes to."""
        if isinstance(amount, int):
            return amount
        if amount == ALL:
            return ALL_OF_IT
        return worked_out(expression(amount).node, SheetScope(self, self.quantity, given))

    def has(self, key: str) -> bool:
        """Is this their playbook, or one of their moves or kits?"""
        if self.sheet is None:
            return isinstance(self.holder, Game) and key in self._tables_move_keys()
        if key == self.sheet.playbook or any(gear.kit == key for gear in self.kits):
            return True
        return key in self.rules.moves and self._has_move(self.sheet, key)

    def _has_move(self, sheet: Character, key: str) -> bool:
        return key in (self._first_reading if self._gathering else self).moves

    @cached_property
    def _first_reading(self) -> "Profile":
        """Numbers depend on features, and features on numbers. This breaks that circle."""
        return _Unadjusted(self.table, self.holder, self.target)

    def _fact(self, name: str) -> int:
        rules = self.rules
        if name in rules.flags or name in rules.tracks:
            holder = self.holder_of(name)
            if holder and name in rules.tracks and not holder.flags.get(name):
                return self.track(name).within(holder.tracks.get(name, 0))
            return int(bool(holder and holder.flags.get(name)))
        if name in rules.settings:
            return self.table.ruling(name)
        if rules.suit and name in rules.suit.systems:
            return bool(self.suit and name in self.suit.systems)
        match name:
            case "battle":
                return self.table.battle is not None
            case "suit":
                return self.suit is not None
            case "target":
                return isinstance(self.target, Character)
            case "others":
                return sum(sheet.id != self.holder.id for sheet in self.table.living())
        return self._base_number(name)

    def track(self, key: str) -> Track:
        """A track's rules, with the `max` that it has on this sheet."""
        spec, its_end = self.rules.tracks[key], f"{key}/max"
        if not spec.has_a_worked_out_end or its_end in self._adjusting:
            return spec
        self._adjusting.add(its_end)
        end = clamp(self.amount(spec.limit or 0), 1, spec.max)
        self._adjusting.remove(its_end)
        return spec.model_copy(update={"max": end, "limit": None})

    def holder_of(self, key: str) -> Holder | None:
        """Who carries a track or a flag: the character, their suit or the table."""
        spec = self.rules.tracks.get(key) or self.rules.flags.get(key)
        if spec is None:
            return None
        if spec.holder == "table":
            return self.table.game
        if isinstance(self.holder, Game):
            return None
        return self.suit if spec.holder == "suit" else self.holder

    # What they have

    @cached_property
    def features(self) -> list[Feature]:
        return self._gathered.features

    @cached_property
    def moves(self) -> dict[str, Move]:
        return self._gathered.moves

    @cached_property
    def tracks(self) -> dict[str, Track]:
        held = self._gathered.tracks
        return {key: track for key, track in self.rules.tracks.items() if held.get(key)}

    @cached_property
    def lists(self) -> dict[str, ItemList]:
        given = {key for feature in self.features for key in feature.lists}
        given |= {item.group for item in self.items}
        return {
            key: spec
            for key, spec in self.rules.lists.items()
            if (spec.holder == "table") == isinstance(self.holder, Game)
            if spec.common or spec.holder == "table" or key in given
        }

    @cached_property
    def _gathered(self) -> _Gathered:
        if self.table.find(Holder, self.holder.id) is not self.holder:
            return self._gather_afresh()
        key = type(self).__name__, self.holder.id, self.target.id if self.target else ""
        return self.table.remembered(key, self._gather_afresh)

    def _gather_afresh(self) -> _Gathered:
        """On a profile that has read nothing yet, so that the table sees all that this takes."""
        for each in filter(None, (self.holder, self.target)):
            self.table.find(Holder, each.id)
        fresh = type(self)(self.table, self.holder, self.target)
        fresh._gathering = True
        gathered = fresh._gather()
        # A move that is not the character's to lose, such as a basic one, can be replaced too.
        replaced = self.rules.replaced_by(gathered.moves)
        return gathered if replaced.isdisjoint(gathered.moves) else fresh._gather(replaced)

    def _gather(self, replaced: Container[str] = ()) -> _Gathered:
        """Features bring moves and tracks, which are features too."""
        features: list[Feature] = []
        moves: dict[str, Move] = {}
        tracks: dict[str, bool] = {}

        def gather(feature: Feature) -> None:
            features.append(feature)
            add(feature.moves, feature.tracks)

        def add(move_keys: Iterable[str], track_keys: Iterable[str]) -> None:
            for key in move_keys:
                move = None if key in moves or key in replaced else find_move(self.table, key)
                if move and self.meets(move.when):
                    moves[key] = move
                    gather(move)
            for key in track_keys:
                track = self.rules.tracks[key]
                if key not in tracks and self.holder_of(key) and self.meets(track.active_when):
                    tracks[key] = not track.hidden and self.meets(track.when)
                    gather(track)

        shared = [key for key, track in self.rules.tracks.items() if track.holder == "table"]
        if isinstance(self.holder, Game):
            add(self._tables_move_keys(), shared)
        if self.sheet:
            common = [key for key, track in self.rules.tracks.items() if track.common]
            add([*self._own_move_keys(self.sheet), *self._tables_move_keys()], common + shared)
        for feature in self._possessions():
            if self.meets(feature.when):
                gather(feature)
        if self.suit and self.rules.suit:
            add(self.rules.suit.controls, ())
        return _Gathered(features, moves, tracks)

    def _tables_move_keys(self) -> list[str]:
        keys, moves = self.rules.table_moves, self.rules.moves
        return [key for key in keys if moves[key].common or key in self.table.game.moves]

    def _own_move_keys(self, sheet: Character) -> list[str]:
        customs = self.table.where(CustomMove, lambda move: move.owner in ("", sheet.id))
        return [
            *(key for key, move in self.rules.moves.items() if move.common),
            *sheet.moves,
            *(item.id for item in self.acting_as("move")),
            *(custom.id for custom in customs),
            *filter(None, [self.playbook.special]),
        ]

    def _possessions(self) -> Iterable[Feature]:
        rules = self.rules
        if self.sheet:
            yield from filter(None, [rules.everyone, self.playbook])
        shares = bool(self.sheet) or isinstance(self.holder, Game)
        if shares and rules.table:
            yield rules.table
        flags = [key for key, flag in rules.flags.items() if shares or not flag.is_the_tables]
        yield from (rules.flags[key] for key in flags if self._fact(key))
        if self.suit and rules.suit:
            systems = derived.fitted_systems(rules, self.suit)
            yield from (rules.suit, *systems)
            yield from (rules.suit.categories[key] for key in sorted({s.category for s in systems}))
        for gear in derived.in_use(rules, self.kits):
            if gear.kit in rules.kits:
                yield from (rules.kits[gear.kit], *derived.picked_options(rules, gear))
                yield from derived.further_copies(rules, gear)
        if self.sheet and rules.wares:
            yield from equipment.wares_in_use(rules, self.equipment)
        for key, count in self.sheet.spells_lasting.items() if self.sheet else ():
            yield from [spell] * count if (spell := rules.spells.get(key.partition(ON)[0])) else ()

    def acting_as(self, role: str) -> list[Item]:
        lists = self.rules.lists
        return [i for i in self.items if i.group in lists and lists[i.group].acts_as == role]

    # Numbers

    def number(self, name: str) -> int:
        """A stat or another number, with every standing change to it."""
        if name not in self._numbers:
            self._adjusting.add(name)
            value = self._adjusted(self._base_number(name), name, "self")
            self._adjusting.remove(name)
            value += sum(item.number for item in self.acting_as("modifier") if item.stat == name)
            self._numbers[name] = value
        return self._numbers[name]

    def kit_numbers(self, gear: Kit) -> dict[str, int]:
        """A kit's numbers, with what its owner's moves and flags add to them."""
        role = derived.role_of(self.rules, gear)
        numbers = derived.kit_numbers(self.rules, gear)
        return {name: self._adjusted(value, name, role) for name, value in numbers.items()}

    def shown_numbers(self, gear: Kit) -> dict[str, int]:
        """Those, with what is added where a roll names one. The first kit to have it shows that."""
        rules, numbers = self.rules, self.kit_numbers(gear)
        is_armed = bool(derived.role_of(rules, gear))
        own, pooled = derived.kit_numbers(rules, gear), derived.pooled_numbers(rules, self.kits)
        for name in own.keys() & rules.adjusted:
            # These stand for something of the character's, or are read from the kit in a fight.
            if name in ("armor", "size") or (name == "harm" and is_armed) or self._is_own(name):
                continue
            counted = derived.pooled(rules, self.kits)
            first = next((k for k in counted if name in derived.kit_numbers(rules, k)), None)
            if first and first.id == gear.id and (added := self.number(name) - pooled[name]):
                numbers[name] = own[name] + added
        return numbers

    def _is_own(self, name: str) -> bool:
        """Does a name mean something else before it means a kit's number?"""
        rules = self.rules
        if self.aboard and self.suit and name in derived.suit_numbers(rules, self.suit):
            return True
        kinds = (rules.stats, rules.numbers, rules.tracks, rules.every_relation, rules.tags)
        return any(name in kind for kind in kinds)

    def _adjusted(self, value: int, name: str, whose: str) -> int:
        adjustments = [
            adjustment
            for feature in self.features
            for adjustment in feature.adjusts
            if adjustment.stat == name and whose in adjustment.of and not adjustment.tagged
            if self.meets(adjustment.when)
        ]
        floors = (self.amount(a.at_least) for a in adjustments if a.at_least is not None)
        value = max([value, *floors])
        # Gains first, so that a cap never swallows a debility.
        for adjustment in sorted(adjustments, key=self.addition, reverse=True):
            room = 99 if adjustment.max is None else max(0, self.amount(adjustment.max) - value)
            value += min(self.addition(adjustment), room)
        return value

    def added_for(self, name: str, tags: Iterable[str]) -> int:
        """What counts besides the number itself, for a weapon or a blow with these tags."""
        return sum(
            self.addition(each)
            for feature in self.features
            for each in feature.adjusts
            if each.stat == name and set(derived.tag_names(self.rules, each.tagged)) & set(tags)
            if self.meets(each.when)
        )

    def addition(self, adjustment: Adjustment) -> int:
        return self.amount(adjustment.add)

    def _base_number(self, name: str) -> int:
        if name in self.rules.stats:
            return self.rules.stats[name].within(self.sheet.stats.get(name, 0)) if self.sheet else 0
        if name in self.rules.numbers:
            if name not in self._derived:
                self._derived[name] = self.amount(self.rules.numbers[name].value)
            return self._derived[name]
        if name in self.rules.tracks:
            return self._fact(name)
        if name in self.rules.every_relation:
            other = self.target.id if self.target else ""
            return relations.number(self.table, name, self.holder.id, other)
        if name in self.rules.tags:
            return equipment.total(self.rules, self.equipment, name)
        if name in self.rules.playbook_levels:
            return self._level_as(self.rules.playbook_levels[name])
        if name == PREPARED and self.rules.casting:
            return self._prepared_levels()
        # A gang's size and armor are the gang's, not its leader's.
        if name in ("armor", "size"):
            return self.best_armor() if name == "armor" else 0
        kits = [derived.pooled_numbers(self.rules, self.kits)]
        suit = [derived.suit_numbers(self.rules, self.suit)] if self.suit else []
        sources = suit + kits if self.aboard else kits + suit
        return next((numbers[name] for numbers in sources if name in numbers), 0)

    def best_armor(self) -> int:
        """In a game with no track for the armor that is worn, the best of their gear is."""
        gear = self.acting_as("gear") if self.rules.harm else []
        return max(map(typed_gear.armor_in, gear), default=0)

    def _level_as(self, playbook: str) -> int:
        level = self._fact(self.rules.multiclass.level) if self.rules.multiclass else 0
        if self.sheet and playbook != self.sheet.playbook and playbook in self.sheet.entered:
            return max(1, level - self.sheet.entered[playbook] + 1)
        return level

    def _prepared_levels(self) -> int:
        sheet, total = self.sheet, 0
        for slot, copies in sheet.spells_prepared.items() if sheet else ():
            if sheet and (spell := self.rules.spells.get(slot.partition("/")[2])):
                total += spell.level * max(0, copies - sheet.spells_lost.get(slot, 0))
        return total


class _Unadjusted(Profile):
    """Its conditions see each number before anything has changed it."""

    def value(self, name: str) -> int:
        return self._fact(name)

    def quantity(self, name: str) -> int:
        return self._fact(name) if self._gathering else super().quantity(name)

    def _has_move(self, sheet: Character, key: str) -> bool:
        if self._gathering:
            return key in self._own_move_keys(sheet) or key in self.playbook.moves
        return key in self.moves


def retired_name(key: str) -> str:
    """A name for something that the rules no longer define."""
    return key.replace("-", " ").capitalize()[:120]
