"""What players and the MC do to characters."""

from sheets.actions import belongings, editing, growth, lifecycle, private_rolls, rolling

__all__ = ["belongings", "editing", "growth", "lifecycle", "private_rolls", "rolling"]
