"""A campaign's journal on its way into a file, and out of one."""

from collections.abc import Generator
from contextlib import closing
from datetime import UTC, datetime
from typing import Annotated, Any

from django.db import connection
from django.db.models import JSONField
from django.db.models.expressions import RawSQL
from pydantic import AwareDatetime, Field, TypeAdapter
from pydantic_core import from_json, to_json

from campaign.models import Entry
from campaign.writes.writing import touched_by
from play.exports import files, shapes
from play.exports.rows import Batch, Rows
from play.exports.shapes import record
from rules.engine.state import values
from rules.engine.state.events import Event
from rules.engine.state.pieces import Line
from rules.engine.state.values import Audience, Known, Serial, Text

# Rows read at once. Few, because one can hold a long text.
AT_ONCE = 50
# Of one entry's changes. Postgres takes no JSON value over 256 MB.
_MAX_CHANGES = 200_000_000

_THROW = {"working": Text, "total": Annotated[int, Field(ge=-(10**6), le=10**6)]}
_RESULT = {"physical": bool, "tier": Text, "grade": values.Grade, "text": Text}
# Not `key` or `leads_to`, which belong to one server's browsers, nor `touches`, which follows.
FIELDS = {
    "number": Serial,
    "created": Annotated[
        AwareDatetime,
        Field(gt=datetime(1970, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC)),
    ],
    "session": Serial,
    "between": bool,
    "action": Annotated[str, Field(pattern=r"^[a-z-]{1,40}$")],
    "seat": values.SeatKey,
    "actor": values.Name,
    "event": Event,
    "about": values.Subjects,
    "title": Text,
    "audience": Audience,
    "lines": Annotated[list[Line], Field(fail_fast=True)],
    "voice": values.Name,
    "corrected": bool,
    "roll": record("Roll", _THROW | _RESULT) | record("Throw", _THROW) | record("Nothing", {}),
    "quiet": bool,
    "changes": shapes.Changes,
    "undo": Entry.Undo,
    "follows": Serial | None,
    "undoes": Serial | None,
    "undone": bool,
}
_ENTRY: TypeAdapter[dict[str, Any]] = TypeAdapter(record("Entry", FIELDS))
_CHANGES: TypeAdapter[list[Any]] = TypeAdapter(shapes.Changes)

_EACH_CHANGE = """
    SELECT change::text
    FROM campaign_entry, jsonb_array_elements(changes) WITH ORDINALITY AS listed (change, place)
    WHERE campaign_id = %s AND number = %s ORDER BY place
"""
_ADD_CHANGES = """
    UPDATE campaign_entry SET
        changes = changes || jsonb_path_query_array(batch, '$[*].change'),
        touches = ARRAY(
            SELECT DISTINCT touched COLLATE "C" FROM (
                SELECT unnest(touches) UNION ALL
                SELECT jsonb_array_elements_text(jsonb_path_query_array(batch, '$[*].touches[*]'))
            ) AS together (touched) ORDER BY 1
        )
    FROM (SELECT {batch}::jsonb) AS given (batch)
    WHERE campaign_id = %(campaign)s AND number = %(number)s
"""


def entries(campaign_id: int) -> Generator[dict[str, Any]]:
    unless_bulky = RawSQL(
        "CASE WHEN octet_length(changes::text) <= %s THEN changes END", [files.BULKY], JSONField()
    )
    columns = [unless_bulky if name == "changes" else name for name in FIELDS]
    rows = Entry.objects.filter(campaign=campaign_id).order_by("number").values_list(*columns)
    for row in rows.iterator(AT_ONCE):
        entry = dict(zip(FIELDS, row, strict=True))
        if entry["changes"] is None:
            with closing(_changes(campaign_id, entry["number"])) as changes:
                yield entry | {"changes": changes}
        else:
            yield entry


def _changes(campaign_id: int, number: int) -> Generator[Any]:
    with connection.chunked_cursor() as cursor:
        cursor.execute(_EACH_CHANGE, [campaign_id, number])
        while rows := cursor.fetchmany(AT_ONCE):
            yield from (from_json(text) for (text,) in rows)


class Arriving:
    """Checks and stores a file's entries, and the changes that follow a bulky one."""

    def __init__(self, campaign_id: int, known: Known) -> None:
        self.campaign_id, self.known = campaign_id, known
        self.count = 0
        # The game session that has ended, by the entries so far.
        self._ended: int | None = None
        self._rows = Rows(Entry, campaign_id)
        # Large, because each batch writes the entry's row again.
        self._changes = Batch(4_000_000)
        self._changes_size = 0

    def add_entry(self, raw: Any) -> None:
        if self._changes_size:
            self.flush()
        self.count, self._changes_size = self.count + 1, 0
        if isinstance(raw, dict):
            # The first release's entries have none of these.
            between = self._ended is not None and raw.get("session") == self._ended
            raw = {"between": between, "voice": "", "corrected": False} | raw
        entry = files.checked(_ENTRY, raw, f"journal entry {self.count}", self.known)
        if entry["number"] != self.count:
            raise files.damaged(f"journal entry {self.count} is missing or out of order")
        if entry["event"] == Event.SESSION_ENDED and not entry["undone"]:
            self._ended = entry["session"]
        entry["created"] = entry["created"].astimezone(UTC)
        self._rows.add(entry | {"touches": touched_by(entry["changes"])})

    def add_change(self, raw: Any) -> None:
        if not self.count:
            raise files.damaged("it has a change that follows no journal entry")
        [change] = files.checked(_CHANGES, [raw], f"journal entry {self.count}", self.known)
        self._changes_size += len(to_json(change))
        if self._changes_size > _MAX_CHANGES:
            raise files.damaged(f"journal entry {self.count} is larger than Sitch ever writes")
        self._changes.add({"change": change, "touches": touched_by([change])})
        if self._changes.is_full:
            self.flush()

    def flush(self) -> None:
        self._rows.flush()
        self._changes.run(_ADD_CHANGES, campaign=self.campaign_id, number=self.count)
