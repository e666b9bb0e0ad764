"""What is drawn on a campaign's maps, a stroke to a record, in the order that it was drawn."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from django.db import IntegrityError
from pydantic import TypeAdapter

from play.exports import files
from play.exports.journal import AT_ONCE
from play.exports.rows import Rows
from rules.engine.state.values import Known, SeatKey, id_of
from world.maps import strokes
from world.maps.shapes import Shape, weight_of
from world.models import Layer, Stroke

# A deleted map keeps its layers, since an undo may bring it back.
_MOST_LAYERS = 10_000


class _Record(Shape):
    map: Annotated[str, id_of("map")]
    secret: bool
    seat: SeatKey


_RECORD = TypeAdapter(_Record)


def are_there(campaign_id: int) -> bool:
    return Layer.objects.filter(campaign=campaign_id, standing__gt=0).exists()


def records(campaign_id: int) -> Generator[dict[str, Any]]:
    """Without the erased."""
    for layer in Layer.objects.filter(campaign=campaign_id).order_by("map", "secret"):
        rows = strokes.standing(layer).order_by("made").values("seat", *Shape.model_fields)
        for row in rows.iterator(AT_ONCE):
            yield {"map": layer.map, "secret": layer.secret, **row}


class Arriving:
    def __init__(self, campaign_id: int, known: Known) -> None:
        self.campaign_id, self.known = campaign_id, known
        self.rows = Rows(Stroke, campaign_id)
        self.layers: dict[tuple[str, bool], Layer] = {}
        self.count = self.weight = 0

    def add(self, raw: Any) -> None:
        self.count += 1
        record = files.checked(_RECORD, raw, f"stroke {self.count}", self.known)
        layer = self._layer(record.map, record.secret)
        weight = weight_of(record.points, record.pressures, record.text)
        layer.turn = layer.standing = layer.standing + 1
        layer.weight, self.weight = layer.weight + weight, self.weight + weight
        too_heavy = layer.weight > strokes.LAYER_BYTES or self.weight > strokes.CAMPAIGN_BYTES
        if too_heavy or layer.standing > strokes.MOST_STROKES:
            raise files.damaged("its maps hold more strokes than a campaign can")
        placing = {"layer_id": layer.pk, "made": layer.turn, "turn": layer.turn}
        with _each_once():
            self.rows.add(vars(record) | placing)

    def _layer(self, map_id: str, secret: bool) -> Layer:
        if (map_id, secret) not in self.layers:
            if len(self.layers) == _MOST_LAYERS:
                raise files.damaged("it has strokes on more maps than a campaign can hold")
            made = Layer.objects.create(campaign_id=self.campaign_id, map=map_id, secret=secret)
            self.layers[map_id, secret] = made
        return self.layers[map_id, secret]

    def flush(self) -> None:
        with _each_once():
            self.rows.flush()
        Layer.objects.bulk_update(self.layers.values(), ["turn", "standing", "weight"], 500)


@contextmanager
def _each_once() -> Iterator[None]:
    try:
        yield
    except IntegrityError:
        raise files.damaged("a stroke is in it twice") from None
