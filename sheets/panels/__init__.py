"""What a character looks like on screen."""

from sheets.panels import arms, equipment, member, moves, page, sheet, spells, suit, tray

__all__ = ["arms", "equipment", "member", "moves", "page", "sheet", "spells", "suit", "tray"]
