"""The MC's actions on fronts, threats, cast and free countdowns."""

from campaign.actions import slips
from campaign.writes.registry import MC_ONLY, Act, action
from rules.engine.core.questions import Answers, Question
from rules.engine.running import threats
from rules.engine.state.pieces import Threat
from rules.engine.state.table import Table


def _new_threat(act: Act, form: str) -> Question:
    return _editing(act, threats.blank(act.table.rules, form))


def _editing(act: Act, threat: Threat) -> Question:
    return threats.question(act.table, threat, act.posted)


@action("add-threat", MC_ONLY, asks=_new_threat)
def add_threat(table: Table, form: str, answers: Answers) -> None:
    threats.write(table, threats.blank(table.rules, form), answers)


@action("edit-threat", MC_ONLY, asks=_editing)
def edit_threat(table: Table, threat: Threat, answers: Answers) -> None:
    threats.write(table, threat, answers)


@action("show-threat", MC_ONLY)
def show_threat(act: Act, threat: Threat, visibility: str) -> None:
    threats.show(act.table, threat, visibility)
    if visibility == "hidden":
        slips.take_back_reveal(act, threat)


action("move-threat", MC_ONLY)(threats.move)
action("archive-threat", MC_ONLY)(threats.archive)
action("delete-threat", MC_ONLY)(threats.delete)
