"""People, places, the scene and ties, as each seat may see them."""

from world.panels import card, holdings, people, scene, tie_graph, ties

__all__ = ["card", "holdings", "people", "scene", "tie_graph", "ties"]
