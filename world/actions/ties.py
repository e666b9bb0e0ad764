"""Writing, counting and removing ties."""

from campaign.actions import slips
from campaign.writes.registry import Act, action, controls, not_yours
from rules.engine.core.questions import Answers, Question
from rules.engine.relations import counts, ties
from rules.engine.state.pieces import Threat, Tie, kind_of
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.typed import clamp


def _adding(act: Act, owner: str = "", other: str = "", relation: str = "") -> Question:
    draft = Tie(owner=owner, other=other, relation=relation)
    mine = [sheet.id for sheet in act.table.party() if sheet.seat == act.seat.key]
    if mine and not other and kind_of(owner) == Threat.kind:
        draft.other = mine[0]
    _check_whose(act, draft)
    return ties.question(act.seen, draft, is_mc=act.seat.is_mc)


@action("add-tie", asks=_adding)
def add_tie(act: Act, answers: Answers) -> None:
    tie = ties.drafted(answers)
    _check_whose(act, tie)
    ties.write(act.table, tie, answers, act.seat.key, is_mc=act.seat.is_mc)


def _check_whose(act: Act, tie: Tie) -> None:
    if not controls(act.seen, act.seat, tie):
        raise not_yours(act.table, "give a character a tie")


def _editing(act: Act, tie: Tie) -> Question:
    return ties.question(act.table, tie, is_mc=act.seat.is_mc)


@action("edit-tie", asks=_editing)
def edit_tie(act: Act, tie: Tie, answers: Answers) -> None:
    ties.write(act.table, tie, answers, act.seat.key, is_mc=act.seat.is_mc)


@action("count-tie")
def count_tie(act: Act, tie: Tie, step: int) -> None:
    if act.table.rules.counts_ties(tie.relation):
        raise Refusal("bad-number", "That tie has no count of its own. Add another, or remove it.")
    if not (abs(step) == 1 and step * tie.value < 0 and slips.take_back_reset(act, tie, "value")):
        counts.move(act.table, tie, clamp(step, -9, 9))


@action("remove-tie")
def remove_tie(table: Table, tie: Tie) -> None:
    ties.remove(table, tie)
