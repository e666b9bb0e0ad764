"""One character as a file, to take to another table. Hx, rolls and the log stay behind."""

import json
import re
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from campaign.actions import Act, action
from play.exports import files, shapes, values
from rules import typed
from rules.engine import characters, go_round, highlights, questions
from rules.engine.pieces import KINDS, CustomMove, Gear, Item, Note, Piece, Prompt, Sheet, Suit
from rules.engine.profile import retired_name
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from sheets.actions.lifecycle import make_room, sheet_address

_OWNED = (Suit, Gear, Item, Note, CustomMove, Prompt)
_ABOUT_THE_TABLE = (go_round.GoRound.key, highlights.Highlighting.key)
_ID = re.compile(rf"(?<![\w-])(?:{'|'.join(KINDS)})-[0-9]+(?![\w-])")
_FILE: TypeAdapter[dict[str, Any]] = TypeAdapter(
    values.record("Character", {"game": values.Key, "game_name": values.Key, "pieces": list[Any]})
)


def _travels(piece: Piece) -> bool:
    """Of what waits on a player, only what they have earned and not yet spent."""
    if isinstance(piece, Prompt):
        stays = piece.for_mc or piece.readers or piece.asks in _ABOUT_THE_TABLE
        return piece.lasting and not stays
    return isinstance(piece, _OWNED) and not piece.audience()


def export(seen: Table, sheet: Sheet) -> str:
    """`seen` is the table as the asking seat sees it."""
    if sheet.step:
        raise Refusal("Finish creating this character, then export them.")
    owned = [piece for kind in _OWNED for piece in seen.of(kind, sheet.id) if _travels(piece)]
    whole = {
        **files.CHARACTER.header,
        "game": seen.rules.key,
        "game_name": seen.rules.name,
        "pieces": [vars(piece) for piece in (replace(sheet, seat=""), *owned)],
    }
    # A view's table hands out marks as a mapping of its own.
    return json.dumps(whole, indent=2, default=dict) + "\n"


@action("import-character")
def import_character(act: Act) -> None:
    """Posts the file's text as `file`, and perhaps a new `name`."""
    table = act.table
    sheet, owned = _read(table, questions.first(act.posted, "file"))
    name = typed.one_line(questions.first(act.posted, "name")) or typed.one_line(sheet.name)
    if not name:
        raise Refusal("This character has no name. Give them one.")
    sheet.name = questions.within_limit(name, "Name", questions.NAME_LIMIT)
    sheet.seat = "" if act.seat.is_mc else act.seat.key
    sheet.retired = False
    table.headline(f"{sheet.name} arrives from another table")
    if sheet.seat:
        make_room(table, sheet.seat)
    _bring_in(table, sheet, owned)
    characters.check_name(table, sheet)
    if sheet.playbook not in table.rules.playbooks:
        table.say(
            f"This campaign's rules lack the {table.rules.words.playbook} "
            f"“{retired_name(sheet.playbook)}”. Add its rule pack to use its moves."
        )
    characters.welcome(table, sheet)
    act.entry.leads_to = sheet_address(act, sheet)


def _read(table: Table, text: str) -> tuple[Sheet, list[Piece]]:
    given = files.checked(_FILE, files.opened(text, files.CHARACTER))
    if given["game"] != table.rules.key:
        raise Refusal(
            f"This character is for {typed.one_line(given['game_name'])}, and this table plays "
            f"{table.rules.name}."
        )
    pieces = shapes.read_pieces(given["pieces"], None)
    sheets = list(pieces.pop(Sheet.kind).values())
    if len(sheets) != 1 or not isinstance(sheet := sheets[0], Sheet) or sheet.step:
        raise files.damaged("it needs exactly one finished character")
    if len(pieces[Suit.kind]) > 1 or len(pieces[Note.kind]) > 1:
        raise files.damaged("a character has at most one suit and one note")
    owned = [piece for of_kind in pieces.values() for piece in of_kind.values()]
    for piece in owned:
        if piece.owner != sheet.id or not _travels(piece):
            raise files.damaged(f"{piece.id} is not something that the character carries")
    return sheet, owned


def _bring_in(table: Table, sheet: Sheet, owned: list[Piece]) -> None:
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

    for name in ("moves", "advanced", "holds", "improvements"):
        setattr(sheet, name, renamed(getattr(sheet, name)))
    for piece in owned:
        piece.owner = sheet.id
        if isinstance(piece, Prompt):
            if piece.data.get("gear", sheet.id) not in (*ids, sheet.id):
                table.remove(piece)
            piece.entry, piece.roll, piece.data = table.entry, "", renamed(piece.data)
            if piece.scene:
                piece.scene = renamed(piece.scene) | {"actor": sheet.id, "target": ""}
