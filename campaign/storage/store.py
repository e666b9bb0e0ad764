"""Reading a campaign's pieces out of their tables, and writing changed ones back.

These are plain SQL: every tap runs them, and building them through the ORM would cost more than
all the rest of the write.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import fields
from functools import cache
from typing import Any

from django.apps import apps
from django.db import connection
from django.db.models import Model

from campaign.models import Campaign, Entry, PieceRow
from rules.engine.state import racks
from rules.engine.state.pieces import Change, Piece, Roll, kind_of, serial_of
from rules.engine.state.racks import Rack
from rules.engine.state.table import Pieces
from rules.engine.state.values import EVERYONE

# Rolls pile up for months, and only the latest can still be helped or boosted.
RECENT_ROLLS = 12
# In place of a campaign, for a notice that every process hears.
EVERY_PROCESS = 0
_STEPS_IN_ONE = 8

Step = tuple[str, list[Any]]


@cache
def row_models() -> dict[str, type[PieceRow]]:
    return {model.piece.kind: model for model in apps.get_models() if issubclass(model, PieceRow)}


@cache
def _every_piece(all_rolls: bool) -> str:
    """One statement for all the tables: a query each would cost more than the rest of a tap."""
    selects = {kind: _select(kind) for kind in row_models()}
    if not all_rolls:
        selects[Roll.kind] += f" AND serial >= {_oldest_recent(row_models()[Roll.kind])}"
    return f"{' UNION ALL '.join(selects.values())} ORDER BY 2"


def _select(kind: str) -> str:
    return (
        f"SELECT '{kind}', serial, (to_jsonb(t) - 'id' - 'campaign_id' - 'serial')::text"
        f" FROM {row_models()[kind]._meta.db_table} t WHERE campaign_id = %(campaign)s"
    )


def _oldest_recent(rolls: type[PieceRow]) -> str:
    return (
        f"coalesce((SELECT serial FROM {rolls._meta.db_table} WHERE campaign_id = %(campaign)s"
        f" AND \"within\" = '' ORDER BY serial DESC OFFSET {RECENT_ROLLS - 1} LIMIT 1), 0)"
    )


def load(campaign_id: int, *, all_rolls: bool = False) -> Pieces:
    pieces = _read(_every_piece(all_rolls), {"campaign": campaign_id})
    return pieces if all_rolls else trimmed(pieces)


def load_again(campaign_id: int, pieces: Pieces, changed: set[str]) -> Pieces:
    """These pieces, with those that have changed, come or gone as they are now."""
    kinds = sorted(set(map(kind_of, changed)))
    if not kinds:
        return pieces
    query = " UNION ALL ".join(f"{_select(kind)} AND serial = ANY(%(serials)s)" for kind in kinds)
    found = _read(query, {"campaign": campaign_id, "serials": list(map(serial_of, changed))})
    now = dict(pieces)
    for kind in kinds:
        of_kind = {key: found[kind].get(key) for key in changed if kind_of(key) == kind}
        now[kind] = racks.merged(pieces[kind], of_kind)
    return now


def _read(query: str, given: dict[str, Any]) -> Pieces:
    pieces: dict[str, dict[str, Piece]] = {kind: {} for kind in row_models()}
    with connection.cursor() as cursor:
        cursor.execute(query, given)
        for kind, serial, values in cursor.fetchall():
            piece_id = sys.intern(f"{kind}-{serial}")
            pieces[kind][piece_id] = row_models()[kind].piece(id=piece_id, **_decode(values))
    return pieces


def _sharing_words(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Hundreds of campaigns in memory repeat the same keys and short values."""
    return {
        sys.intern(key): sys.intern(value) if type(value) is str and len(value) < 40 else value
        for key, value in pairs
    }


_decode = json.JSONDecoder(object_pairs_hook=_sharing_words).decode


def old_rolls(campaign_id: int, ids: Iterable[str]) -> dict[str, Piece]:
    serials = [serial_of(piece_id) for piece_id in ids if kind_of(piece_id) == Roll.kind]
    rows = row_models()[Roll.kind]._default_manager.filter(campaign=campaign_id, serial__in=serials)
    found: dict[str, Piece] = {}
    for row in rows:
        values = {field.name: getattr(row, field.name) for field in fields(Roll)}
        found[str(row)] = Roll(**{**values, "id": str(row)})
    return found


def trimmed(pieces: Pieces) -> Pieces:
    """As a snapshot keeps them. Private rolls push out only their like, or others could tell."""
    kept, counts = [], Counter[str]()
    for roll in reversed(list(pieces[Roll.kind].values())):
        counts[roll.audience()] += 1
        if counts[roll.audience()] <= RECENT_ROLLS:
            kept.append(roll)
        if counts[EVERYONE] == RECENT_ROLLS:
            break
    if len(kept) < len(pieces[Roll.kind]):
        pieces = {**pieces, Roll.kind: {roll.id: roll for roll in reversed(kept)}}
    return {kind: each if isinstance(each, Rack) else Rack(each) for kind, each in pieces.items()}


def row_for(campaign_id: int, piece: Piece) -> PieceRow:
    values: dict[str, Any] = {**vars(piece), "id": None, "serial": serial_of(piece.id)}
    return row_models()[piece.kind](campaign_id=campaign_id, **values)


def lock(*, slug: str = "", pk: int = 0) -> tuple[int, int] | None:
    """Lock a campaign, named by a seat's slug or by its id. Returns its id and stamp."""
    which = "(SELECT campaign_id FROM campaign_seat WHERE slug = %s)" if slug else "%s"
    query = f"SELECT id, stamp FROM campaign_campaign WHERE id = {which} FOR NO KEY UPDATE"
    return _first_row(query, [slug or pk])


def sent_before(campaign_id: int, key: str) -> tuple[int, str, str] | None:
    """The number, destination and seat of the entry that was made with this key."""
    query = (
        "SELECT number, leads_to, seat FROM campaign_entry"
        " WHERE campaign_id = %s AND key = %s AND key <> ''"
    )
    return _first_row(query, [campaign_id, key])


def save(campaign: Campaign, pieces: Pieces, changes: list[Change], entry: Entry) -> None:
    """Write the pieces that changed, their entry and the new stamp, and give notice."""
    changed: dict[str, set[str]] = {}
    for change in changes:
        name = change["key"].partition(".")[0].partition("@")[0]
        changed.setdefault(change["subject"], set()).add(name)
    steps = [
        _piece_step(campaign.pk, piece_id, pieces[kind_of(piece_id)].get(piece_id), sorted(names))
        for piece_id, names in changed.items()
    ]
    row = {name: getattr(entry, name) for name in _columns(Entry)}
    steps.append(_update(Entry, row, "id = %s", [entry.pk]) if entry.pk else _insert(Entry, row))
    counters = {name: getattr(campaign, name) for name in ("version", "serial", "stamp", "trail")}
    steps.append(_update(Campaign, counters, "id = %s", [campaign.pk]))
    with connection.cursor() as cursor:
        # Beyond this many, a statement would rarely be seen again, and is not worth planning whole.
        while len(steps) > _STEPS_IN_ONE:
            cursor.execute(*steps.pop(0))
        writes = ", ".join(f"step{n} AS ({sql})" for n, (sql, _) in enumerate(steps))
        values = [value for _, given in steps for value in given]
        notice = [channel(campaign.pk), f"{campaign.pk} {campaign.stamp}"]
        cursor.execute(f"WITH {writes} SELECT pg_notify(%s, %s)", values + notice)


def channel(campaign_id: int) -> str:
    return f"sitch_{campaign_id:d}"


def notify(campaign_id: int, news: str) -> None:
    """Tell the processes that serve a campaign, once this transaction commits."""
    _first_row("SELECT pg_notify(%s, %s)", [channel(campaign_id), f"{campaign_id} {news}"])


def _first_row(query: str, values: list[Any]) -> tuple[Any, ...] | None:
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return tuple(row) if (row := cursor.fetchone()) else None


def _piece_step(campaign_id: int, piece_id: str, piece: Piece | None, names: list[str]) -> Step:
    model = row_models()[kind_of(piece_id)]
    where, row = "campaign_id = %s AND serial = %s", [campaign_id, serial_of(piece_id)]
    if piece is None:
        return f"DELETE FROM {model._meta.db_table} WHERE {where}", row
    if names == [""]:
        return _insert(model, {**vars(piece), "id": None, "campaign_id": row[0], "serial": row[1]})
    return _update(model, {name: getattr(piece, name) for name in names}, where, row)


@cache
def _columns(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.fields if not field.primary_key]


def _as_row(model: type[Model], names: Iterable[str]) -> tuple[str, str]:
    """A list of columns, and a query that gives their values, rightly typed, from one JSON text."""
    columns = ", ".join(f'"{name}"' for name in names)
    return columns, f"SELECT {columns} FROM json_populate_record(null::{model._meta.db_table}, %s)"


def _insert(model: type[Model], values: dict[str, Any]) -> Step:
    columns, select = _as_row(model, _columns(model))
    return f"INSERT INTO {model._meta.db_table} ({columns}) {select}", [_json(values)]


def _update(model: type[Model], values: dict[str, Any], where: str, given: list[Any]) -> Step:
    columns, select = _as_row(model, values)
    sql = f"UPDATE {model._meta.db_table} SET ({columns}) = ({select}) WHERE {where}"
    return sql, [_json(values), *given]


def _json(values: dict[str, Any]) -> str:
    return json.dumps(values, ensure_ascii=False, default=str)
