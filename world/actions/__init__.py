"""What players and the MC do to people, places and ties."""

from world.actions import ties

__all__ = ["ties"]
