"""Which ties are debts, going by their words, and paying them off."""

import re
from typing import NamedTuple

from rules.engine.relations import ties
from rules.engine.state.pieces import Tie
from rules.engine.state.table import Table
from rules.searching import fold

_OWED_TO_ITS_OWNER = re.compile(r"\b(owes? (me|us)|owed|lent)\b")
_OWED_BY_ITS_OWNER = re.compile(r"\b(owes?|owing|debts?)\b")


class Payment(NamedTuple):
    tie: Tie
    # Its count afterwards.
    left: int
    # Its words say both that this is owed, and by whom.
    is_plain: bool


def debtor(table: Table, tie: Tie) -> str:
    """The id of whoever its words say still owes something, if they do."""
    words = fold(ties.words(table, tie))
    if ties.is_counted(tie) and tie.value <= 0:
        return ""
    if _OWED_TO_ITS_OWNER.search(words):
        return tie.other
    return tie.owner if _OWED_BY_ITS_OWNER.search(words) else ""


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
            found.append(Payment(tie, max(0, tie.value - worth), is_named and not may_owe))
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
