"""The roll for a character's life, in a game where a full harm track calls for one."""

from rules.engine.combat import casualties
from rules.engine.core import tracks
from rules.engine.core.effects import Situation
from rules.engine.moves.roll_calls import RollCall
from rules.engine.state.pieces import Character
from rules.engine.state.table import Table
from rules.schema import effects


def call_or_withdraw(table: Table, sheet: Character) -> None:
    """One roll waits however many blows land, and none once the harm is erased."""
    move = table.rules.harm and table.rules.harm.when_full
    if not move:
        return
    calls = RollCall.open_for(table, sheet.id)
    waiting = [each for each in calls if each.scene and each.scene["move"] == move]
    if casualties.harm_on(table, sheet) < casualties.harm_track(table).max:
        for prompt in waiting:
            table.remove(prompt)
    elif not waiting:
        Situation(table, sheet).run([effects.CallRoll(roll=move)])


@tracks.watchers.register
def _follow_the_track(table: Table, sheet: Character, key: str) -> None:
    if table.rules.harm and key == table.rules.harm.track:
        call_or_withdraw(table, sheet)
