"""Missions, improvements and advancement."""

from campaign.log import undo
from campaign.models import Entry
from campaign.writes.registry import MC_ONLY, Act, action
from rules.engine.characters import advancement, improvements, missions
from rules.engine.core import prompts, tracks
from rules.engine.core.profile import Profile
from rules.engine.core.questions import Answers, Question
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Prompt, kind_of
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table


@action("report-mission")
def report_mission(table: Table, character: Character, mission: str) -> None:
    missions.report(table, character, mission)


def _abandoning(table: Table, character: Character, mission: str) -> Question:
    return missions.abandoning(table, character, mission)


@action("abandon-mission", asks=_abandoning, undo=Entry.Undo.MC)
def abandon_mission(table: Table, character: Character, mission: str) -> None:
    missions.abandon(table, character, mission)


@action("restore-mission", MC_ONLY)
def restore_mission(table: Table, character: Character, mission: str) -> None:
    found = missions.carried(Profile(table, character)).get(mission)
    if found and character.abandoned.pop(mission, False):
        table.headline(
            Event.EDITED, f"{character.name} has a mission back: {found.name}", character
        )


@action("tick-improvement")
def tick_improvement(act: Act, character: Character, line: str, taken: bool) -> None:
    """The box beside a line. For a character copied from paper, it is only a tick."""
    table, profile = act.table, Profile(act.table, character)
    slot = next((slot for slot in improvements.slots(profile) if slot.key == line), None)
    if slot is None:
        raise Refusal("gone", "That line is no longer on the list.")
    if slot.taken == taken:
        return
    earned = improvements.Improving.open_for(table, character.id)
    if taken and earned and not table.is_out(character):
        prompts.answer(table, earned[0], {"line": [improvements.offered_as(profile, slot)]})
    elif taken or not _undo_choice(act, character, slot):
        tracks.put(character.improvements, line, taken)
        verb = "ticks" if taken else "unticks"
        table.headline(
            Event.EDITED, f"{character.name} {verb} by hand: {slot.improvement.name}", character
        )
        table.say(Event.EDITED, "Only the tick changes, and nothing else on the sheet.", character)


def _undo_choice(act: Act, character: Character, slot: improvements.Slot) -> bool:
    """Unticking a line that was chosen takes back what it gave, and the improvement waits again."""
    path = f"{character.id}/improvements.{slot.key}"
    ticked = undo.live_entries(act).filter(touches__contains=[path]).order_by("number").last()
    if ticked is None or all(kind_of(c["subject"]) != Prompt.kind for c in ticked.changes):
        return False
    try:
        if not ticked.undoable_by(act.seat):
            raise Refusal("mc-only", f"Only the {act.table.rules.words.mc} can undo that.")
        undo.check(act, ticked)
    except Refusal as refusal:
        act.table.forbid(
            "undo-blocked", f"Unticking this line undoes its improvement. {refusal.message}"
        )
        return False
    undo.take_back(act, ticked)
    return True


def _choosing_trigger(table: Table, character: Character) -> Question:
    fields = advancement.trigger_fields(table, character)
    return Question("Advancement trigger", fields, advancement.rules_of(table).text)


@action("set-trigger", asks=_choosing_trigger)
def set_trigger(table: Table, character: Character, answers: Answers) -> None:
    advancement.set_trigger(table, character, answers)


def _advancing(table: Table, character: Character) -> Question:
    return advancement.question(table, character)


@action("advance", asks=_advancing)
def advance(table: Table, character: Character, answers: Answers) -> None:
    advancement.advance(table, character, answers)
