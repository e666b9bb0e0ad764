"""The one way that harm is worked out and dealt, to anyone or anything."""

from dataclasses import dataclass

from rules.engine.combat import casualties, debilities, last_chances
from rules.engine.combat.weapons import Source
from rules.engine.core import clocks, derived, tracks
from rules.engine.core.effects import Situation
from rules.engine.core.profile import Profile
from rules.engine.core.prompts import Notice
from rules.engine.relations import hx
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Holder, Kit, Threat, Walkingsuit
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.schema import effects
from rules.schema.mechanisms import HarmLevel, HarmRules, HarmTag
from rules.typed import signed

# The bodies that others can be inside.
SHELTERS = ("building", "vehicle")


def rules_of(table: Table) -> HarmRules:
    if table.rules.harm is None:
        raise Refusal("not-in-this-game", "This game does not count harm in points.")
    return table.rules.harm


@dataclass
class Hit:
    """One way by which a source reaches a target."""

    source: Source
    # It has come through a wall or a vehicle, and had its bonuses there.
    blown_through: bool = False
    # A move deals it, so that only armor changes it.
    plain: bool = False


@dataclass
class Blow:
    """All that one attack does to one target, by however many ways it reaches them."""

    target: Holder
    body: str
    hits: list[Hit]
    taken: int = 0
    working: str = ""
    state: str = ""
    # The most that may reach those inside; None for a target with no inside.
    through: int | None = None
    # Who braced for this blow, and so has used up their next reduction of harm.
    shrugged_by: Holder | None = None

    @property
    def source(self) -> Source:
        return self.hits[0].source


def aimed_at(table: Table, holder: Holder) -> Holder:
    """Harm aimed at a suited pilot goes to the suit."""
    profile = Profile(table, holder)
    return profile.suit if profile.suit and profile.aboard else holder


def level_of(table: Table, target: Holder, harm: int) -> HarmLevel | None:
    levels = derived.harm_table(table.rules, tracks.body_of(table, target))
    return levels.level(harm) if levels else None


def defences(table: Table, target: Holder) -> tuple[int, int]:
    """Armor and size."""
    if isinstance(target, Threat):
        return target.armor, target.size
    if isinstance(target, Walkingsuit):
        return derived.suit_numbers(table.rules, target).get("armor", 0), 0
    if isinstance(target, Kit):
        numbers = Profile(table, table.get(Holder, target.owner)).kit_numbers(target)
        return numbers.get("armor", 0), numbers.get("size", 0)
    profile = Profile(table, target)
    return profile.number("armor"), profile.number("size")


def weigh(table: Table, target: Holder, hits: list[Hit]) -> Blow:
    """What the hits of one attack would do to a target as it stands."""
    blow = Blow(target, tracks.body_of(table, target), hits)
    tags = tags_of(table, blow.source)
    if any(tag.stuns for tag in tags):
        blow.working = "stun, and no harm"
        blow.state = "undamaged" if blow.body in SHELTERS else "stunned"
    elif blow.body == "vehicle" and any(tag.passes_through for tag in tags):
        blow.through = sum(_sum(table, blow, hit, armored=False)[0] for hit in hits)
        blow.working, blow.state = f"{blow.through} harm passes straight through", "undamaged"
    else:
        _add_up(table, blow)
        blow.state = _state_after(table, blow)
        if blow.body in SHELTERS:
            blow.through = _blow_through(table, blow)
    return blow


def tags_of(table: Table, source: Source) -> list[HarmTag]:
    return [tag for word in source.tags if (tag := rules_of(table).tag(word))]


def _add_up(table: Table, blow: Blow) -> None:
    sums = [_sum(table, blow, hit, armored=blow.body != "building") for hit in blow.hits]
    blow.taken = sum(amount for amount, _ in sums)
    terms = sums[0][1]
    if len(sums) > 1:
        each = [f"({' '.join(words)})" if len(words) > 1 else words[0] for _, words in sums]
        terms = [each[0], *(f"+ {words}" for words in each[1:])]
    # Last, so that it is kept for the next blow when armor stops this one anyway.
    if blow.taken and (braced := _braced(table, blow)):
        less = _pending(table, braced, rules_of(table).taken_next)
        blow.taken, blow.shrugged_by = max(0, blow.taken - less), braced
        terms = [*terms, f"− {less} shrugged off"]
    blow.working = terms[0] if len(terms) == 1 else f"{' '.join(terms)} = {blow.taken}"


def _sum(table: Table, blow: Blow, hit: Hit, *, armored: bool) -> tuple[int, list[str]]:
    """What one hit comes to, and the terms of that sum."""
    source = hit.source
    armor, size = defences(table, blow.target)
    parts, notes = [], []
    if not (hit.blown_through or hit.plain):
        parts.append((_pending(table, source.dealer, rules_of(table).dealt_next), "extra"))
        parts.append((0 if blow.body == "building" else source.size - size, "for size"))
    if armored and armor and _pierced(table, blow):
        notes.append(f"({armor} armor ignored)")
    elif armored:
        parts.append((-armor, "armor"))
    if isinstance(blow.target, Character):
        tags = derived.tag_names(table.rules, source.tags)
        parts.append((-Profile(table, blow.target).added_for("armor", tags), "armor against it"))
    how = " blown through" if hit.blown_through and len(blow.hits) > 1 else ""
    changes = [f"{signed(n)[0]} {abs(n)} {why}" for n, why in parts if n]
    amount = max(0, source.harm + sum(n for n, _ in parts))
    return amount, [f"{source.harm} harm{how}", *notes, *changes]


def _braced(table: Table, blow: Blow) -> Holder | None:
    """Whoever has less harm coming, if the blow is on them or on the suit that they are in."""
    pilot = tracks.pilot_of(table, blow.target)
    if blow.hits[0].plain or not _pending(table, pilot, rules_of(table).taken_next):
        return None
    return pilot if blow.target.id in (pilot.id, aimed_at(table, pilot).id) else None


def _pending(table: Table, holder: Holder | None, track: str | None) -> int:
    return tracks.standing(table, holder, track) if isinstance(holder, Character) and track else 0


def _pierced(table: Table, blow: Blow) -> bool:
    if isinstance(blow.target, Walkingsuit):
        systems = derived.fitted_systems(table.rules, blow.target)
        if any(system.stops_ap for system in systems):
            return False
    armored = "vehicles" if blow.body == "vehicle" else "people"
    return any(armored in tag.pierces for tag in tags_of(table, blow.source))


def _total(table: Table, blow: Blow) -> int:
    """Harm adds up on everything but a building, which keeps its worst hit."""
    before = casualties.harm_on(table, blow.target)
    return max(before, blow.taken) if blow.body == "building" else before + blow.taken


def _state_after(table: Table, blow: Blow) -> str:
    total, dead = _total(table, blow), rules_of(table).dead
    level = level_of(table, blow.target, total)
    spec = tracks.spec_of(table, blow.target, casualties.track_of(table, blow.target))
    if blow.body == "character":
        past = f"past {clocks.end(spec)}" if total > spec.max else clocks.reading(spec, total)
        if dead and casualties.is_fatal(table, total):
            return f"{past}, {table.rules.flags[dead].name.lower()}"
        if total > spec.max:
            return past
    meaning = level.name.lower() if level else tracks.caption(spec, total)
    if not total:
        return meaning or "unharmed"
    if spec.shape == "countdown":
        return ", ".join(filter(None, [clocks.reading(spec, total), meaning]))
    return meaning or f"{total} harm in all"


def _blow_through(table: Table, blow: Blow) -> int:
    was = level_of(table, blow.target, casualties.harm_on(table, blow.target))
    if was and was.through is None:
        # A wreck stops nothing.
        return blow.taken
    by_total = blow.body == "vehicle" and table.ruling(rules_of(table).total_blow_through_with)
    counted = _total(table, blow) if by_total and blow.taken else blow.taken
    hit = level_of(table, blow.target, counted)
    if hit is None:
        return 0
    return blow.taken if hit.through is None else hit.through


def worded(table: Table, blow: Blow) -> str:
    return f"{described(table, blow.target)}: {blow.working}; {blow.state}"


def described(table: Table, target: Holder) -> str:
    if isinstance(target, Walkingsuit):
        return f"{table.name(target)}'s suit"
    if isinstance(target, Kit):
        name = derived.fighting_name(table.rules, target)
        return f"{name} ({table.get(Holder, target.owner).name}'s)"
    return target.name


def land(table: Table, blow: Blow, *, harm_move: bool = True, same_blow: bool = False) -> None:
    rules, target = rules_of(table), blow.target
    event = Event.FELL if _fells(table, blow) else Event.HARMED
    table.say(event, worded(table, blow), target, blow.source.dealer)
    if rules.taken_next and blow.shrugged_by:
        tracks.set_track(table, blow.shrugged_by, rules.taken_next, 0)
    if not blow.taken:
        return
    key, before = casualties.track_of(table, target), casualties.harm_on(table, target)
    marked = tracks.set_track(table, target, key, _total(table, blow))
    if blow.body == "building":
        _batter(table, blow, before)
    elif not marked:
        tracks.rely_on(table, target, f"tracks.{key}")
    if isinstance(target, Character):
        _hurt(table, target, blow, before, marked, same_blow)
        if harm_move and not same_blow:
            _call_harm_move(table, target, blow)


def _fells(table: Table, blow: Blow) -> bool:
    """Does it put out of action something that has a harm table?"""
    before, after = casualties.harm_on(table, blow.target), _total(table, blow)
    was_out = derived.is_disabled(table.rules, blow.body, before)
    return derived.is_disabled(table.rules, blow.body, after) and not was_out


def _batter(table: Table, blow: Blow, before: int) -> None:
    building = blow.target
    if blow.taken <= before:
        tracks.note_lesser_hit(building, blow.taken)
    level = level_of(table, building, blow.taken)
    if level and level.again and level == level_of(table, building, before):
        Notice.leave(table, building, {"text": f"{building.name}: {level.again}"}, for_mc=True)


def _hurt(
    table: Table, sheet: Character, blow: Blow, before: int, marked: int, same_blow: bool
) -> None:
    rules = rules_of(table)
    if rules.stabilized:
        tracks.set_flag(table, sheet, rules.stabilized, False)
    if isinstance(blow.source.dealer, Character):
        hx.change(table, sheet, blow.source.dealer, marked)
    if rules.dead and casualties.is_fatal(table, before + blow.taken):
        tracks.set_flag(table, sheet, rules.dead, True)
    last_chances.call_or_withdraw(table, sheet)
    if before + blow.taken > rules.debility_stops_at:
        debilities.offer(table, sheet, before, marked, same_blow=same_blow)


def _call_harm_move(table: Table, sheet: Character, blow: Blow) -> None:
    rules = rules_of(table)
    if rules.move and not table.is_out(sheet):
        situation = Situation(table, sheet)
        for key in list(table.rules.moves[rules.move].asks)[:1]:
            situation.numbers[key] = blow.taken
            situation.values[key] = situation.words[key] = str(blow.taken)
        situation.run([effects.CallRoll(roll=rules.move)])


def spend_extra(table: Table, source: Source) -> None:
    """Extra harm counts against every target of one attack, and is then gone. A stun deals none."""
    track = rules_of(table).dealt_next
    stuns = any(tag.stuns for tag in tags_of(table, source))
    if source.dealer and track and _pending(table, source.dealer, track) and not stuns:
        tracks.set_track(table, source.dealer, track, 0)
