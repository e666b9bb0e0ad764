"""Which ties are debts, going by their words, and paying them off."""

import re
from typing import NamedTuple

from rules.engine.relations import ties
from rules.engine.state.pieces import Tie
from rules.engine.state.table import Table
from rules.searching import fold

# The first such word decides: "owes 3 barter that he lent her".
_OWING = re.compile(r"\b(?:(?P<to_its_owner>owes? (?:me|us)|owed|lent)|owes?|owing|debts?)\b")


class Payment(NamedTuple):
    tie: Tie
    # Its count afterwards.
    left: int
    # Its words say both that this is owed, and by whom.
    is_plain: bool


def debtor(table: Table, tie: Tie) -> str:
    """The id of whoever its words say still owes something, if they do."""
    # "Brann owes me their life" is nothing that a gift could pay off.
    if table.rules.counts_ties(tie.relation):
        return ""
    found = _OWING.search(fold(ties.words(table, tie)))
    if found is None or (ties.is_counted(table, tie) and tie.value <= 0):
        return ""
    return tie.other if found["to_its_owner"] else tie.owner


def names(tie: Tie, thing: str) -> bool:
    wanted, words = (fold(text.replace("-", " ")).strip() for text in (thing, tie.text))
    return bool(wanted and re.search(rf"\b{re.escape(wanted)}s?\b", words))


def payments(table: Table, giver: str, receiver: str, thing: str, amount: int) -> list[Payment]:
    """What a gift could settle, the likeliest first. A single thing has no `amount`."""
    found = []
    for tie in ties.of(table, giver):
        owes, is_named = debtor(table, tie), names(tie, thing)
        # Such as "promised 3 barter", or a debt in another language.
        may_owe = not owes and is_named and tie.owner == giver and tie.value > 0
        if receiver in (tie.owner, tie.other) and (owes == giver or may_owe):
            worth = amount or (1 if is_named or tie.relation else tie.value)
            # Such as "owes three barter", or "owes 2 favors and 5 barter".
            is_unclear = amount and (not tie.value or bool(re.search(r"\d", tie.text)))
            is_plain = is_named and not (may_owe or is_unclear)
            found.append(Payment(tie, max(0, tie.value - worth), is_plain))
    return sorted(found, key=lambda payment: not payment.is_plain)


def outcome(payment: Payment) -> str:
    return f"The debt is down to {payment.left}." if payment.left else "The debt is paid."


def pay(table: Table, payment: Payment) -> None:
    tie = table.get(Tie, payment.tie.id)
    # A secret relation stays at 0, as when a move lowers it.
    if payment.left or (tie.relation and tie.readers):
        tie.value = payment.left
    else:
        table.remove(tie)
