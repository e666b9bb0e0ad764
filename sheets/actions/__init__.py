"""What players and the MC do to characters."""

from sheets.actions import (
    belongings,
    editing,
    growth,
    hit_points,
    lifecycle,
    private_rolls,
    rolling,
    spells,
)

__all__ = [
    "belongings",
    "editing",
    "growth",
    "hit_points",
    "lifecycle",
    "private_rolls",
    "rolling",
    "spells",
]
