"""What the MC does to the table as a whole."""

from play.actions import battles, custom_moves, letters, mc_moves, session_zero, sessions
from play.exports import characters
from play.packs import actions as packs

__all__ = [
    "battles",
    "characters",
    "custom_moves",
    "letters",
    "mc_moves",
    "packs",
    "session_zero",
    "sessions",
]
