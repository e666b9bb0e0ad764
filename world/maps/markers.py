"""A pin as a page or an image shows it."""

from dataclasses import dataclass
from functools import cached_property

from campaign.drawing.viewing import View
from rules.engine.core import clocks, tracks
from rules.engine.running import pins
from rules.engine.state.pieces import Figure, Map, Pin, Threat


@dataclass
class Countdown:
    label: str
    value: int
    most: int
    reading: str
    tone: str
    tells_time: bool
    is_secret: bool


@dataclass
class Marker:
    view: View
    pin: Pin
    figure: Figure
    # All that stand on its map.
    among: list[tuple[Pin, Figure]]

    @property
    def is_secret(self) -> bool:
        return self.pin.hidden or (isinstance(self.figure, Threat) and not self.figure.is_known)

    @cached_property
    def whereabouts(self) -> str:
        return pins.whereabouts(self.pin, self.among)

    @property
    def countdown(self) -> Countdown | None:
        table, threat = self.view.table, self.figure
        if not (isinstance(threat, Threat) and threat.has_countdown):
            return None
        spec = tracks.spec_of(table, threat, tracks.COUNTDOWN)
        value = tracks.standing(table, threat, tracks.COUNTDOWN)
        return Countdown(
            label=tracks.label(table, threat, tracks.COUNTDOWN),
            value=value,
            most=threat.length,
            reading=clocks.reading(spec, value),
            tone=spec.tone,
            tells_time=clocks.tells_time(spec),
            is_secret=bool(table.audience(threat, tracks.ITS_COUNTDOWN)),
        )


def on(view: View, drawn: Map) -> list[Marker]:
    standing = pins.standing(view.table, drawn)
    return [Marker(view, pin, figure, standing) for pin, figure in standing]


def without_secrets(view: View, drawn: Map) -> list[Marker]:
    """As the players see them, or will once the map is shown."""
    group = view.for_the_group
    open_pins = [pin for pin in view.table.of(Pin, drawn.id) if not pin.hidden]
    found = [(pin, it) for pin in open_pins if (it := group.table.find(Figure, pin.figure))]
    return [Marker(group, pin, figure, found) for pin, figure in found]
