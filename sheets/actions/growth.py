"""Missions, improvements and advancement."""

from campaign.actions import MC_ONLY, action
from campaign.models import Entry
from rules.engine import advancement, improvements, missions, tracks
from rules.engine.pieces import Sheet
from rules.engine.profile import Profile
from rules.engine.questions import Answers, Question
from rules.engine.refusal import Refusal
from rules.engine.table import Table


@action("report-mission")
def report_mission(table: Table, character: Sheet, mission: str) -> None:
    missions.report(table, character, mission)


def _abandoning(table: Table, character: Sheet, mission: str) -> Question:
    return missions.abandoning(table, character, mission)


@action("abandon-mission", asks=_abandoning, undo=Entry.Undo.MC)
def abandon_mission(table: Table, character: Sheet, mission: str) -> None:
    missions.abandon(table, character, mission)


@action("restore-mission", MC_ONLY)
def restore_mission(table: Table, character: Sheet, mission: str) -> None:
    found = missions.carried(Profile(table, character)).get(mission)
    if found and character.abandoned.pop(mission, False):
        table.headline(f"{character.name} has a mission back: {found.name}")


@action("tick-improvement")
def tick_improvement(table: Table, character: Sheet, line: str, taken: bool) -> None:
    """Only the tick, for a character copied from paper. Choosing an improvement applies it."""
    slot = next((s for s in improvements.slots(Profile(table, character)) if s.key == line), None)
    if slot is None:
        raise Refusal("That line is no longer on the list.")
    if slot.taken != taken:
        tracks.put(character.improvements, line, taken)
        verb = "ticks" if taken else "unticks"
        table.headline(f"{character.name} {verb} by hand: {slot.improvement.name}")


def _choosing_trigger(table: Table, character: Sheet) -> Question:
    fields = advancement.trigger_fields(table, character)
    return Question("Advancement trigger", fields, advancement.rules_of(table).text)


@action("set-trigger", asks=_choosing_trigger)
def set_trigger(table: Table, character: Sheet, answers: Answers) -> None:
    advancement.set_trigger(table, character, answers)


def _advancing(table: Table, character: Sheet) -> Question:
    return advancement.question(table, character)


@action("advance", asks=_advancing)
def advance(table: Table, character: Sheet, answers: Answers) -> None:
    advancement.advance(table, character, answers)
