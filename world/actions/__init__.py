"""What players and the MC do to people, places, the scene and ties."""

from world.actions import faces, people, ties

__all__ = ["faces", "people", "ties"]
