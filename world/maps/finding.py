"""Maps and their labels, for the search."""

from collections.abc import Iterator

from campaign.drawing.viewing import View
from campaign.search.on_the_table import Found, more_to_search
from rules.engine.state.pieces import Map
from world.maps import strokes
from world.maps.actions import address


@more_to_search.register
def _maps(view: View) -> Iterator[Found]:
    known = {each.id: each for each in view.table.all(Map)}
    for drawn in known.values():
        yield Found("Map", drawn.name, [], address(drawn))
    for map_id, text in strokes.labels(view.campaign.pk, known, with_secrets=view.is_mc):
        yield Found(f"{known[map_id].name} · Label", text, [], address(known[map_id]))
