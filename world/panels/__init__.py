"""People, places, the scene, ties and maps, as each seat may see them."""

from world.maps import panels as maps
from world.panels import card, holdings, people, scene, tie_graph, ties

__all__ = ["card", "holdings", "maps", "people", "scene", "tie_graph", "ties"]
