"""A system check that each piece's model has its dataclass's fields, in columns that fit them."""

from collections.abc import Iterator
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from django.core import checks
from django.db import models
from typing_extensions import is_typeddict

from campaign.models import PieceRow
from campaign.storage import store
from rules.engine.state.pieces import KINDS

# Columns that place a row, and are no part of its piece.
_PLACING = {"id", "campaign", "serial"}
_COLUMNS: dict[type, tuple[type, ...]] = {
    bool: (models.BooleanField,),
    int: (models.IntegerField,),
    str: (models.CharField, models.TextField),
    list: (models.JSONField,),
    dict: (models.JSONField,),
}
_HINT = "See “Adding a field” in docs/architecture.md."


def models_fit_their_pieces(**_: Any) -> list[checks.CheckMessage]:
    rows = store.row_models()
    faults = [f"No model stores a {kind}." for kind in KINDS if kind not in rows]
    faults += [fault for model in rows.values() for fault in misfits(model)]
    return [checks.Error(fault, hint=_HINT, id="campaign.E001") for fault in faults]


def misfits(model: type[PieceRow]) -> Iterator[str]:
    annotated = get_type_hints(model.piece, include_extras=True)
    hints = {name: annotated[name] for name in model.piece_fields()}
    columns = {field.name: field for field in model._meta.fields if field.name not in _PLACING}
    for name in sorted(hints.keys() ^ columns.keys()):
        yield f"Only one of {model._meta.label} and its piece has the field “{name}”."
    for name in sorted(hints.keys() & columns.keys()):
        stored, optional = _stored_as(hints[name])
        if not isinstance(columns[name], _COLUMNS[stored]) or columns[name].null != optional:
            wanted = f"{stored.__name__} or None" if optional else stored.__name__
            yield f"The column {model._meta.label}.{name} does not fit its piece's {wanted}."


def _stored_as(hint: Any) -> tuple[type, bool]:
    """A field's plain type, and whether it may be None."""
    if get_origin(hint) is Annotated:
        return _stored_as(get_args(hint)[0])
    if get_origin(hint) in (Union, UnionType):
        (other,) = set(get_args(hint)) - {NoneType}
        return _stored_as(other)[0], True
    return dict if is_typeddict(hint) else get_origin(hint) or hint, False
