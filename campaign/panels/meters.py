"""A track on screen. Each is a panel of its own, so a mark redraws nothing else."""

from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from rules.engine.core import tracks
from rules.engine.state.pieces import Holder
from rules.engine.state.table import Table


class Meter:
    def __init__(self, table: Table, holder: Holder, key: str) -> None:
        self.table = table
        self.holder = holder
        self.track = key
        self.spec = spec = tracks.spec_of(table, holder, key)
        self.name, self.shape = spec.name, spec.shape

    @property
    def value(self) -> int:
        return tracks.value(self.holder, self.track)

    @property
    def captions(self) -> list[str]:
        """One for each value, so that the page can show it before the server has answered."""
        return [tracks.caption(self.spec, value) for value in range(self.most + 1)]

    @property
    def most(self) -> int:
        return tracks.most(self.table, self.holder, self.spec)


@panel("meter", "parts/meter.html", shared=True)
def meter(view: View, holder_id: str, key: str, style: str, *options: str) -> Context:
    table = view.table
    found = Meter(table, table.get(Holder, holder_id), key)
    spec, value = found.spec, found.value
    return {
        "style": style,
        "editable": "editable" in options,
        "named": "named" in options,
        "holder": holder_id,
        "track": key,
        "spec": spec,
        # What a screen reader calls it: "Gabi: Charge".
        "label": tracks.label(table, found.holder, key),
        "value": value,
        "least": spec.min if spec.shape == "counter" else 0,
        "most": found.most,
        "reading": tracks.reading(spec, value),
        "meter": found,
    }
