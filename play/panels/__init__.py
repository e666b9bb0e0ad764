"""The dashboard, the table screen, and what players see of battles and threats."""

from play.panels import battle, dashboard, mc_moves, screen, seating, shared_things, threats

__all__ = ["battle", "dashboard", "mc_moves", "screen", "seating", "shared_things", "threats"]
