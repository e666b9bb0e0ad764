"""Reading a campaign's pieces out of their tables, and writing changed ones back."""

import json
from collections.abc import Iterable
from functools import cache
from typing import Any

from django.apps import apps
from django.db import connection

from campaign.models import PieceRow
from rules.engine.pieces import Change, Piece, Roll, kind_of, serial_of
from rules.engine.table import Pieces

# Rolls pile up for months, and only the latest can still be helped or boosted.
RECENT_ROLLS = 12


@cache
def row_models() -> dict[str, type[PieceRow]]:
    return {model.piece.kind: model for model in apps.get_models() if issubclass(model, PieceRow)}


@cache
def _every_piece(all_rolls: bool) -> str:
    """One statement for all the tables: a query each would cost more than the rest of a tap."""
    selects = [
        f"(SELECT '{kind}', serial, (to_jsonb(t) - 'id' - 'campaign_id' - 'serial')::text"
        f" FROM {model._meta.db_table} t WHERE campaign_id = %(campaign)s"
        + (
            f" ORDER BY serial DESC LIMIT {RECENT_ROLLS})"
            if kind == Roll.kind and not all_rolls
            else ")"
        )
        for kind, model in row_models().items()
    ]
    return f"{' UNION ALL '.join(selects)} ORDER BY 2"


def load(campaign_id: int, *, all_rolls: bool = False) -> Pieces:
    pieces: dict[str, dict[str, Piece]] = {kind: {} for kind in row_models()}
    with connection.cursor() as cursor:
        cursor.execute(_every_piece(all_rolls), {"campaign": campaign_id})
        for kind, serial, values in cursor.fetchall():
            piece_id = f"{kind}-{serial}"
            pieces[kind][piece_id] = row_models()[kind].piece(id=piece_id, **json.loads(values))
    return pieces


def old_rolls(campaign_id: int, ids: Iterable[str]) -> dict[str, Piece]:
    serials = [serial_of(piece_id) for piece_id in ids if kind_of(piece_id) == Roll.kind]
    rows = row_models()[Roll.kind]._default_manager.filter(campaign=campaign_id, serial__in=serials)
    found: dict[str, Piece] = {}
    for row in rows.values():
        piece_id = f"{Roll.kind}-{row.pop('serial')}"
        del row["campaign_id"]
        found[piece_id] = Roll(**{**row, "id": piece_id})
    return found


def trimmed(pieces: Pieces) -> Pieces:
    """Drop the rolls that `load` would leave out."""
    return {**pieces, Roll.kind: dict(list(pieces[Roll.kind].items())[-RECENT_ROLLS:])}


def row_for(campaign_id: int, piece: Piece) -> PieceRow:
    values: dict[str, Any] = {**vars(piece), "id": None, "serial": serial_of(piece.id)}
    return row_models()[piece.kind](campaign_id=campaign_id, **values)


def save(campaign_id: int, pieces: Pieces, changes: list[Change]) -> None:
    fields: dict[str, set[str]] = {}
    for change in changes:
        name = change["key"].partition(".")[0].partition("@")[0]
        fields.setdefault(change["subject"], set()).add(name)
    for piece_id, names in fields.items():
        piece = pieces[kind_of(piece_id)].get(piece_id)
        if piece and names == {""}:
            row_for(campaign_id, piece).save(force_insert=True)
            continue
        manager = row_models()[kind_of(piece_id)]._default_manager
        rows = manager.filter(campaign=campaign_id, serial=serial_of(piece_id))
        if piece:
            rows.update(**{name: getattr(piece, name) for name in names})
        else:
            rows.delete()
