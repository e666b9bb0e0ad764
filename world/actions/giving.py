"""Handing over gear and barter."""

from campaign.writes.registry import Act, action
from rules.engine.belongings.giving import Gift
from rules.engine.core.questions import Question
from rules.engine.state.pieces import Figure


def _giving(act: Act, giver: Figure, what: str = "", receiver: str = "") -> Question:
    return Gift(act.seen, giver.id, act.posted, what, receiver).question()


@action("give", asks=_giving)
def give(act: Act, giver: Figure, what: str = "", receiver: str = "") -> None:
    Gift(act.seen, giver.id, act.posted, what, receiver).make(act.table)
