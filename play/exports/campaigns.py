"""A whole campaign as a file. Ids and seat keys are its own, so they are the same everywhere.

It passes through a record at a time, so memory does not grow with the journal.
"""

from collections.abc import Generator, Iterator
from contextlib import closing
from typing import IO, Annotated, Any

from django.db import IntegrityError, transaction
from pydantic import AfterValidator, Field, TypeAdapter

from campaign.models import Campaign, Role, Seat
from campaign.models.table import new_slug
from campaign.pictures import sweeping
from campaign.seats.joining import MAX_SEATS
from campaign.storage import snapshots, store
from campaign.writes.writing import NoSeat
from play.exports import files, journal, pictures, reading, shapes, strokes, writing
from play.exports.census import Census, Weight
from play.exports.rows import Rows
from play.exports.shapes import record
from rules import library
from rules.engine.state import values
from rules.engine.state.pieces import Pack, Piece, serial_of
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import GAME
from rules.engine.state.values import Known, Serial
from rules.packs.composing import check_header
from rules.packs.files.reading import read
from rules.typed import one_line

_Named = Annotated[values.Name, AfterValidator(one_line), Field(min_length=1)]
_SEAT = {"key": str, "name": _Named, "role": Role, "revoked": bool}
_CAMPAIGN = {"name": _Named, "game": values.Key, "serial": Serial, "invitation_open": bool}
_FIELDS = _CAMPAIGN | {
    "seats": Annotated[list[record("Seat", _SEAT)], Field(max_length=MAX_SEATS)],  # type: ignore[misc]
}
_HEADER: TypeAdapter[dict[str, Any]] = TypeAdapter(record("Campaign", _FIELDS))


def export(campaign_id: int, write: writing.Writer, file: IO[bytes]) -> None:
    # Their cursors must close inside the transaction, even if the writing fails.
    with (
        snapshots.one_moment(),
        closing(_pieces(campaign_id)) as pieces,
        closing(journal.entries(campaign_id)) as entries,
        closing(strokes.records(campaign_id)) as drawn,
    ):
        campaign = Campaign.objects.filter(pk=campaign_id).values(*_CAMPAIGN).first()
        if campaign is None:
            raise NoSeat
        seats = list(Seat.objects.filter(campaign=campaign_id).values(*_SEAT))
        header = {**campaign, "seats": seats}
        lists = {"pieces": pieces, "journal": entries}
        if strokes.are_there(campaign_id):
            lists["strokes"] = drawn
        shown = pictures.listed(campaign_id, sweeping.worth_keeping(campaign_id))
        write(writing.Contents(files.CAMPAIGN, header, {**lists, **shown}), file)


def _pieces(campaign_id: int) -> Generator[dict[str, Any]]:
    weight = Weight(files.CAMPAIGN)
    for kind, model in store.row_models().items():
        names = model.piece_fields()
        rows = model._default_manager.filter(campaign=campaign_id).order_by("serial")
        for row in rows.values("serial", *names).iterator(journal.AT_ONCE):
            piece = model.piece(id=f"{kind}-{row.pop('serial')}", **row)
            weight.add(piece)
            yield vars(piece)


def restore(upload: IO[bytes]) -> Seat:
    """Make a new campaign of a file, with new links, and return the MC's seat."""
    with reading.opened(upload, files.CAMPAIGN, _FIELDS) as (header, records):
        given = files.checked(_HEADER, header)
        seats = _seats(given.pop("seats"))
        library.rules_for(given["game"], ())
        known = Known({seat.key for seat in seats}, given["serial"])
        # A fault on the file's last line takes back all that came before it.
        with transaction.atomic():
            campaign = Campaign.objects.create(**given)
            for seat in seats:
                seat.campaign = campaign
            Seat.objects.bulk_create(seats)
            try:
                with pictures.taken_from(records, campaign) as rest:
                    campaign.version = _store(campaign.pk, rest, known)
            except IntegrityError:
                raise files.damaged("a roll is in it twice") from None
            campaign.save(update_fields=["version"])
    return next(seat for seat in seats if seat.is_mc)


def _seats(given: list[dict[str, Any]]) -> list[Seat]:
    seats = [Seat(**seat) for seat in given]
    if [seat.key for seat in seats] != [f"seat-{n + 1}" for n in range(len(seats))]:
        raise files.damaged("its seats are not numbered in order from seat-1")
    if [seat.revoked for seat in seats if seat.is_mc] != [False]:
        raise files.damaged("it needs exactly one seat for the MC")
    for seat in seats[1:]:
        seat.slug = new_slug(seats[0].route)
    return seats


def _store(campaign_id: int, records: Iterator[reading.Record], known: Known) -> int:
    """Returns the number of entries."""
    census, entries = Census(files.CAMPAIGN), journal.Arriving(campaign_id, known)
    tables = {kind: Rows(model, campaign_id) for kind, model in store.row_models().items()}
    drawn = strokes.Arriving(campaign_id, known)
    for kind, raw in records:
        if kind == "piece":
            piece = shapes.read_piece(raw, census.kinds.total() + 1, known)
            census.add(piece)
            _check_pack(piece)
            tables[piece.kind].add(vars(piece) | {"id": None, "serial": serial_of(piece.id)})
        elif kind == "entry":
            entries.add_entry(raw)
        elif kind == "stroke":
            drawn.add(raw)
        else:
            entries.add_change(raw)
    if GAME not in census.ids:
        raise files.damaged(f"{GAME}, the state of the game, is missing")
    census.check_references()
    for rows in tables.values():
        rows.flush()
    entries.flush()
    drawn.flush()
    return entries.count


def _check_pack(piece: Piece) -> None:
    if isinstance(piece, Pack):
        try:
            check_header(read(piece.text))
        except Refusal as refusal:
            raise Refusal(
                "bad-pack", f"The rule pack in {piece.id} cannot be read. {refusal}"
            ) from None
