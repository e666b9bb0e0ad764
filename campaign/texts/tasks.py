"""Ticking a `- [ ]` without opening the editor."""

import re
import zlib
from collections import Counter

from campaign.texts import places
from campaign.writes.registry import Act, action
from rules.engine.state.refusal import Refusal

_BOX = re.compile(r"\[[ xX]\]")


def fingerprints(lines: list[str]) -> dict[int, str]:
    """By line number, what finds each task again after other lines have come or gone.

    Tasks that read alike are told apart by their order and by the tasks on either side.
    """
    numbers = [number for number, line in enumerate(lines) if _BOX.search(line)]
    tasks = [_digest(_BOX.sub("[ ]", lines[number], count=1)) for number in numbers]
    alike, met = Counter(tasks), Counter[str]()
    found = {}
    for at, (number, task) in enumerate(zip(numbers, tasks, strict=True)):
        met[task] += 1
        whereabouts = f"{met[task]} of {alike[task]} in {tasks[max(at - 1, 0) : at + 2]}"
        found[number] = task if alike[task] == 1 else _digest(whereabouts + task)
    return found


def _digest(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


@action("tick-text", quiet=True)
def tick_text(act: Act, place: str, task: str, on: bool = False) -> None:
    found = places.writable(act.table, act.seat, place)
    lines = found.text.split("\n")
    number = next((n for n, each in fingerprints(lines).items() if each == task), None)
    if number is None:
        raise Refusal(
            "moved-on", f"That line of “{found.title}” was changed meanwhile. Tick it again."
        )
    lines[number] = _BOX.sub("[x]" if on else "[ ]", lines[number], count=1)
    found.write(act.table, "\n".join(lines), "Ticked a box" if on else "Unticked a box")
