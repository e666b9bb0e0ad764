"""What the MC does to the table as a whole."""

from play.actions import battles, custom_moves, mc_moves, sessions
from play.exports import characters
from play.packs import actions as packs

__all__ = ["battles", "characters", "custom_moves", "mc_moves", "packs", "sessions"]
