"""The battle countdown, and each fighter's position under it."""

from rules.engine.combat import casualties
from rules.engine.core import clocks, tracks
from rules.engine.core.effects import Situation, announce, apply
from rules.engine.figures import scenes
from rules.engine.moves import rolls
from rules.engine.state.events import Event
from rules.engine.state.pieces import Battle, Character, Fighter, Holder, Roll, Threat
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.schema import effects
from rules.schema.mechanisms import BattleRules
from rules.schema.moves import Move
from rules.typed import plural

FIRE = ("none", "incidental", "concentrated")
UNNAMED = "Battle"


def rules_of(table: Table) -> BattleRules:
    if table.rules.battle is None:
        raise Refusal("not-in-this-game", "This game has no battle countdown.")
    return table.rules.battle


def present(table: Table) -> Battle:
    if table.battle is None:
        raise Refusal("no-battle", "There is no battle now.")
    return table.battle


def segments(table: Table) -> int:
    return tracks.standing(table, present(table), tracks.COUNTDOWN)


def fighter_of(table: Table, holder: Holder) -> Fighter | None:
    return next(iter(table.of(Fighter, holder.id)), None)


def fighters(table: Table) -> list[tuple[Character, Fighter]]:
    return [(sheet, found) for sheet in table.living() if (found := fighter_of(table, sheet))]


def enemies(table: Table) -> list[Threat]:
    return [t for f in table.all(Fighter) if (t := table.find(Threat, f.owner))]


def open_fire(table: Table) -> str:
    """The fire on anyone without protection."""
    late = segments(table) >= rules_of(table).worse_from
    return "concentrated" if late else "incidental"


def fire_on(table: Table, fighter: Fighter) -> str:
    stances = rules_of(table).stances
    limits: list[str] = [stances[key].fire for key in fighter.stances if key in stances]
    return min([open_fire(table), *limits], key=FIRE.index)


def position(table: Table, fighter: Fighter) -> str:
    """Such as "holding for 2 ticks"."""
    words = []
    for key, stance in rules_of(table).stances.items():
        if key not in fighter.stances:
            continue
        ticks = fighter.stances[key]
        if ticks and stance.fire != "concentrated":
            words.append(f"{stance.name} for {ticks} {plural('tick', ticks)}")
        else:
            words.append(stance.name)
    return ", and ".join(words) or "exposed"


def start(table: Table, name: str, taking_part: list[Holder]) -> None:
    rules_of(table)
    if table.battle:
        raise Refusal("battle-under-way", "A battle is still under way. End it first.")
    table.add(Battle(name=name or UNNAMED))
    table.headline(Event.BATTLE_BEGAN, f"Battle begins: {name}" if name else "A battle begins")
    announce(table, table.game, "battle starts")
    for holder in taking_part:
        join(table, holder)


def join(table: Table, holder: Holder) -> Fighter:
    if casualties.is_out(table, holder):
        raise Refusal(
            "out-of-action", f"{holder.name} is out of action, and can take no part in a battle."
        )
    if found := fighter_of(table, holder):
        return found
    fighter = table.add(Fighter(owner=holder.id, battle=present(table).id))
    if isinstance(holder, Threat):
        scenes.appear(table, holder)
    table.say(Event.POSITION, f"{holder.name} is in the battle.", holder)
    announce(table, holder, "battle starts")
    return fighter


def leave(table: Table, holder: Holder) -> None:
    if fighter := fighter_of(table, holder):
        announce(table, holder, "battle ends")
        table.remove(fighter)
        table.say(Event.POSITION, f"{holder.name} leaves the battle.", holder)


def end(table: Table) -> None:
    battle = present(table)
    time = clocks.reading(tracks.spec_of(table, battle, tracks.COUNTDOWN), segments(table))
    named = "" if battle.name == UNNAMED else f": {battle.name}"
    table.headline(Event.BATTLE_ENDED, f"Battle ends at {time}{named}")
    for fighter in table.all(Fighter):
        announce(table, table.get(Holder, fighter.owner), "battle ends")
        table.remove(fighter)
    announce(table, table.game, "battle ends")
    table.remove(battle)


def note_action(table: Table, holder: Holder, *, joins: bool = False) -> None:
    """A roll or an attack counts as this tick's action. A battle move also joins the battle."""
    if casualties.is_out(table, holder):
        return
    fighter = join(table, holder) if joins and table.battle else fighter_of(table, holder)
    if fighter:
        fighter.acted = True


@rolls.after_the_dice.register
def _note_roll(situation: Situation, move: Move, roll: Roll) -> None:
    if not move.plain and move.by != "rule":
        note_action(situation.table, situation.actor, joins="battle" in move.when)


def take_stance(table: Table, holder: Holder, key: str, ticks: int) -> None:
    stances, fighter = rules_of(table).stances, join(table, holder)
    if stances[key].fire != "concentrated":
        # Protection answers a position that was only a warning.
        fighter.stances = {
            k: n
            for k, n in fighter.stances.items()
            if k in stances and stances[k].fire != "concentrated"
        }
    fighter.stances[key] = ticks
    table.say(Event.POSITION, f"{holder.name}: {position(table, fighter)}", holder)


def break_cover(table: Table, holder: Holder) -> None:
    fighter = fighter_of(table, holder)
    if fighter:
        fighter.stances.clear()
        table.say(Event.POSITION, f"{holder.name} gives up their position.", holder)


@apply.register
def _take_stance(effect: effects.TakeStance, situation: Situation, subject: Holder) -> None:
    if situation.table.battle and not casualties.is_out(situation.table, subject):
        take_stance(situation.table, subject, effect.stance, effect.ticks)


@apply.register
def _break_cover(effect: effects.BreakCover, situation: Situation, subject: Holder) -> None:
    break_cover(situation.table, subject)


@apply.register
def _jump(effect: effects.JumpBattle, situation: Situation, subject: Holder) -> None:
    table = situation.table
    if not table.battle:
        return
    to = tracks.spec_of(table, table.battle, tracks.COUNTDOWN).within(effect.battle_to)
    if segments(table) < to:
        tracks.set_track(table, table.battle, tracks.COUNTDOWN, to)
    elif segments(table) == to:
        tracks.rely_on(table, table.battle, f"tracks.{tracks.COUNTDOWN}")
