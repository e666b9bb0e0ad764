"""Finding out whether an action has changed more of a snapshot than its pieces and its log's end.

Then the snapshot is read afresh. No action has to say so: its queries and its changes show it.
"""

import re
from collections.abc import Callable
from typing import Any

from campaign.models import Campaign, Claim, Entry, Seat
from campaign.writes.registry import Act
from rules.engine.state.pieces import Change, Pack, Roll, kind_of
from rules.engine.state.table import GAME

_TABLES = "|".join(model._meta.db_table for model in (Campaign, Claim, Entry, Seat))
_A_WRITE = re.compile(rf'\b(?:INSERT INTO|UPDATE|DELETE FROM) "?(?:{_TABLES})\b')


class Watch:
    """Wraps the connection while an action runs."""

    def __init__(self, act: Act) -> None:
        self.act = act
        self.wrote = False

    def __call__(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        self.wrote = self.wrote or bool(_A_WRITE.search(sql))
        return execute(sql, *rest)

    def changed_rows(self) -> bool:
        """Has it written to the tables that a snapshot holds, or set a field of the campaign?"""
        was, now = self.act.snapshot.campaign, self.act.campaign
        names = (field.attname for field in Campaign._meta.fields)
        return self.wrote or any(getattr(was, name) != getattr(now, name) for name in names)


def reaches_further(change: Change) -> bool:
    """A pack changes the rules, and a roll that goes lets an older one back among the recent.

    A game session's start or end changes which rolls count as its own.
    """
    if change["subject"] == GAME and change["key"] in ("session", "playing"):
        return True
    kind, removed = kind_of(change["subject"]), not change["key"] and change["after"] is None
    return kind == Pack.kind or (kind == Roll.kind and (removed or change["key"] == "within"))
