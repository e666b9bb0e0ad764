"""A whole game."""

from collections import Counter
from collections.abc import Collection
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from rules.expressions.written import Expression, expression
from rules.schema.base import AnyCase, Key, Name, Spec, Text, dice_in, walk
from rules.schema.damage import DamageRules
from rules.schema.dice import Cap, Dice, WrittenDice
from rules.schema.equipment import TagRules, Ware
from rules.schema.features import Adjustment, Blank, Bonus, Feature, Reminder, Trigger
from rules.schema.mechanisms import (
    Advancement,
    BattleRules,
    HarmRules,
    HighlightRules,
    LaterImprovements,
    MissionRules,
    TimeOffer,
    Words,
)
from rules.schema.moves import Choice, Move, Requirement, Result, Results
from rules.schema.numbers import Derived, Lookup, Stat
from rules.schema.parts import (
    Described,
    Detail,
    Flag,
    ItemList,
    KitOption,
    KitRules,
    Ladder,
    SuitRules,
    TableSheet,
    Track,
    Weapon,
)
from rules.schema.playbooks import Improvement, Multiclass, Playbook
from rules.schema.references import BUILT_IN_COUNTS, LEVEL_AS, PREPARED, defined_keys
from rules.schema.running import RunningRules
from rules.schema.spells import Casting, Spell
from rules.schema.world import Form, HxRules, RelationRules, ThreatRules
from rules.typed import capital, folded

FORMAT = 2
HX = "hx"


class Ruleset(Spec):
    """The top of the file. A whole game needs `stats`, `results` and `playbooks`."""

    format: Annotated[Literal["1", "2"], BeforeValidator(str, json_schema_input_type=Literal[1, 2])]
    """Write 2. A field that would do nothing is then refused; in format 1 it gets a warning."""
    key: Key
    """Its identity. Uploading a pack with the same key replaces it."""
    name: Name
    """What the pack is called."""
    text: Text = ""
    """A sentence or two about it."""
    credits: Text = ""
    """Its authors and licence, shown in the reference. An extension's are added to the game's."""
    accent: Annotated[Literal["teal", "violet", "amber", "green", "torchlight"], AnyCase] = "teal"
    """The game's colour. `torchlight` also tints the page: parchment, or in the dark, embers."""
    words: Words = Words()
    """What the game calls its MC and its playbooks."""
    dice: WrittenDice = Dice()
    """What a roll throws, such as `2d10`, unless its move has dice of its own."""
    cap: Cap | None = None
    """The least and the most that a roll can add to its dice, such as `[-3, 4]`."""
    settings: dict[Key, Described] = {}
    """Rulings that a campaign can switch on."""

    stats: Annotated[dict[Key, Stat], Field(min_length=1, max_length=12)]
    """The numbers that a player sets in creation, in the sheet's order."""
    results: Annotated[Results, Field(min_length=1)]
    """The tiers of a bare stat roll."""
    details: dict[Key, Detail] = {}
    """The parts of a character's description."""
    numbers: Annotated[dict[Key, Derived], Field(max_length=100)] = {}
    """Numbers that are worked out from others, such as a maximum or a modifier."""
    lookups: dict[Key, Lookup] = {}
    """Tables from one number to another. Each row holds from its value upward."""
    everyone: Feature | None = None
    """Passive rules that apply to every character."""
    table: TableSheet | None = None
    """The sheet that everyone shares. Its triggers run once, and its other passive rules apply to
    every character."""
    tracks: dict[Key, Track] = {}
    """Countdowns, rows of boxes and counters."""
    flags: dict[Key, Flag] = {}
    """Conditions and modes, each on or off."""
    lists: dict[Key, ItemList] = {}
    """Lists that players write in."""
    ladders: dict[Key, Ladder] = {}
    """Wounds by severity."""
    requirements: dict[Key, Requirement] = {}
    """The conditions that `needs` names, each with its refusal."""
    moves: dict[Key, Move] = {}
    """Every move: basic, a playbook's, or one that only effects call for."""
    choices: dict[Key, Choice] = {}
    """The picks that `ask` and `hold` lead to."""
    weapons: dict[Key, Weapon] = {}
    """Weapons, in a game with `harm`."""
    tags: dict[Key, TagRules] = {}
    """The tags on equipment that add up to a number."""
    wares: dict[Key, Ware] = {}
    """Equipment that can be bought, or that effects give."""
    kits: dict[Key, KitRules] = {}
    """Things built from options: a gang, a car, starting gear."""
    spells: dict[Key, Spell] = {}
    """Spells, which reach a character through `casting`."""
    casting: dict[Key, Casting] = {}
    """The ways of casting. With any, `prepared-levels` adds up the spells still prepared."""
    improvements: dict[Key, Improvement] = {}
    """The lines that playbooks list as their improvements."""
    playbooks: Annotated[dict[Key, Playbook], Field(min_length=1)]
    """The kinds of character."""
    time_offers: dict[Key, TimeOffer] = {}
    """What the MC is offered for each character under “Time passes”."""
    forms: dict[Key, Form] = {}
    """Left out, a game has people, places, countdowns, gangs, vehicles and buildings."""
    names: list[Name] = []
    """Suggested for new people."""
    relations: dict[Key, RelationRules] = {}
    """What one person can have toward another: strings, debts, bonds."""

    hx: HxRules | None = None
    """A number that every character has with every other. Left out, there is no go-round."""
    highlights: HighlightRules | None = None
    """Highlighted stats. Left out, the game has none."""
    later_improvements: LaterImprovements | None = None
    """When playbooks' second lists open. Left out, they are open from the start."""
    advancement: Advancement | None = None
    """Experience that the table earns together, and its prices."""
    multiclass: Multiclass | None = None
    """Levels in playbooks other than one's own."""
    harm: HarmRules | None = None
    """Harm that fills a track, less armor."""
    damage: DamageRules | None = None
    """Hit points and rolled damage, in place of `harm`."""
    battle: BattleRules | None = None
    """Battles that run on a countdown."""
    missions: MissionRules | None = None
    """Missions that characters take on."""
    suit: SuitRules | None = None
    """A worn vehicle, for playbooks with `suit: true`."""
    threats: ThreatRules = ThreatRules()
    """The types of threat, with their impulses and moves."""
    running: RunningRules = RunningRules()
    """The MC's agenda, principles and moves."""

    @model_validator(mode="after")
    def _head_the_moves(self) -> Self:
        for move in self.moves.values():
            if "group" not in move.model_fields_set:
                whose = "basic" if move.common else self.words.playbook
                vars(move)["group"] = capital(f"{whose} moves")
        return self

    @cached_property
    def adjusted(self) -> frozenset[str]:
        """The numbers that something in these rules can change while it is on a sheet."""
        names = {part.stat for _, part in walk(self) if isinstance(part, Adjustment)}
        if any(spec.acts_as == "modifier" for spec in self.lists.values()):
            names |= {*self.stats, "armor"}
        return frozenset(names | self.numbers.keys())

    @cached_property
    def blanks(self) -> dict[str, Blank]:
        """Those that are one to a sheet, and so can be quoted."""
        parts = walk([self.moves, [kit for kit in self.kits.values() if not kit.several]])
        return {path[-1]: part for path, part in parts if isinstance(part, Blank)}

    @cached_property
    def events_heard(self) -> frozenset[str]:
        return frozenset(part.event for _, part in walk(self) if isinstance(part, Trigger))

    @cached_property
    def reminded_against(self) -> list[str]:
        """The moves and move tags on whose rolls someone else's reminder can show."""
        reminders = (part for _, part in walk(self) if isinstance(part, Reminder))
        return sorted({key for reminder in reminders for key in reminder.against})

    @cached_property
    def every_number(self) -> frozenset[str]:
        """All that can be rolled or compared, and so quoted in a text."""
        names = {*self.stats, *self.tracks, *self.tags, *self.every_relation, *self.adjusted}
        for _, part in walk([self.kits, self.suit]):
            if isinstance(part, KitRules | KitOption | SuitRules):
                names.update(part.numbers)
        names.update(self.playbook_levels, [PREPARED] if self.casting else [])
        return frozenset(names | BUILT_IN_COUNTS)

    @cached_property
    def playbook_levels(self) -> dict[str, str]:
        """The playbook that each such number is the level in."""
        return {f"{key}{LEVEL_AS}": key for key in self.playbooks} if self.multiclass else {}

    @cached_property
    def lent_to(self) -> list[str]:
        """The moves and tags to which one character's bonus can reach another's roll."""
        lent = (part for _, part in walk(self) if isinstance(part, Bonus) and part.lent)
        return [name for bonus in lent for name in bonus.to]

    @cached_property
    def every_relation(self) -> dict[str, RelationRules]:
        return {HX: self.hx, **self.relations} if self.hx else self.relations

    @cached_property
    def roll_triggers(self) -> tuple[tuple[str, Trigger], ...]:
        """Each with where it stands in the rules, by which a roll remembers it."""
        triggers = ((path, part) for path, part in walk(self) if isinstance(part, Trigger))
        found = {id(part): ("/".join(path), part) for path, part in reversed(list(triggers))}
        return tuple(each for each in reversed(found.values()) if each[1].is_of_a_roll)

    @cached_property
    def advancing(self) -> dict[str, dict[str, Result]]:
        """For each move that others give a top result to: those moves, and the results."""
        found: dict[str, dict[str, Result]] = {}
        for key, move in self.moves.items():
            for other, result in move.advances.items():
                found.setdefault(other, {})[key] = result
        return found

    @cached_property
    def table_moves(self) -> tuple[str, ...]:
        return tuple(key for key, move in self.moves.items() if move.is_the_tables)

    def has_its_own(self, name: str) -> bool:
        """Does a name stand for something that these rules define?"""
        switches = (self.flags, self.settings, self.suit.systems if self.suit else ())
        return name in self.every_number or any(name in each for each in switches)

    def counts_kits(self, key: str) -> bool:
        """In `count(KEY)`, a list or a relation outranks a kit with the same key."""
        return key in self.kits and key not in self.lists and key not in self.relations

    def counts_ties(self, relation: str) -> bool:
        return relation in self.relations and self.relations[relation].counts == "ties"

    def with_replaced(self, moves: Collection[str]) -> set[str]:
        """These moves, and all that they have taken the place of."""
        return {*moves, *self.replaced_by(moves)}

    def replaced_by(self, moves: Collection[str]) -> set[str]:
        found: set[str] = set()
        waiting = list(moves)
        while waiting:
            move = self.moves.get(waiting.pop())
            if move and move.replaces:
                waiting += set(move.replaces) - found
                found.update(move.replaces)
        return found

    @cached_property
    def wares_by_name(self) -> dict[str, str]:
        return {folded(ware.name): key for key, ware in self.wares.items()}

    @cached_property
    def dead(self) -> str | None:
        """The flag of a character who is dead for good."""
        rules = self.harm or self.damage
        return rules.dead if rules else None

    @cached_property
    def kits_in_words(self) -> str:
        """What a character can be given, naming only the sorts that this game has."""
        roles = {kit.acts_as for kit in self.kits.values()}
        sorts = [sort for sort in ("gang", "vehicle") if sort in roles]
        return f"a {', '.join(sorts)} or kit" if sorts else "something more"

    @property
    def hx_name(self) -> str:
        return (self.hx or HxRules()).name

    def name_of(self, number: str) -> str:
        """What the table calls a stat, a track or another number."""
        known = self.stats.get(number) or self.tracks.get(number) or self.every_relation.get(number)
        named = known or self.numbers.get(number)
        return named.name if named else number.replace("-", " ")

    def formula_in(self, blank: str) -> Expression | None:
        """What a text has between braces, if it is an expression that these rules can work out."""
        try:
            written = expression(blank)
        except ValueError:
            return None
        references = list(written.references())
        if written.throws or written.is_a_name or not references:
            return None
        return written if all(key in self.defined[kind] for kind, key in references) else None

    @cached_property
    def defined(self) -> dict[str, set[str]]:
        """The keys of each kind."""
        return defined_keys(self.model_dump(exclude_defaults=True, serialize_as_any=True))

    @cached_property
    def dice_places(self) -> dict[int, str]:
        """By `id`, where each expression with dice stands. Those of rival tiers share a place."""
        places: dict[int, str] = {}
        seen: Counter[tuple[str, ...]] = Counter()
        for path, part in walk(self):
            for written in dice_in(part):
                seen[path[:-1]] += 1
                steps = [step for n, step in enumerate(path[:-1]) if path[n - 1] != "results"]
                places[id(written)] = "/".join([*steps, str(seen[path[:-1]])])
        return places
