"""The MC's actions on fronts, threats, cast and free countdowns."""

from campaign.actions import slips
from campaign.writes.registry import MC_ONLY, Act, action
from rules.engine.core.questions import Answers, Question, first
from rules.engine.running import countdowns, fronts, monsters, people, threats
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


@action("show-countdown", MC_ONLY)
def show_countdown(act: Act, threat: Threat, shown: bool) -> None:
    countdowns.show(act.table, threat, shown)
    if not shown:
        slips.take_back_reveal(act, threat, "countdown_hidden")


def _making(act: Act, threat: Threat) -> Question:
    return fronts.making(act.table, threat, act.posted)


@action("make-threat", MC_ONLY, asks=_making)
def make_threat(table: Table, threat: Threat, answers: Answers) -> None:
    fronts.make(table, threat, answers)


@action("add-to-cast", MC_ONLY)
def add_to_cast(act: Act, threat: Threat) -> None:
    line = monsters.with_its_comma(act.table, first(act.posted, "line"))
    fronts.add(act.table, threat, people.read(line))


@action("take-into-cast", MC_ONLY, asks=fronts.taking_in)
def take_into_cast(table: Table, threat: Threat, answers: Answers) -> None:
    fronts.take_in(table, threat, table.get(Threat, answers.text("who")))


action("drop-from-cast", MC_ONLY)(fronts.drop)
action("cast-from-text", MC_ONLY)(fronts.cast_from_text)
action("unmake-threat", MC_ONLY)(fronts.unmake)
action("move-threat", MC_ONLY)(threats.move)
action("archive-threat", MC_ONLY)(threats.archive)
action("delete-threat", MC_ONLY)(threats.delete)
