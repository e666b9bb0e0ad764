"""A character goes to another player, with whatever waits on them in private."""

from rules.engine.running import letters
from rules.engine.state.pieces import Character, Prompt, Roll
from rules.engine.state.table import Table
from rules.engine.state.values import among, seats_in


def give(table: Table, sheet: Character, seat_key: str) -> None:
    """A private message was to the player. Its note has `readers`, which stay as they are."""
    was, sheet.seat = sheet.seat, seat_key
    for prompt in table.of(Prompt, sheet.id):
        seats = seats_in(prompt.within)
        if was in seats or (prompt.within and letters.raised(prompt)):
            prompt.within = among({*seats, seat_key} - {was, ""})
            # The question is read from its roll.
            if (roll := table.find(Roll, prompt.roll)) and roll.within and roll.owner == sheet.id:
                roll.within = prompt.within
