"""A whole campaign as a file. Ids and seat keys are its own, so they are the same everywhere."""

import json
from datetime import UTC, datetime
from typing import Annotated, Any

from django.db import transaction
from pydantic import AwareDatetime, Field, TypeAdapter

from campaign import snapshots, store
from campaign.models import Campaign, Entry, Role, Seat
from campaign.seats.joining import MAX_SEATS
from campaign.writing import NoSeat, touched_by
from play.exports import files, shapes, values
from play.exports.values import Audience, Known, Serial, Text, record
from rules import library
from rules.engine.pieces import Pack, Piece
from rules.engine.refusal import Refusal
from rules.engine.table import GAME, LIMITS, Table
from rules.packs.composing import check_header
from rules.packs.reading import read

# Play keeps these few in proportion to the rest; a file has to be told.
_LIMITS = {"hx": 3600, "suit": 600, "fighter": 1200, "note": 200, "battle": 10} | LIMITS
_Named = Annotated[values.Name, Field(min_length=1)]
_SEAT = {"key": str, "name": _Named, "role": Role, "revoked": bool}
_CAMPAIGN = {"name": _Named, "game": values.Key, "serial": Serial, "invitation_open": bool}
_FILE: TypeAdapter[dict[str, Any]] = TypeAdapter(
    record(
        "Campaign",
        _CAMPAIGN
        | {
            "seats": Annotated[list[record("Seat", _SEAT)], Field(max_length=MAX_SEATS)],  # type: ignore[misc]
            "pieces": list[Any],
            "journal": list[Any],
        },
    )
)
_THROW = {"working": Text, "total": Annotated[int, Field(ge=-(10**6), le=10**6)]}
_RESULT = {"physical": bool, "tier": Text, "grade": values.Grade, "text": Text}
_LINE = record("Line", {"text": Text, "audience": Audience})
# Not `key` or `leads_to`, which belong to one server's browsers, nor `touches`, which follows.
_ENTRY = {
    "number": Serial,
    "created": Annotated[
        AwareDatetime,
        Field(gt=datetime(1970, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC)),
    ],
    "session": Serial,
    "action": Annotated[str, Field(pattern=r"^[a-z-]{1,40}$")],
    "seat": values.SeatKey,
    "actor": values.Name,
    "title": Text,
    "audience": Audience,
    "lines": Annotated[list[_LINE], Field(fail_fast=True)],  # type: ignore[valid-type]
    "roll": record("Roll", _THROW | _RESULT) | record("Throw", _THROW) | record("Nothing", {}),
    "quiet": bool,
    "changes": shapes.Changes,
    "undo": Entry.Undo,
    "follows": Serial | None,
    "undoes": Serial | None,
    "undone": bool,
}
_JOURNALED: TypeAdapter[dict[str, Any]] = TypeAdapter(record("Entry", _ENTRY))


def export(campaign_id: int) -> str:
    with snapshots.one_moment():
        campaign = Campaign.objects.filter(pk=campaign_id).values(*_CAMPAIGN).first()
        if campaign is None:
            raise NoSeat
        pieces = store.load(campaign_id, all_rolls=True)
        entries = Entry.objects.filter(campaign=campaign_id).order_by("number")
        contents = {
            "seats": list(Seat.objects.filter(campaign=campaign_id).values(*_SEAT)),
            "pieces": [vars(piece) for of_kind in pieces.values() for piece in of_kind.values()],
            "journal": list(entries.values(*_ENTRY)),
        }
    # All in ASCII, so that no editor's choice of encoding can spoil it.
    whole = {**files.CAMPAIGN.header, **campaign, **contents}
    return json.dumps(whole, separators=(",", ":"), default=datetime.isoformat) + "\n"


def restore(text: str) -> Seat:
    """Make a new campaign of a file, with new links, and return the MC's seat."""
    given = files.checked(_FILE, files.opened(text, files.CAMPAIGN))
    seats = _seats(given["seats"])
    known = Known({seat.key for seat in seats}, given["serial"])
    pieces = _pieces(given, known)
    entries = [_entry(raw, n, known) for n, raw in enumerate(given["journal"], 1)]
    with transaction.atomic():
        campaign = Campaign.objects.create(
            version=len(entries), **{name: given[name] for name in _CAMPAIGN}
        )
        for seat in seats:
            seat.campaign = campaign
        Seat.objects.bulk_create(seats)
        for kind, of_kind in pieces.items():
            rows = [store.row_for(campaign.pk, piece) for piece in of_kind.values()]
            store.row_models()[kind]._default_manager.bulk_create(rows, batch_size=500)
        for entry in entries:
            entry.campaign = campaign
        Entry.objects.bulk_create(entries, batch_size=500)
    return next(seat for seat in seats if seat.is_mc)


def _seats(given: list[dict[str, Any]]) -> list[Seat]:
    seats = [Seat(**seat) for seat in given]
    if [seat.key for seat in seats] != [f"seat-{n + 1}" for n in range(len(seats))]:
        raise files.damaged("its seats are not numbered in order from seat-1")
    if [seat.revoked for seat in seats if seat.is_mc] != [False]:
        raise files.damaged("it needs exactly one seat for the MC")
    return seats


def _pieces(given: dict[str, Any], known: Known) -> dict[str, dict[str, Piece]]:
    rules = library.rules_for(given["game"], ())
    pieces = shapes.read_pieces(given["pieces"], known)
    for kind, most in _LIMITS.items():
        if len(pieces[kind]) > most:
            raise Refusal(f"A campaign holds at most {most} {kind}s, and this file has more.")
    table = Table(rules, pieces)
    if table.find(Piece, GAME) is None:
        raise files.damaged(f"{GAME}, the state of the game, is missing")
    if orphan := table.orphan():
        raise files.damaged(f"{orphan.id} refers to something that is not in the file")
    for pack in table.all(Pack):
        try:
            check_header(read(pack.text))
        except Refusal as refusal:
            raise Refusal(f"The rule pack in {pack.id} cannot be read. {refusal}") from None
    return pieces


def _entry(raw: Any, number: int, known: Known) -> Entry:
    entry = Entry(**files.checked(_JOURNALED, raw, f"journal entry {number}", known))
    if entry.number != number:
        raise files.damaged(f"journal entry {number} is missing or out of order")
    entry.touches = touched_by(entry.changes)
    return entry
