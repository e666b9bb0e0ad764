"""Wounds by severity, in slots that overflow upward."""

from rules.engine import tracks
from rules.engine.pieces import Holder
from rules.engine.questions import Option
from rules.engine.refusal import Refusal
from rules.engine.scene import Scene, apply
from rules.engine.table import Table
from rules.schema import effects
from rules.schema.parts import Ladder

# Where a scene keeps the severity that was named, and the one that a wound landed at.
SEVERITY, LANDED = ":severity", ":landed"


def slots(table: Table, ladder: Ladder) -> int:
    return 2 if table.ruling(ladder.two_slots_with) else 1


def count(holder: Holder, ladder: str, level: str) -> int:
    return holder.tracks.get(f"{ladder}:{level}", 0)


def set_count(table: Table, holder: Holder, key: str, level: str, wanted: int) -> None:
    ladder = table.rules.ladders.get(key)
    if not ladder or level not in ladder.levels:
        raise Refusal("The rules have no such severity.")
    old, new = count(holder, key, level), max(0, min(wanted, slots(table, ladder)))
    if new == old:
        return
    tracks.put(holder.tracks, f"{key}:{level}", new)
    table.say(worded(holder, ladder, level, new - old))
    if new > old and level == list(ladder.levels)[-1]:
        Scene(table, holder).run(ladder.top)


def worded(holder: Holder, ladder: Ladder, level: str, by: int) -> str:
    verb = "marked" if by > 0 else "cleared"
    line = f"{holder.name}: {ladder.levels[level]} {ladder.item} {verb}"
    return f"{line} twice" if abs(by) > 1 else line


def treatable(table: Table, key: str, up_to: str | None) -> list[Option]:
    ladder = table.rules.ladders[key]
    levels = list(ladder.levels)
    beyond = levels[levels.index(up_to) + 1 :] if up_to in levels else []
    return [
        Option(
            f"{sheet.id}:{level}",
            f"{sheet.name}: {name}",
            refusal=f"A {name} {ladder.item} is beyond this move." if level in beyond else "",
        )
        for sheet in table.party()
        for level, name in ladder.levels.items()
        if count(sheet, key, level)
    ]


@apply.register
def _wound(effect: effects.Wound, scene: Scene, subject: Holder) -> None:
    table, key = scene.table, effect.wound
    ladder = table.rules.ladders[key]
    levels = list(ladder.levels)
    level = scene.values.get(LANDED if effect.instead else SEVERITY, "")
    if level not in levels:
        level = levels[0]
    elif effect.instead and level == levels[-1]:
        table.say(f"No {ladder.item} is worse than {ladder.levels[level]}.")
        return
    elif effect.instead:
        set_count(table, subject, key, level, count(subject, key, level) - 1)
    start = min(levels.index(level) + effect.by, len(levels) - 1)
    if start < 0:
        table.say(f"{subject.name} takes no {ladder.item}.")
        return
    free = [name for name in levels[start:] if count(subject, key, name) < slots(table, ladder)]
    landed = scene.values[LANDED] = free[0] if free else levels[-1]
    if landed != levels[start]:
        table.say(f"{ladder.levels[levels[start]]} is full, so it moves up.")
    set_count(table, subject, key, landed, count(subject, key, landed) + 1)


@apply.register
def _treat(effect: effects.Treat, scene: Scene, subject: Holder) -> None:
    level = scene.values.get(SEVERITY, "")
    if marked := count(subject, effect.treat, level):
        set_count(scene.table, subject, effect.treat, level, marked - 1)
