"""A character's or a monster's hit points, and what comes of having none."""

from rules.engine.core import tracks
from rules.engine.core.effects import Situation
from rules.engine.figures import scenes, stat_lines
from rules.engine.moves import roll_calls, rolls
from rules.engine.moves.roll_calls import RollCall
from rules.engine.state.events import Event
from rules.engine.state.pieces import HIT_POINTS, Character, Holder, Prompt, Threat
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.schema.damage import DamageRules
from rules.schema.moves import Move


def rules_of(table: Table) -> DamageRules:
    if table.rules.damage is None:
        raise Refusal("not-in-this-game", "This game has no hit points.")
    return table.rules.damage


def track_of(table: Table, holder: Holder) -> str:
    """Nothing, for a person whose hit points nobody has counted."""
    if isinstance(holder, Character):
        return rules_of(table).track
    return (
        HIT_POINTS if isinstance(holder, Threat) and stat_lines.of(table.rules, holder).hp else ""
    )


def fill(table: Table, sheet: Character) -> None:
    if rules := table.rules.damage:
        tracks.set_track(table, sheet, rules.track, table.rules.tracks[rules.track].max)


def follow_stat_line(table: Table, threat: Threat, most_before: int) -> None:
    """A monster whose stat line is rewritten keeps its wounds, but does not die of the change."""
    most, left = stat_lines.of(table.rules, threat).hp, threat.tracks.get(HIT_POINTS, 0)
    if most != most_before:
        wounded = min(most, max(1, most - (most_before - left)))
        tracks.put(threat.tracks, HIT_POINTS, 0 if threat.dead else wounded)


def _last_rolls(table: Table, sheet: Character) -> list[Prompt]:
    asked = RollCall.open_for(table, sheet.id)
    return [each for each in asked if each.scene and each.scene["move"] == rules_of(table).move]


def face_death(table: Table, sheet: Character) -> None:
    move = rules_of(table).move
    if move and not (table.is_out(sheet) or _last_rolls(table, sheet)):
        situation = Situation(table, sheet, move=move)
        if situation.meets(table.rules.moves[move].when):
            roll_calls.call(situation)


@rolls.before_asking.register
def _not_while_unconscious(situation: Situation, move: Move) -> None:
    rules, actor = situation.table.rules.damage, situation.actor
    if rules and rules.unconscious in actor.flags and move.results and situation.move != rules.move:
        situation.table.forbid("needs-unmet", f"{actor.name} is unconscious until healed.")


@tracks.watchers.register
def _of_a_character(table: Table, sheet: Character, key: str) -> None:
    if not table.rules.damage or key != table.rules.damage.track or sheet.step:
        return
    sheet.last_blow = {}
    if sheet.tracks.get(key, 0) <= 0:
        face_death(table, sheet)
        return
    for prompt in _last_rolls(table, sheet):
        table.remove(prompt)


@tracks.threat_watchers.register
def _of_a_monster(table: Table, threat: Threat, key: str) -> None:
    if key != HIT_POINTS or threat.dead == (key not in threat.tracks):
        return
    threat.dead = not threat.dead
    if threat.dead:
        scenes.appear(table, threat)
        table.say(Event.FELL, f"{threat.name} is dead", threat)
    else:
        table.say(Event.RETURNED, f"{threat.name} is alive after all", threat)
