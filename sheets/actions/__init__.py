"""What players and the MC do to characters."""

from sheets.actions import belongings, editing, growth, lifecycle, rolling

__all__ = ["belongings", "editing", "growth", "lifecycle", "rolling"]
