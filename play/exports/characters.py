"""One character as a file, to take to another table. Hx, rolls and the log stay behind."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import IO, Any

from django.utils import timezone
from pydantic import TypeAdapter

from campaign.drawing.viewing import View
from campaign.pictures import keys, storing
from campaign.writes.registry import Act, action
from play.exports import files, pictures, reading, shapes, writing
from play.exports.census import Census, Weight
from play.exports.reading import Record
from rules import typed
from rules.engine.characters import characters
from rules.engine.core import questions, secrecy
from rules.engine.core.profile import retired_name
from rules.engine.relations import go_round, highlights
from rules.engine.state import values
from rules.engine.state.events import Event
from rules.engine.state.pieces import (
    KINDS,
    Character,
    CustomMove,
    Item,
    Kit,
    Letter,
    Note,
    Piece,
    Prompt,
    Walkingsuit,
)
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import NAME_LIMIT
from sheets.actions.lifecycle import make_room, sheet_address

_OWNED = (Walkingsuit, Kit, Item, Note, CustomMove, Letter, Prompt)
_ABOUT_THE_TABLE = (go_round.GoRound.key, highlights.Highlighting.key)
_ID = re.compile(rf"(?<![\w-])(?:{'|'.join(KINDS)})-[0-9]+(?![\w-])")
_FIELDS = {"game": values.Key, "game_name": values.Key}
_HEADER: TypeAdapter[dict[str, Any]] = TypeAdapter(shapes.record("Character", _FIELDS))


def _travels(piece: Piece) -> bool:
    """Of what waits on a player, only what they have earned and not yet spent."""
    if isinstance(piece, Prompt):
        stays = piece.for_mc or piece.audience() or piece.asks in _ABOUT_THE_TABLE
        return piece.lasting and not stays
    return isinstance(piece, _OWNED) and not piece.audience()


def export(view: View, sheet: Character, write: writing.Writer, file: IO[bytes]) -> None:
    seen = view.table
    if sheet.step:
        raise Refusal("unfinished", "Finish creating this character, then export them.")
    owned = [piece for kind in _OWNED for piece in seen.of(kind, sheet.id) if _travels(piece)]
    in_the_open = secrecy.without_secrets(sheet, lambda audience: audience == values.EVERYONE)
    pieces = [replace(in_the_open, seat=""), *owned]
    weight = Weight(files.CHARACTER)
    for piece in pieces:
        weight.add(piece)
    header = {"game": seen.rules.key, "game_name": seen.rules.name}
    written = (key for note in owned if isinstance(note, Note) for key in keys.in_text(note.text))
    shown = pictures.listed(view.campaign.pk, [sheet.portrait, *written])
    write(writing.Contents(files.CHARACTER, header, {"pieces": map(vars, pieces), **shown}), file)


def lines_in(upload: IO[bytes], view: View) -> list[str]:
    """An upload as the action takes it. It is unpacked and checked before any lock is taken.

    Its pictures are kept as if this seat had sent them, so they go again if nothing uses them.
    """
    # Twice, so that nothing is kept of a file that is refused.
    with _opened(upload, view.table) as (_, records):
        for _piece in _checked(each for each in records if each.kind != "picture"):
            pass
    sent = {
        "seat": view.seat.key,
        "since": view.campaign.version,
        "loose_until": timezone.now() + storing.LOOSE_FOR,
    }
    with (
        _opened(upload, view.table) as (header, records),
        pictures.taken_from(records, view.campaign, **sent) as rest,
    ):
        contents = writing.Contents(files.CHARACTER, header, {"pieces": map(vars, _checked(rest))})
        return list(writing.lines(contents))


@action("import-character")
def import_character(act: Act) -> None:
    """Posts the file's text, whole or in parts, as `file`, and perhaps a new `name`."""
    table = act.table
    sheet, owned = _read(table, act.posted.get("file", []))
    name = typed.one_line(questions.first(act.posted, "name")) or typed.one_line(sheet.name)
    if not name:
        raise Refusal("needs-answer", "This character has no name. Give them one.")
    sheet.name = questions.within_limit(name, "Name", NAME_LIMIT)
    sheet.seat = "" if act.seat.is_mc else act.seat.key
    sheet.retired = False
    table.headline(Event.ENTERED, f"{sheet.name} arrives from another table", sheet)
    if sheet.seat:
        make_room(table, sheet.seat)
    _bring_in(table, sheet, owned)
    characters.check_name(table, sheet)
    if sheet.playbook not in table.rules.playbooks:
        table.say(
            Event.SETUP,
            f"This campaign's rules lack the {table.rules.words.playbook} "
            f"“{retired_name(sheet.playbook)}”. Add its rule pack to use its moves.",
            sheet,
        )
    characters.welcome(table, sheet)
    act.entry.leads_to = sheet_address(act, sheet)


def _read(table: Table, parts: list[str]) -> tuple[Character, list[Piece]]:
    with tempfile.TemporaryFile() as file:
        file.writelines(part.encode() for part in parts)
        parts.clear()  # or the character would be in memory twice
        with _opened(file, table) as (_, arriving):
            pieces = list(_checked(arriving))
    [sheet] = [piece for piece in pieces if isinstance(piece, Character)]
    return sheet, [piece for piece in pieces if piece is not sheet]


@contextmanager
def _opened(file: IO[bytes], table: Table) -> Iterator[tuple[dict[str, Any], Iterator[Record]]]:
    with reading.opened(file, files.CHARACTER, _FIELDS) as (header, records):
        given = files.checked(_HEADER, header)
        if given["game"] != table.rules.key:
            raise Refusal(
                "other-game",
                f"This character is for {typed.one_line(given['game_name'])}, and this table "
                f"plays {table.rules.name}.",
            )
        yield given, records


def _checked(records: Iterator[Record]) -> Iterator[Piece]:
    census, sheets, owners = Census(files.CHARACTER), [], {}
    for number, record in enumerate(records, 1):
        piece = shapes.read_piece(record.value, number, None)
        census.add(piece)
        if isinstance(piece, Character):
            sheets.append("" if piece.step else piece.id)
        elif _travels(piece):
            owners[piece.id] = piece.owner
        else:
            raise _not_carried(piece.id)
        yield piece
    if len(sheets) != 1 or not sheets[0]:
        raise files.damaged("it needs exactly one finished character")
    if census.kinds[Walkingsuit.kind] > 1 or census.kinds[Note.kind] > 1:
        raise files.damaged("a character has at most one suit and one note")
    for piece_id, owner in owners.items():
        if owner != sheets[0]:
            raise _not_carried(piece_id)


def _not_carried(piece_id: str) -> Refusal:
    return files.damaged(f"{piece_id} is not something that the character carries")


def _bring_in(table: Table, sheet: Character, owned: list[Piece]) -> None:
    """Give everything an id of this table's. No id from the file may name what is here already."""
    old_ids = [piece.id for piece in (sheet, *owned)]
    ids = dict(zip(old_ids, (table.add(piece).id for piece in (sheet, *owned)), strict=True))

    def renamed(value: Any) -> Any:
        if isinstance(value, dict):
            return {renamed(key): renamed(item) for key, item in value.items()}
        if isinstance(value, list):
            return [renamed(item) for item in value]
        if isinstance(value, str):
            return _ID.sub(lambda found: ids.get(found[0], f"former-{found[0]}"), value)
        return value

    for name in ("moves", "advanced", "holds", "improvements", "spells_lasting"):
        setattr(sheet, name, renamed(getattr(sheet, name)))
    for piece in owned:
        piece.owner = sheet.id
        if isinstance(piece, Letter):
            piece.roll = ""
        if isinstance(piece, Prompt):
            if piece.data.get("gear", sheet.id) not in (*ids, sheet.id):
                table.remove(piece)
            piece.entry, piece.roll, piece.data = table.entry, "", renamed(piece.data)
            piece.continues = False
            if piece.scene:
                piece.scene = renamed(piece.scene) | {"actor": sheet.id, "target": ""}
