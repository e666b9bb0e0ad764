"""People, places and ties, as each seat may see them."""

from world.panels import ties

__all__ = ["ties"]
