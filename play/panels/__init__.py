"""The dashboard, the table screen, and what players see of battles and threats."""

from play.panels import (
    battle,
    dashboard,
    letters,
    mc_moves,
    screen,
    seating,
    session_zero,
    shared_things,
    threats,
)

__all__ = [
    "battle",
    "dashboard",
    "letters",
    "mc_moves",
    "screen",
    "seating",
    "session_zero",
    "shared_things",
    "threats",
]
