"""Wounds by severity, in slots that overflow upward."""

from typing import NamedTuple

from rules.engine.core import change_lines, tracks
from rules.engine.core.custom_moves import find_move
from rules.engine.core.effects import Situation, apply, foretell
from rules.engine.core.prompts import Notice
from rules.engine.core.questions import Option
from rules.engine.moves import inputs
from rules.engine.state.events import Event
from rules.engine.state.pieces import Change, Character, Holder, Prompt
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.schema import effects
from rules.schema.parts import Ladder
from rules.typed import capital, listed, with_article


def slots(table: Table, ladder: Ladder) -> int:
    return 2 if table.ruling(ladder.two_slots_with) else 1


def count(holder: Holder, ladder: str, level: str) -> int:
    return holder.tracks.get(f"{ladder}:{level}", 0)


def set_count(table: Table, holder: Holder, key: str, level: str, wanted: int) -> None:
    ladder = table.rules.ladders.get(key)
    if not ladder or level not in ladder.levels:
        raise Refusal("dropped-from-rules", "The rules have no such severity.")
    old, new = count(holder, key, level), max(0, min(wanted, slots(table, ladder)))
    if new == old:
        return
    tracks.put(holder.tracks, f"{key}:{level}", new)
    table.say(Event.HARMED, worded(holder, ladder, level, new - old), holder)
    if level == list(ladder.levels)[-1] and not (old and new):
        situation = Situation(table, holder)
        if new:
            situation.run(ladder.top)
        else:
            _lift(situation, ladder.top)


def clear(table: Table, holder: Holder, key: str) -> None:
    """Empty a ladder. What still waited to mark it, or to make a mark worse, goes too."""
    for level in table.rules.ladders[key].levels:
        set_count(table, holder, key, level, 0)
    for prompt in table.of(Prompt, holder.id):
        move = find_move(table, prompt.scene["move"]) if prompt.scene else None
        if move and any(a.kind == Severity.name and a.ladder == key for a in move.asks.values()):
            table.remove(prompt)


def _lift(situation: Situation, top: list[effects.Effect]) -> None:
    """The flags that the worst wound brought go with it, as do the notes that nobody has read."""
    table, holder = situation.table, situation.actor
    for effect in top:
        if isinstance(effect, effects.Gain):
            tracks.set_flag(table, holder, effect.gain, False)
        elif isinstance(effect, effects.Tell):
            for note in Notice.open_for(table, holder.id):
                if note.data["text"] == situation.worded(effect.tell):
                    table.remove(note)


def worded(holder: Holder, ladder: Ladder, level: str, by: int) -> str:
    verb = "marked" if by > 0 else "cleared"
    line = f"{holder.name}: {ladder.levels[level]} {ladder.item} {verb}"
    return f"{line} twice" if abs(by) > 1 else line


@change_lines.of_values.register
def _in_words(table: Table, change: Change) -> str:
    ladder, is_wound, level = change["key"].removeprefix("tracks.").partition(":")
    if not (is_wound and change["key"].startswith("tracks.")):
        return ""
    by = (change["after"] or 0) - (change["before"] or 0)
    return worded(table.get(Holder, change["subject"]), table.rules.ladders[ladder], level, by)


class Severity(inputs.Kind):
    name = "severity"

    @property
    def levels(self) -> dict[str, str]:
        return self.table.rules.ladders[self.asked.ladder or ""].levels

    def options(self) -> list[Option]:
        return [Option(key, name) for key, name in self.levels.items()]

    def take(self, picks: list[str]) -> None:
        self.situation.severity = picks[0]
        self.keep(0, self.levels[picks[0]])


class Treatable(inputs.Kind):
    name = "wound"
    sets_target = True

    def options(self) -> list[Option]:
        key = self.asked.ladder or ""
        ladder = self.table.rules.ladders[key]
        return [
            Option(
                f"{sheet.id}:{level}",
                f"{sheet.name}: {name}",
                refusal=_beyond_help(sheet, key, ladder, level, self.asked.up_to),
            )
            for sheet in self.table.living()
            for level, name in ladder.levels.items()
            if count(sheet, key, level)
        ]

    def take(self, picks: list[str]) -> None:
        patient, _, self.situation.severity = picks[0].partition(":")
        self.situation.target = self.table.get(Character, patient)
        self.keep(1, self.situation.target.name)


def _beyond_help(patient: Holder, key: str, ladder: Ladder, level: str, up_to: str | None) -> str:
    levels = list(ladder.levels)
    beyond = levels[levels.index(up_to) + 1 :] if up_to in levels else []
    if level in beyond:
        wound = with_article(f"{ladder.levels[level]} {ladder.item}")
        return f"{capital(wound)} is beyond this move."
    if beyond and count(patient, key, levels[-1]):
        wound = with_article(f"{ladder.levels[levels[-1]]} {ladder.item}")
        return f"{patient.name} has {wound}, and is beyond this move."
    return ""


@foretell.register
def _foretell(wound: effects.Wound, situation: Situation) -> str:
    """What an option's wound would come to, such as "Severe becomes Fatal: Morph dead."."""
    subject = situation.subject_of(wound)
    if subject is None:
        return ""
    ladder = situation.table.rules.ladders[wound.wound]
    fall = _fall(wound, situation, subject)
    if fall.landed is None:
        return fall.remark
    name = ladder.levels[fall.landed]
    outcome = f"{ladder.levels[fall.replaced]} becomes {name}" if fall.replaced else name
    flags = [
        situation.table.rules.flags[e.gain].name for e in ladder.top if isinstance(e, effects.Gain)
    ]
    if flags and fall.landed == list(ladder.levels)[-1]:
        outcome = f"{outcome}: {listed(flags)}"
    return f"{fall.remark} {outcome}.".strip()


class _Fall(NamedTuple):
    """Where a wound lands, if at all, and the one that it takes the place of."""

    landed: str | None
    replaced: str = ""
    remark: str = ""
    # The full levels that it moved up past.
    passed: tuple[str, ...] = ()


def _fall(effect: effects.Wound, situation: Situation, subject: Holder) -> _Fall:
    key = effect.wound
    ladder = situation.table.rules.ladders[key]
    levels = list(ladder.levels)
    named = situation.landed if effect.instead else situation.severity
    replaced = named if effect.instead and named in levels else ""
    if replaced and not count(subject, key, replaced):
        return _Fall(None, remark=f"That {ladder.item} is gone, so it gets no worse.")
    if replaced == levels[-1]:
        return _Fall(None, remark=f"No {ladder.item} is worse than {ladder.levels[replaced]}.")
    start = min((levels.index(named) if named in levels else 0) + effect.by, len(levels) - 1)
    if start < 0:
        return _Fall(None, replaced, f"{subject.name} takes no {ladder.item}.")
    room = slots(situation.table, ladder)
    free = (n for n in levels[start:] if n == replaced or count(subject, key, n) < room)
    landed = next(free, levels[-1])
    full = f"{ladder.levels[levels[start]]} is full, so it moves up."
    passed = tuple(levels[start : levels.index(landed)])
    return _Fall(landed, replaced, full if passed else "", passed)


@apply.register
def _wound(effect: effects.Wound, situation: Situation, subject: Holder) -> None:
    table, key = situation.table, effect.wound
    fall = _fall(effect, situation, subject)
    if fall.replaced:
        set_count(table, subject, key, fall.replaced, count(subject, key, fall.replaced) - 1)
    if fall.remark:
        table.say(Event.TOLD, fall.remark, subject)
    for level in fall.passed:
        tracks.rely_on(table, subject, f"tracks.{key}:{level}")
    if fall.landed:
        situation.landed = fall.landed
        marked = count(subject, key, fall.landed)
        set_count(table, subject, key, fall.landed, marked + 1)
        if count(subject, key, fall.landed) == marked:
            tracks.rely_on(table, subject, f"tracks.{key}:{fall.landed}")


@apply.register
def _treat(effect: effects.Treat, situation: Situation, subject: Holder) -> None:
    level = situation.severity
    if marked := count(subject, effect.treat, level):
        set_count(situation.table, subject, effect.treat, level, marked - 1)
