"""Marking and erasing countdowns, boxes and counters, and switching flags."""

from collections.abc import Callable
from typing import TypeVar

from rules.engine.core import clocks, derived
from rules.engine.core.effects import Situation, announce, apply, filled, with_numbers
from rules.engine.core.hooks import Hook
from rules.engine.core.profile import Profile
from rules.engine.figures import forms, stat_lines
from rules.engine.state.events import Event
from rules.engine.state.pieces import (
    HIT_POINTS,
    Battle,
    Character,
    Game,
    Holder,
    Kit,
    Threat,
    Walkingsuit,
)
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import EVERYONE, MC
from rules.schema import effects
from rules.schema.parts import Clock, Track
from rules.typed import clamp

V = TypeVar("V")

# The countdowns of things that are not characters or suits.
COUNTDOWN, DAMAGE = "countdown", derived.DAMAGE
ITS_COUNTDOWN = f"tracks.{COUNTDOWN}"
_DAMAGE = Track(name="Damage")
_TALLY = Track(name="Harm", shape="counter", max=99)
_CARRIERS = {Character: "character", Walkingsuit: "suit", Game: "table"}
# A building counts its lesser hits under "hit-5" and the like.
_HIT, _MOST_HITS = "hit-", 9999

# Told of each change to a character's tracks and flags, for what hangs on them.
watchers: Hook[Callable[[Table, Character, str], None]] = Hook()
threat_watchers: Hook[Callable[[Table, Threat, str], None]] = Hook()


def spec_of(table: Table, holder: Holder, key: str) -> Track:
    if spec := _find_spec(table, holder, key):
        return spec
    raise Refusal("no-such-track", f"{table.public_name(holder)} has no such countdown any more.")


def _find_spec(table: Table, holder: Holder, key: str) -> Track | None:
    rules = table.rules
    if type(holder) in _CARRIERS:
        spec = rules.tracks.get(key)
        if spec and spec.holder == _CARRIERS[type(holder)]:
            if spec.has_a_worked_out_end:
                return Profile(table, pilot_of(table, holder)).track(key)
            return spec
    elif key == COUNTDOWN and isinstance(holder, Threat):
        unmarked = forms.of(rules, holder).clock.unmarked
        return clocks.countdown(holder.length, tuple(holder.labels), unmarked)
    elif key == COUNTDOWN and isinstance(holder, Battle):
        clock = rules.battle.clock if rules.battle else Clock()
        return clocks.countdown(clock.max, tuple(clock.labels), clock.unmarked)
    elif key == HIT_POINTS and isinstance(holder, Threat):
        return stat_lines.track_of(rules, holder)
    elif key == DAMAGE and isinstance(holder, Kit | Threat):
        return _DAMAGE if body_of(table, holder) == "vehicle" else _TALLY
    return None


def body_of(table: Table, holder: Holder) -> str:
    """What something is when it is harmed: a character, npc, gang, vehicle or building."""
    if isinstance(holder, Kit):
        kit = table.rules.kits.get(holder.kit)
        return (kit and kit.acts_as) or ""
    if isinstance(holder, Threat):
        form = forms.of(table.rules, holder)
        is_many = form.may_fight and form.harmed_as == "npc" and holder.size
        return "gang" if is_many else form.harmed_as or ""
    return "vehicle" if isinstance(holder, Walkingsuit) else "character"


def standing(table: Table, holder: Holder, key: str) -> int:
    """Where a track stands by today's rules. Marks past its end are kept, in case it grows back."""
    spec, stored = _find_spec(table, holder, key), value(holder, key)
    return spec.within(stored) if spec else stored


def value(holder: Holder, key: str) -> int:
    """What is stored of a track. A building's damage is the worst of its hits."""
    marked = holder.tracks.get(key, 0)
    if key == DAMAGE and isinstance(holder, Threat):
        return max([marked, *_lesser_hits(holder)])
    return marked


def note_lesser_hit(building: Holder, harm: int) -> None:
    """Count a hit that a worse one hides, so that it is still there if that one is undone."""
    key = f"{_HIT}{harm}"
    building.tracks[key] = min(building.tracks.get(key, 0) + 1, _MOST_HITS)


def _lesser_hits(building: Holder) -> list[int]:
    sizes = (key.removeprefix(_HIT) for key in building.tracks if key.startswith(_HIT))
    return [int(size) for size in sizes if size.isdecimal()]


def most(table: Table, holder: Holder, spec: Track) -> int:
    if spec.limit is not None:
        return min(spec.max, Profile(table, pilot_of(table, holder)).amount(spec.limit))
    return spec.max


def pilot_of(table: Table, holder: Holder) -> Holder:
    return table.get(Holder, holder.owner) if isinstance(holder, Walkingsuit) else holder


def label(table: Table, holder: Holder, key: str) -> str:
    """The name that a clock goes by, on screen and in the log."""
    if isinstance(holder, Battle):
        return "Battle"
    if key == COUNTDOWN and isinstance(holder, Threat):
        return holder.name
    if isinstance(holder, Game):
        return spec_of(table, holder, key).name
    return f"{table.name(holder)}: {spec_of(table, holder, key).name}"


def caption(spec: Track, marked: int) -> str:
    reached = [least for least in spec.captions if least <= marked]
    left = max(0, spec.max - marked)
    return filled(spec.captions[max(reached)], {"left": str(left)}) if reached else ""


def worded(table: Table, holder: Holder, key: str, old: int, new: int) -> str:
    spec = spec_of(table, holder, key)
    if key == DAMAGE and body_of(table, holder) == "building":
        hits = _lesser_hits(holder)
        was, now = (_building_state(table, max([marked, *hits])) for marked in (old, new))
        return f"{holder.name}: still {now}" if was == now else f"{holder.name}: {was} → {now}"
    if key == COUNTDOWN and isinstance(holder, Threat) and holder.labels:
        # A label is secret until it is reached, so it has a line that can be taken back.
        return f"{holder.name} {old}/{spec.max} → {new}/{spec.max}"
    was, now = clocks.reading(spec, old), clocks.reading(spec, new)
    return f"{label(table, holder, key)} {was} → {now}"


def _building_state(table: Table, worst_hit: int) -> str:
    """Hits on a building do not add up, so its number would mislead."""
    levels = derived.harm_table(table.rules, "building")
    if level := levels and levels.level(worst_hit):
        return level.name.lower()
    return f"worst hit {worst_hit}" if worst_hit else "unharmed"


def set_track(table: Table, holder: Holder, key: str, wanted: int) -> int:
    """Set a track, within its range. Returns how far it moved."""
    spec = spec_of(table, holder, key)
    old, top = standing(table, holder, key), most(table, holder, spec)
    new = clamp(wanted, spec.least, top)
    if new == old:
        return 0
    put(holder.tracks, key, new)
    if key == DAMAGE:
        for mended in [hit for hit in _lesser_hits(holder) if hit > new]:
            holder.tracks.pop(f"{_HIT}{mended}", None)
    audience = table.audience(holder, f"tracks.{key}")
    event = Event.IMPROVED if new > old and _is_a_level(table, holder, key) else Event.MARKED
    since = _join_the_last_step(table, holder, key, old, new) if spec.shape == "counter" else old
    line = table.say(event, worded(table, holder, key, since, new), holder, to=audience)
    table.counted[holder.id, key] = line, since, new
    if isinstance(holder, Threat) and key == COUNTDOWN:
        for number in range(old + 1, new + 1):
            if text := segment_words(holder, number):
                table.say(Event.SEGMENT, text, holder, to=audience)["segment"] = number
        if new == top:
            _say_what_it_led_to(table, holder)
    way = ["falls"] if new < old else ["rises", "fills"] if new == top else ["rises"]
    for what in ["changes", *way]:
        for listener in _listeners(table, holder):
            announce(table, listener, f"{key} {what}")
    _tell_watchers(table, holder, key)
    return new - old


def _say_what_it_led_to(table: Table, threat: Threat) -> None:
    for key, asked in forms.of(table.rules, threat).fields.items():
        if asked.when_full:
            what = ": ".join(filter(None, [asked.name, threat.fields.get(key)]))
            table.say(Event.TOLD, f"The countdown is full. {what}", threat, to=MC)


def _join_the_last_step(table: Table, holder: Holder, key: str, old: int, new: int) -> int:
    """Steps one way, with only marks between them, share a line. Returns where it starts."""
    line, since, reached = table.counted.get((holder.id, key), (None, old, old))
    if reached == old and (old - since) * (new - old) > 0:
        for at, said in reversed(list(enumerate(table.lines))):
            if said["event"] != Event.MARKED:
                break
            if said is line and table.within == EVERYONE == said["audience"]:
                del table.lines[at]
                return since
    return old


def _is_a_level(table: Table, holder: Holder, key: str) -> bool:
    levels = table.rules.multiclass
    return bool(
        levels and key == levels.level and isinstance(holder, Character) and not holder.step
    )


def segment_words(threat: Threat, number: int) -> str:
    """The label and text of one segment, counted from 1."""
    words = [*threat.labels[number - 1 : number], *threat.segments[number - 1 : number]]
    return ": ".join(filter(None, words))


def _listeners(table: Table, holder: Holder) -> list[Holder]:
    if isinstance(holder, Game):
        return [*table.living(), holder]
    return [pilot_of(table, holder)] if isinstance(holder, Character | Walkingsuit) else []


def _tell_watchers(table: Table, holder: Holder, key: str) -> None:
    if isinstance(holder, Character):
        for watcher in watchers:
            watcher(table, holder, key)
    elif isinstance(holder, Threat):
        for threat_watcher in threat_watchers:
            threat_watcher(table, holder, key)


def mark(table: Table, holder: Holder, key: str, by: int = 1) -> int:
    """Mark (or, below zero, erase). Boxes go one at a time, as filling them may empty them."""
    spec = spec_of(table, holder, key)
    if spec.shape != "boxes" or by <= 1:
        return set_track(table, holder, key, standing(table, holder, key) + by)
    marked = 0
    while marked < min(by, 99) and mark(table, holder, key):
        marked += 1
    return marked


def empty(table: Table, holder: Holder, key: str) -> None:
    """Empty a track of a character's, or of their suit's."""
    if carrier := Profile(table, holder).holder_of(key):
        set_track(table, carrier, key, 0)


def set_flag(table: Table, holder: Holder, key: str, on: bool) -> None:
    """Switch a flag of a character's, their suit's or the table's."""
    carrier = Profile(table, holder).holder_of(key)
    if carrier is None or carrier.flags.get(key, False) == on:
        return
    put(carrier.flags, key, on)
    dies = on and key == table.rules.dead
    whose = carrier if isinstance(carrier, Game) else holder
    table.say(Event.FELL if dies else Event.SWITCHED, flag_change(table, whose, key, on), carrier)
    for listener in _listeners(table, whose) if isinstance(whose, Game) else [holder]:
        announce(table, listener, f"{key} {'starts' if on else 'ends'}")
    _tell_watchers(table, carrier, key)


def flag_change(table: Table, holder: Holder, key: str, on: bool) -> str:
    flag, name = table.rules.flags[key], table.name(holder)
    if line := flag.starts if on else flag.ends:
        return filled(with_numbers(Profile(table, holder), line), {"name": name})
    return f"{name}: {flag.name}" if on else f"{name}: “{flag.name}” no longer applies"


def put(values: dict[str, V], key: str, new: V) -> None:
    """Keep no zeros, so that one state has one spelling."""
    if new:
        values[key] = new
    else:
        values.pop(key, None)


def rely_on(table: Table, holder: Holder, key: str) -> None:
    """A rule found a value such as `tracks.ammo` already as far as it would go.

    Undoing what put it there must now wait, or this rule's mark would vanish with it.
    """
    table.relied_on.add(f"{holder.id}/{key}")


def _step(situation: Situation, subject: Holder, key: str, by: int) -> None:
    holder = Profile(situation.table, subject).holder_of(key)
    if holder and by and not mark(situation.table, holder, key, by):
        rely_on(situation.table, holder, f"tracks.{key}")


def _switch(situation: Situation, subject: Holder, key: str, on: bool) -> None:
    carrier = Profile(situation.table, subject).holder_of(key)
    if carrier and (key in carrier.flags) == on:
        rely_on(situation.table, carrier, f"flags.{key}")
    set_flag(situation.table, subject, key, on)


@apply.register
def _mark(effect: effects.Mark, situation: Situation, subject: Holder) -> None:
    _step(situation, subject, effect.mark, situation.amount(effect.by))


@apply.register
def _erase(effect: effects.Erase, situation: Situation, subject: Holder) -> None:
    if effect.by == "all":
        empty(situation.table, subject, effect.erase)
    else:
        _step(situation, subject, effect.erase, -situation.amount(effect.by))


@apply.register
def _gain(effect: effects.Gain, situation: Situation, subject: Holder) -> None:
    _switch(situation, subject, effect.gain, True)


@apply.register
def _lose(effect: effects.Lose, situation: Situation, subject: Holder) -> None:
    _switch(situation, subject, effect.lose, False)
