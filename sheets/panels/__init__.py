"""What a character looks like on screen."""

from sheets.panels import arms, member, moves, page, sheet, suit, tray

__all__ = ["arms", "member", "moves", "page", "sheet", "suit", "tray"]
