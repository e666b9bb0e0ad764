"""What players and the MC do to people, places, the scene and ties."""

from world.actions import faces, giving, people, ties

__all__ = ["faces", "giving", "people", "ties"]
