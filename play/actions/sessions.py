"""Game sessions, the passing of time, and the campaign's rulings."""

from campaign.writes.registry import MC_ONLY, action
from rules.engine.core import tracks
from rules.engine.running import sessions
from rules.engine.state.events import Event
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table

action("start-session", MC_ONLY, asks=sessions.starting)(sessions.start)
action("end-session", MC_ONLY, asks=sessions.ending)(sessions.end)
action("time-passes", MC_ONLY, asks=sessions.passing)(sessions.pass_time)


@action("setting", MC_ONLY)
def setting(table: Table, key: str, on: bool) -> None:
    if key not in table.rules.settings:
        raise Refusal("dropped-from-rules", "The rules no longer have that setting.")
    if table.ruling(key) != on:
        tracks.put(table.game.settings, key, on)
        table.headline(
            Event.SETUP, f"Ruling {'on' if on else 'off'}: {table.rules.settings[key].name}"
        )
