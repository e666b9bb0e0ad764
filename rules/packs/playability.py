"""Rules that are well formed, and that would still stall or confuse play."""

from collections.abc import Iterator

from rules.packs import derived, limits, sharing
from rules.packs.faults import Fault
from rules.schema import effects
from rules.schema.base import Spec, walk
from rules.schema.damage import DamageRules
from rules.schema.equipment import Ware
from rules.schema.features import Adjustment, Bonus, DamageBonus, Feature, Trigger
from rules.schema.mechanisms import BattleRules, HarmRules
from rules.schema.moves import Choice, Input, Move
from rules.schema.parts import (
    Clock,
    ItemList,
    KitOption,
    KitRules,
    SuitRules,
    System,
    Track,
)
from rules.schema.playbooks import Playbook
from rules.schema.references import BUILT_IN_NUMBERS
from rules.schema.ruleset import Ruleset
from rules.schema.segments import MOST_SEGMENTS
from rules.schema.world import Form, RelationRules

_NEEDS_SECTION: dict[type[Spec], str] = {
    effects.ChangeHx: "hx",
    effects.Harm: "harm",
    effects.Heal: "harm",
    effects.Deal: "damage",
    effects.Suffer: "damage",
    effects.Restore: "damage",
    effects.Soften: "damage",
    effects.Weaken: "damage",
    DamageBonus: "damage",
    effects.BreakCover: "battle",
    effects.JumpBattle: "battle",
    effects.DrawFire: "battle",
}
# Fields that Sitch's own forms put beside those that the rules name.
_TAKEN_BY_ROLLS = {"toggles", "boosts", "modifier", "dice", "stat", "picks"}
_TAKEN_BY_SHEETS = {"name", "typed"}
_TAKEN_BY_FORMS = {
    *("name", "visibility", "front", "text", "status", "harm", "armor", "size", "tags"),
    *("has_countdown", "length", "other_length", "labels"),
    *(f"segment{n}" for n in range(MOST_SEGMENTS)),
}


def faults_of(rules: Ruleset) -> Iterator[Fault]:
    passive = bringers = 0
    for path, spec in walk(rules):
        if (section := _needed_section(spec)) and getattr(rules, section) is None:
            yield path, f"this needs a game with a `{section}` section"
        yield from (((*path, *within), cause) for within, cause in _faults(rules, spec))
        if isinstance(spec, Clock):
            yield from (((*path, *within), cause) for within, cause in _of_a_clock(spec))
        if isinstance(spec, Move):
            yield from (((*path, *at), cause) for at, cause in _of_a_move(rules, path[-1], spec))
        if isinstance(spec, Feature) and spec.is_the_tables:
            yield from sharing.faults_of(rules, path, spec)
        if isinstance(spec, Feature):
            passive += len([*spec.adjusts, *spec.bonuses, *spec.boosts, *spec.swaps])
            passive += len(spec.triggers) + len(spec.reminders)
            bringers += isinstance(spec, Move | Track) and bool(spec.moves or spec.tracks)
        if passive > limits.MAX_PASSIVE_RULES:
            yield path, f"a game may have at most {limits.MAX_PASSIVE_RULES:,} passive rules"
            return
        if bringers > limits.MAX_BRINGERS:
            yield path, f"at most {limits.MAX_BRINGERS} moves and tracks may bring others"
            return


def _needed_section(spec: Spec) -> str:
    match spec:
        case Playbook(suit=True) | effects.BringIn(suit=True) | effects.Pick(pick="system"):
            return "suit"
        case Move(roll="hx"):
            return "hx"
    return _NEEDS_SECTION.get(type(spec), "")


def _faults(rules: Ruleset, spec: Spec) -> Iterator[Fault]:
    most = limits.MAX_ADDITION
    match spec:
        case Ruleset():
            yield from _taken("stats", set(spec.stats), _TAKEN_BY_SHEETS)
            yield from _taken("details", set(spec.details), _TAKEN_BY_SHEETS)
            if spec.harm:
                yield from _held_by("character", spec, ("harm", "track"), spec.harm.track)
                yield from _of_death(spec.harm, spec.tracks[spec.harm.track])
            if spec.damage:
                yield from _of_damage(spec, spec.damage)
            numbers = {*spec.stats, *spec.tracks, *BUILT_IN_NUMBERS}
            for key in sorted(spec.relations.keys() & numbers):
                yield ("relations", key), f"“{key}” is the key of another number; choose another"
            yield from derived.faults_of(spec)
            if spec.threats.scarcities:
                yield ("threats", "scarcities"), "this needs a form called `front`"
            if spec.advancement:
                path = ("advancement", "track")
                yield from _held_by("character", spec, path, spec.advancement.track)
        # Packs from before there were other clocks may put it out of reach, to mean "never".
        case BattleRules() if spec.clock != Clock() and spec.worse_from >= spec.clock.max:
            cause = f"the battle's last tick starts at {spec.clock.max - 1}"
            yield ("concentrated_from",), f"{cause}, so `concentrated_from` is at most that"
        case Move() if unrolled := [key for key in spec.advances if not rules.moves[key].results]:
            yield ("advances", unrolled[0]), "that move has no `results` to add to"
        case Trigger() if spec.to and not spec.is_of_a_roll:
            yield ("to",), "`to` goes with the event of a roll, such as `miss`"
        case RelationRules(counts="ties") if spec.min or spec.resets_at or spec is rules.hx:
            yield ("counts",), "a relation that counts ties cannot go below 0, reset or be Hx"
        case effects.Relate(text=str()) if not rules.counts_ties(spec.relate):
            yield ("text",), f"this needs the relation “{spec.relate}” to have `counts: ties`"
        case Input(kind="tie", relation="hx"):
            yield ("relation",), "Hx is no tie; ask for a `character` instead"
        case effects.Pick(pick="table-move") if not rules.table_moves:
            yield ("pick",), "this needs a move with `holder: table`"
        case Ware() if not _keeps_equipment(rules, spec.into):
            yield ("into",) if spec.into else (), "this needs a list with `acts_as: equipment`"
        case Form():
            yield from _taken("fields", set(spec.fields), _TAKEN_BY_FORMS)
        case ItemList(holder="table", acts_as=str()):
            yield ("acts_as",), "a list of the table's cannot act as anything on a sheet"
        case effects.Give() if rules.tracks[spec.give].holder == "table":
            yield ("give",), f"the track “{spec.give}” is the table's, so nobody can hand it over"
        case Move() | Choice():
            yield from _taken("asks", set(spec.asks), _TAKEN_BY_ROLLS)
        case Track(shape="boxes") if spec.max > limits.MAX_BOXES:
            yield ("max",), f"a row has at most {limits.MAX_BOXES} boxes; use `shape: counter`"
        case Adjustment() | Bonus() if isinstance(spec.add, int) and abs(spec.add) > most:
            yield ("add",), f"an addition runs from −{most} to {most}"
        case Playbook() if spec.choose_moves > len(set(spec.optional_moves)):
            yield ("choose_moves",), "this is more than `optional_moves` has to choose from"
        case effects.Extend() if spec.group not in rules.kits[spec.extend].groups:
            yield ("group",), f"the kit “{spec.extend}” has no group called “{spec.group}”"
        case effects.Refit(refit=kit, group=key):
            if key not in rules.kits[kit].groups:
                yield ("group",), f"the kit “{kit}” has no group called “{key}”"
            elif spec.to not in rules.kits[kit].groups[key].options:
                yield ("to",), f"the group “{key}” has no option called “{spec.to}”"
            elif rules.kits[kit].unpacks is not None:
                yield ("refit",), "a kit that `unpacks` is gone once it is chosen"
        case Input(ladder=str(ladder), up_to=str(level)):
            if level not in rules.ladders[ladder].levels:
                yield ("up_to",), f"the ladder “{ladder}” has no level called “{level}”"
        case SuitRules():
            yield from _held_by("suit", rules, ("damage",), spec.damage)
            if rules.flags[spec.aboard].holder != "suit":
                yield ("aboard",), f"the flag “{spec.aboard}” needs `holder: suit`"
    if isinstance(spec, KitRules | KitOption | System | SuitRules):
        large = [key for key, number in spec.numbers.items() if abs(number) > most]
        yield from ((("numbers", key), f"this runs from −{most} to {most}") for key in large)


def _keeps_equipment(rules: Ruleset, key: str | None) -> bool:
    return any(spec.acts_as == "equipment" and key in (None, k) for k, spec in rules.lists.items())


def _of_damage(rules: Ruleset, damage: DamageRules) -> Iterator[Fault]:
    if rules.harm:
        yield ("damage",), "a game has `harm` or `damage`, and not both"
    yield from _held_by("character", rules, ("damage", "track"), damage.track)
    if rules.tracks[damage.track].shape != "counter":
        yield ("damage", "track"), f"the track “{damage.track}” needs `shape: counter`"
    if damage.form and not any(f.stat_line for f in rules.forms[damage.form].fields.values()):
        yield ("damage", "form"), f"the form “{damage.form}” needs a field with `stat_line: true`"


def _of_death(harm: HarmRules, track: Track) -> Iterator[Fault]:
    if harm.dies_at and harm.dies_at > track.max + 1:
        cause = f"harm is kept only up to {track.max}, so `dies_at` is at most {track.max + 1}"
        yield ("harm", "dies_at"), f"{cause}; lower it, or give the track a higher `max`"


def _of_a_clock(clock: Clock) -> Iterator[Fault]:
    if clock.labels and len(clock.labels) != clock.max:
        yield ("labels",), f"it has {clock.max} segments, and {len(clock.labels)} labels"
    if not isinstance(clock, Track) and clock.max > MOST_SEGMENTS:
        yield ("max",), f"a countdown has at most {MOST_SEGMENTS} segments"
    elif isinstance(clock, Track) and clock.labels and clock.shape != "countdown":
        yield ("labels",), f"only a countdown of up to {MOST_SEGMENTS} segments has labels"


def _of_a_move(rules: Ruleset, key: str, move: Move) -> Iterator[Fault]:
    if move.common and move.requires:
        yield ("requires",), "everyone has a `common` move without taking it; use `when` instead"
    for field in ("requires", "replaces"):
        if key in _rested_on(rules, getattr(move, field)):
            yield (field,), "this leads back to the move itself, so nobody could take it"
    if any(rules.moves[each].holder != move.holder for each in move.replaces):
        yield ("replaces",), "a move and the one that it replaces need the same `holder`"


def _rested_on(rules: Ruleset, keys: list[str]) -> set[str]:
    found, waiting = set(keys), list(keys)
    while waiting:
        move = rules.moves[waiting.pop()]
        further = {*move.requires, *move.replaces} - found
        found |= further
        waiting += further
    return found


def _taken(field: str, keys: set[str], taken: set[str]) -> Iterator[Fault]:
    for key in sorted(keys & taken):
        yield (field, key), f"Sitch uses the key “{key}” in the same form; choose another"


def _held_by(holder: str, rules: Ruleset, path: tuple[str, ...], track: str) -> Iterator[Fault]:
    if rules.tracks[track].holder != holder:
        yield path, f"the track “{track}” needs `holder: {holder}`"
