"""Ticking a `- [ ]` without opening the editor."""

import re
import zlib

from campaign.texts import places
from campaign.writes.registry import Act, action
from rules.engine.state.refusal import Refusal

_BOX = re.compile(r"\[[ xX]\]")


def fingerprint(line: str) -> str:
    """Finds a task again after lines above it have come or gone."""
    return f"{zlib.crc32(_BOX.sub('[ ]', line, count=1).encode()):08x}"


@action("tick-text", quiet=True)
def tick_text(act: Act, place: str, line: int, task: str, on: bool = False) -> None:
    found = places.writable(act.table, act.seat, place)
    lines = found.text.split("\n")
    alike = [n for n, text in enumerate(lines) if _BOX.search(text) and fingerprint(text) == task]
    if not alike:
        raise Refusal(f"That line of “{found.title}” was changed meanwhile. Tick it again.")
    number = min(alike, key=lambda n: abs(n - line))
    lines[number] = _BOX.sub("[x]" if on else "[ ]", lines[number], count=1)
    found.write(act.table, "\n".join(lines), "Ticked a box" if on else "Unticked a box")
