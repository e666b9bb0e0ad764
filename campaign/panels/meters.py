"""A track on screen. Each is a panel of its own, so a mark redraws nothing else."""

from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from rules.engine.core import clocks, tracks
from rules.engine.state.pieces import Holder, Threat, kind_of
from rules.engine.state.table import Table

# A longer label is shown beside its clock. marks.js has the same number.
_FITS_A_FACE = 5


class Meter:
    def __init__(self, table: Table, holder: Holder, key: str) -> None:
        self.table = table
        self.holder = holder
        self.track = key
        self.spec = spec = tracks.spec_of(table, holder, key)
        self.name, self.shape = spec.name, spec.shape

    @property
    def value(self) -> int:
        return tracks.standing(self.table, self.holder, self.track)

    @property
    def captions(self) -> list[str]:
        """One for each value, so that the page can show it before the server has answered."""
        return [self._caption(value) for value in range(self.most + 1)]

    def _caption(self, value: int) -> str:
        reading = clocks.reading(self.spec, value)
        unfit = reading if len(reading) > _FITS_A_FACE else ""
        return ": ".join(filter(None, [unfit, tracks.caption(self.spec, value)]))

    @property
    def readings(self) -> list[str]:
        """Likewise, for a countdown that does not tell the time."""
        if self.shape != "countdown" or clocks.tells_time(self.spec):
            return []
        return [clocks.reading(self.spec, value) for value in range(self.most + 1)]

    @property
    def most(self) -> int:
        return tracks.most(self.table, self.holder, self.spec)


def _is_open(group: View, holder_id: str, key: str, *_: str) -> bool:
    """Players may know a threat, and still not see its tracks. The MC's own have their buttons."""
    if key in group.rules.tracks and group.rules.tracks[key].changed_by == "mc":
        return False
    return kind_of(holder_id) != Threat.kind and group.table.find(Holder, holder_id) is not None


@panel("meter", "parts/meter.html", shared=True, is_open=_is_open)
def meter(view: View, holder_id: str, key: str, style: str, *options: str) -> Context:
    table = view.table
    found = Meter(table, table.get(Holder, holder_id), key)
    spec, value = found.spec, found.value
    reading = clocks.reading(spec, value)
    return {
        "style": style,
        "editable": "editable" in options and (view.is_mc or spec.changed_by != "mc"),
        "named": "named" in options,
        "holder": holder_id,
        "track": key,
        "spec": spec,
        # What a screen reader calls it: "Gabi: Charge".
        "label": tracks.label(table, found.holder, key),
        "value": value,
        "least": spec.least,
        "most": found.most,
        "reading": reading,
        "on_the_face": reading if len(reading) <= _FITS_A_FACE else f"{value}/{found.most}",
        "tells_time": clocks.tells_time(spec) and found.most == spec.max,
        "meter": found,
    }
