"""Who and what harm has put out of action."""

from rules.engine.core import clocks, derived, tracks
from rules.engine.core.effects import Situation
from rules.engine.core.profile import Profile
from rules.engine.moves import rolls
from rules.engine.state.pieces import Character, Holder, Kit, Threat, Walkingsuit
from rules.engine.state.table import Table
from rules.schema.moves import Move
from rules.schema.parts import Track


def track_of(table: Table, holder: Holder) -> str:
    rules = table.rules
    if isinstance(holder, Walkingsuit) and rules.suit:
        return rules.suit.damage
    return rules.harm.track if isinstance(holder, Character) and rules.harm else tracks.DAMAGE


def harm_on(table: Table, holder: Holder) -> int:
    return tracks.standing(table, holder, track_of(table, holder))


def is_out(table: Table, holder: Holder) -> bool:
    """Is it dead, destroyed, retired or archived? What someone owns goes out with them."""
    if isinstance(holder, Character):
        return table.is_out(holder)
    if isinstance(holder, Threat) and (holder.archived or holder.dead):
        return True
    if derived.is_disabled(table.rules, tracks.body_of(table, holder), harm_on(table, holder)):
        return True
    return isinstance(holder, Walkingsuit | Kit) and is_out(table, table.get(Holder, holder.owner))


def harm_track(table: Table) -> Track:
    assert table.rules.harm
    return table.rules.tracks[table.rules.harm.track]


def dies_at(table: Table) -> int:
    """The harm at which a character is dead for good."""
    assert table.rules.harm
    return table.rules.harm.dies_at or harm_track(table).max + 1


def is_fatal(table: Table, harm: int) -> bool:
    """In a game that rolls for a character's life, no amount of harm is."""
    rules = table.rules.harm
    return bool(rules and rules.dead and not rules.when_full and harm >= dies_at(table))


def is_down(table: Table, holder: Holder) -> bool:
    """Is this a character whose harm is full, and who is dead unless someone revives them?"""
    rules = table.rules.harm
    if not (isinstance(holder, Character) and rules and rules.dead and rules.down_when_full):
        return False
    return dies_at(table) > harm_on(table, holder) >= harm_track(table).max


def down_at(table: Table) -> str:
    """Such as "at 12:00"."""
    track = harm_track(table)
    return f"at {clocks.end(track)}" + ("" if track.shape == "countdown" else " harm")


def is_finished(table: Table, holder: Holder) -> bool:
    """Is it at the worst level of its table, so that more harm changes nothing?"""
    levels = derived.harm_table(table.rules, tracks.body_of(table, holder))
    return bool(levels and harm_on(table, holder) >= levels.worst)


def state(table: Table, holder: Holder) -> str:
    """What its table calls the harm that it has, such as "destroyed"."""
    if isinstance(holder, Threat) and holder.dead:
        return "dead"
    levels = derived.harm_table(table.rules, tracks.body_of(table, holder))
    level = levels and levels.level(harm_on(table, holder))
    return level.name.lower() if level else ""


def can_be_harmed(table: Table, holder: Holder) -> bool:
    """The dead are past harm. A wreck is not, as long as anyone could be inside it."""
    if isinstance(holder, Character):
        return not holder.step and not table.is_out(holder)
    if isinstance(holder, Threat) and (holder.archived or holder.dead):
        return False
    if isinstance(holder, Walkingsuit | Kit):
        owner = table.get(Holder, holder.owner)
        if not can_be_harmed(table, owner):
            return False
        if isinstance(holder, Walkingsuit):
            return Profile(table, owner).aboard or not is_finished(table, holder)
    body = tracks.body_of(table, holder)
    if body in ("npc", "gang"):
        return not is_finished(table, holder)
    return body in ("vehicle", "building")


@tracks.watchers.register
def _die_where_the_track_says(table: Table, sheet: Character, key: str) -> None:
    """A game whose death lies on the track has it however the mark is made."""
    rules = table.rules.harm
    if rules and rules.dead and key == rules.track and is_fatal(table, harm_on(table, sheet)):
        tracks.set_flag(table, sheet, rules.dead, True)


@rolls.before_asking.register
def _not_while_down(situation: Situation, move: Move) -> None:
    if is_down(situation.table, situation.actor) and not move.plain and move.by == "player":
        state = f"{situation.actor.name} is {down_at(situation.table)}"
        rules = situation.table.rules.harm
        until = "dead until someone revives them"
        if rules and rules.when_full:
            until = "can do nothing until some of that harm is healed"
        situation.table.forbid("down", f"{state}, and {until}.")


@rolls.before_asking.register
def _not_through_what_is_out(situation: Situation, move: Move) -> None:
    table, owned = situation.table, situation.profile.kits
    kits = [kit for kit in owned if tracks.body_of(table, kit) == move.through]
    if kits and all(is_out(table, kit) for kit in kits):
        table.forbid("out-of-action", f"{situation.actor.name}'s {move.through} is out of action.")
