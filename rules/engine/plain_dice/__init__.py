"""Dice that belong to no move, as people type them."""
