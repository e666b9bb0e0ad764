"""Which result a total gives."""

from dataclasses import dataclass

from rules.engine.pieces import Roll
from rules.engine.scene import Scene
from rules.schema.moves import LOWEST, Move, Result, band

ADVANCED_FROM = 12
STRONG_FROM = 10


@dataclass
class Tier:
    label: str
    start: int
    result: Result

    @property
    def grade(self) -> str:
        return "miss" if self.start == LOWEST else "strong" if self.start >= STRONG_FROM else "weak"


def tiers(scene: Scene, move: Move, advanced: bool) -> list[Tier]:
    """A move's tiers for this roll, lowest first, with campaign settings applied."""
    versus = move.versus.results if scene.target and move.versus else {}
    settings = scene.table.game.settings
    starts = [
        (next((at for key, at in r.starts_at.items() if settings.get(key)), band(label)[0]), r)
        for label, r in (versus or move.results).items()
    ]
    if advanced and move.advanced and not versus:
        starts = [(at, result) for at, result in starts if at < ADVANCED_FROM]
        starts.append((ADVANCED_FROM, move.advanced))
    ends = [start - 1 for start, _ in starts[1:]]
    return [
        Tier(_label(start, end), start, result)
        for (start, result), end in zip(starts, [*ends, None], strict=True)
    ]


def _label(start: int, end: int | None) -> str:
    if end is None:
        return "any" if start == LOWEST else f"{start}+"
    return f"{end}−" if start == LOWEST else f"{start}–{end}" if end > start else str(start)


def reached(ladder: list[Tier], roll: Roll) -> Tier:
    """The tier of a roll's total, moved by each shift in turn.

    A shift knows three steps: any strong hit drops to the tier below 10, and raising stops at 10.
    """
    at = max((n for n, tier in enumerate(ladder) if tier.start <= roll.total), default=0)
    strong = next((n for n, tier in enumerate(ladder) if tier.grade == "strong"), len(ladder) - 1)
    for shift in roll.shifts:
        if shift["value"] < 0:
            at = max(0, min(at, strong) - 1)
        elif at < strong:
            at += 1
    return ladder[at]
