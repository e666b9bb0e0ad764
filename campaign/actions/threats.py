"""The MC's actions on fronts, threats, cast and free countdowns."""

from campaign.actions import slips
from campaign.writes.registry import MC_ONLY, Act, action
from rules.engine.core.questions import Answers, Question
from rules.engine.running import threats
from rules.engine.state.pieces import Threat
from rules.engine.state.table import Table


def _new_threat(table: Table, form: str) -> Question:
    return threats.question(table, threats.blank(form))


@action("add-threat", MC_ONLY, asks=_new_threat)
def add_threat(table: Table, form: str, answers: Answers) -> None:
    threats.write(table, threats.blank(form), answers)


@action("edit-threat", MC_ONLY, asks=threats.question)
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
