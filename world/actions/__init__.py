"""What players and the MC do to people, places, the scene, ties and maps."""

from world.actions import faces, giving, people, ties
from world.maps import actions as maps
from world.maps import drawing, finding

__all__ = ["drawing", "faces", "finding", "giving", "maps", "people", "ties"]
