"""A track, ready to be drawn."""

from dataclasses import dataclass

from rules.engine import tracks
from rules.engine.pieces import Holder
from rules.engine.table import Table


@dataclass(slots=True)
class Meter:
    holder: str
    track: str
    name: str
    # What a screen reader calls it: "Gabi: Charge".
    label: str
    shape: str
    tone: str
    signed: bool
    value: int
    least: int
    most: int
    reading: str
    caption: str


def meter(table: Table, holder: Holder, key: str) -> Meter:
    spec, value = tracks.spec_of(table, holder, key), holder.tracks.get(key, 0)
    return Meter(
        holder=holder.id,
        track=key,
        name=spec.name,
        label=tracks.label(table, holder, key),
        shape=spec.shape,
        tone=spec.tone,
        signed=spec.signed,
        value=value,
        least=spec.min if spec.shape == "counter" else 0,
        most=tracks.most(table, holder, spec),
        reading=tracks.reading(spec, value),
        caption=tracks.caption(spec, value),
    )
