"""The tap's own part: one statement that says what to look at, and wakes the senders."""

import json
from collections.abc import Iterator

from django.db import connection

from campaign.storage import store
from campaign.writes.registry import Act
from rules.engine.state.changes import path_of
from rules.engine.state.events import Event
from rules.engine.state.pieces import Change, Feedback, Recap, Roll, kind_of
from webhooks import nudges, reviews, status
from webhooks.models import Kind

NEWS = "webhooks"
# Past this many, new talk and rolls are left out. The other kinds are few by their nature.
MOST_WAITING = 500

_QUEUE = f"""
WITH queued AS (
    INSERT INTO webhooks_message AS old (webhook_id, kind, subject, cause, changed, settled)
    SELECT %(id)s, kind, subject, cause, 1, 0
    FROM json_to_recordset(%(messages)s::json) AS given (kind text, subject bigint, cause int)
    WHERE kind NOT IN ('{Kind.TALK}', '{Kind.ROLLS}') OR %(most)s > (
        SELECT count(*) FROM webhooks_message WHERE webhook_id = %(id)s AND settled < changed
    )
    ON CONFLICT (webhook_id, kind, subject) DO UPDATE SET
        changed = old.changed + 1,
        cause = CASE WHEN old.settled < old.changed THEN old.cause ELSE excluded.cause END
)
SELECT pg_notify('{store.channel(store.EVERY_PROCESS)}', '{store.EVERY_PROCESS} {NEWS}')
"""


def queue_what_changed(act: Act, changes: list[Change], changed_rows: bool) -> None:
    now = status.of(act.campaign)
    if not now.webhook:
        return
    messages = [
        {"kind": kind, "subject": subject, "cause": act.entry.number}
        for kind, subject in _news(act, changes)
        if kind in now.sends
    ]
    if changed_rows or act.entry.follows or any(map(_may_change_what_was_sent, changes)):
        # At the head of the queue, so that nothing waits to be taken down.
        messages.append({"kind": Kind.REVIEW, "subject": 0, "cause": 0})
    if messages:
        given = json.dumps(messages)
        with connection.cursor() as cursor:
            cursor.execute(_QUEUE, {"id": now.webhook, "messages": given, "most": MOST_WAITING})


def wake_senders() -> None:
    store.notify(store.EVERY_PROCESS, NEWS)


def _news(act: Act, changes: list[Change]) -> Iterator[tuple[Kind, int]]:
    entry = act.entry
    if not entry.audience and (entry.is_talk or entry.roll or entry.event == Event.LETTER):
        yield Kind.ROLLS if entry.roll else Kind.TALK, entry.number
    if entry.event == Event.SESSION_ENDED:
        yield Kind.RECAPS, entry.session
    for seat in nudges.newly_waited_on(act, changes):
        yield Kind.NUDGES, seat.pk


def _may_change_what_was_sent(change: Change) -> bool:
    kind = kind_of(change["subject"])
    if reviews.changes_what_is_known(path_of(change)):
        return True
    return kind in (Recap.kind, Feedback.kind) or (kind == Roll.kind and bool(change["key"]))
