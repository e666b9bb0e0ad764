"""The engine's checks on pieces and changes, as parts of a file's shape and with its wording."""

from typing import Annotated, Any

from pydantic import AfterValidator, Field, ValidationError, ValidationInfo, with_config
from typing_extensions import TypedDict

from play.exports.files import damaged, first_fault
from rules.engine.core import checking
from rules.engine.state.pieces import Change, Piece
from rules.engine.state.values import CLOSED, Known


def record(name: str, fields: dict[str, Any]) -> Any:
    """A mapping with these fields and no others."""
    return with_config(CLOSED)(TypedDict(name, fields))  # type: ignore[operator]


def read_piece(raw: Any, number: int, known: Known | None) -> Piece:
    try:
        return checking.piece(raw, known)
    except ValueError as error:
        raise damaged(_explained(error, f"piece {number}")) from None


def _change(change: Change, info: ValidationInfo) -> Change:
    try:
        return checking.change(change, info.context)
    except checking.BadChange as error:
        raise ValueError(_explained(error.__cause__, str(error))) from None


def _explained(error: BaseException | None, where: str) -> str:
    if isinstance(error, checking.BadChange):
        return _explained(error.__cause__, f"{where} › {error}")
    return first_fault(error, where) if isinstance(error, ValidationError) else f"{where}: {error}"


Changes = Annotated[list[Annotated[Change, AfterValidator(_change)]], Field(fail_fast=True)]
