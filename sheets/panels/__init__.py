"""What a character looks like on screen."""

from sheets.panels import member, moves, page, sheet, suit, tray

__all__ = ["member", "moves", "page", "sheet", "suit", "tray"]
