"""People, places, the scene and ties, as each seat may see them."""

from world.panels import card, people, scene, ties

__all__ = ["card", "people", "scene", "ties"]
