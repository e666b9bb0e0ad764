"""Dealing damage and healing, in a game with hit points."""

from campaign.writes.registry import MC_ONLY, Act, action
from rules.engine.core.questions import Answers, Question
from rules.engine.damage import hurting
from rules.engine.state.pieces import Character
from rules.engine.state.table import Table


def _dealing(act: Act) -> Question:
    return hurting.Hurting(act.table, act.posted).question()


@action("deal-damage", MC_ONLY, asks=_dealing)
def deal_damage(act: Act, answers: Answers) -> None:
    hurting.Hurting(act.table, act.posted).deal()


def _changing(table: Table, character: Character) -> Question:
    return hurting.own_question(table, character)


@action("hurt-or-heal", asks=_changing)
def hurt_or_heal(table: Table, character: Character, answers: Answers) -> None:
    hurting.by_own_hand(table, character, answers)
