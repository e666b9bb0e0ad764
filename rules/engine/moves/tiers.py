"""Which result a total gives."""

from dataclasses import dataclass

from rules.engine.core.effects import Situation
from rules.engine.state.pieces import Roll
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
        if self.start == LOWEST:
            return "miss"
        return "strong" if self.start >= STRONG_FROM else "weak"


def tiers(situation: Situation, move: Move, advanced: bool) -> list[Tier]:
    """A move's tiers for this roll, lowest first, with campaign settings applied."""
    versus = move.versus.results if situation.versus and move.versus else {}
    results = versus or move.results
    starts = [(_start(situation, label, result), result) for label, result in results.items()]
    if advanced and move.advanced and not versus:
        starts = [(at, result) for at, result in starts if at < ADVANCED_FROM]
        starts.append((ADVANCED_FROM, move.advanced))
    ends = [start - 1 for start, _ in starts[1:]]
    return [
        Tier(_label(start, end), start, result)
        for (start, result), end in zip(starts, [*ends, None], strict=True)
    ]


def _start(situation: Situation, label: str, result: Result) -> int:
    moved = (
        start for setting, start in result.starts_at.items() if situation.table.ruling(setting)
    )
    return next(moved, band(label)[0])


def _label(start: int, end: int | None) -> str:
    if end is None:
        return "any" if start == LOWEST else f"{start}+"
    if start == LOWEST:
        return f"{end}−"
    return f"{start}–{end}" if end > start else str(start)


def typeset(label: str) -> str:
    """A tier as a pack writes it, with a real minus sign or dash: 6− or 7–9."""
    return f"{label[:-1]}−" if label.endswith("-") else label.replace("-", "–")


def reached(ladder: list[Tier], roll: Roll) -> Tier:
    """The tier of a roll's total, moved by its shifts. One up and one down cancel out.

    A shift knows three steps: any strong hit drops to the tier below 10, and raising stops at 10.
    """
    at = max((n for n, tier in enumerate(ladder) if tier.start <= roll.total), default=0)
    strong = next((n for n, tier in enumerate(ladder) if tier.grade == "strong"), len(ladder) - 1)
    net = sum(shift["value"] for shift in roll.shifts)
    for _ in range(min(abs(net), len(ladder))):
        if net < 0:
            at = max(0, min(at, strong) - 1)
        elif at < strong:
            at += 1
    return ladder[at]
