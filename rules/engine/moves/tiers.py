"""Which result a total gives."""

from dataclasses import dataclass, replace

from rules.engine.core.effects import Situation
from rules.engine.moves import totals
from rules.engine.state.pieces import Roll
from rules.schema.dice import Dice
from rules.schema.moves import LOWEST, Move, Result, band
from rules.schema.ruleset import Ruleset

# Where a strong hit starts on the usual two dice.
_STRONG_ON_2D6 = 10


@dataclass
class Tier:
    label: str
    start: int
    result: Result
    grade: str
    # A tier such as 7+ holds weak hits and strong ones.
    strong_from: int | None = None


def tiers(situation: Situation, move: Move, advanced: bool) -> list[Tier]:
    """A move's tiers for this roll, lowest first, with campaign settings applied."""
    rules = situation.table.rules
    versus = move.versus.results if situation.versus and move.versus else {}
    results = versus or move.results
    starts = [(_start(situation, label, result), result) for label, result in results.items()]
    top = move.advanced if advanced and move.advanced else _lent_by_another_move(situation)
    if top and not versus:
        starts = [(at, result) for at, result in starts if at < move.advanced_from]
        starts.append((move.advanced_from, top))
    ends = [start - 1 for start, _ in starts[1:]]
    dice = move.dice or rules.dice
    graded = grades(rules, dice, starts)
    strong_from = _usually_strong(rules, dice) if len(results) == 2 else None
    return [
        Tier(_label(start, end), start, result, grade, None if result.grade else strong_from)
        for (start, result), end, grade in zip(starts, [*ends, None], graded, strict=True)
    ]


def _lent_by_another_move(situation: Situation) -> Result | None:
    lenders = situation.table.rules.advancing.get(situation.move, {})
    return next((top for key, top in lenders.items() if key in situation.profile.moves), None)


def grades(rules: Ruleset, dice: Dice, starts: list[tuple[int, Result]]) -> list[str]:
    """The lowest tier is a miss and the next is weak, unless it starts where strong hits do."""
    usual, totals = _usually_strong(rules, dice), [start for start, _ in starts]
    if usual is not None and (usual in totals or len(totals) < 3):
        strong = usual
    else:
        strong = totals[min(2, len(totals) - 1)]
    return [
        result.grade or ("miss" if start == LOWEST else "strong" if start >= strong else "weak")
        for start, result in starts
    ]


def _usually_strong(rules: Ruleset, dice: Dice) -> int | None:
    """Where a strong hit starts on these dice, going by the game's bare roll."""
    if str(dice) == "2d6":
        return _STRONG_ON_2D6
    if str(dice) != str(rules.dice):
        return None
    bare = [(band(label)[0], result) for label, result in rules.results.items()]
    named = (start for start, result in bare if result.grade == "strong")
    return next(named, bare[min(2, len(bare) - 1)][0])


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

    A shift knows three steps: any strong hit drops to a weak one, and raising stops at strong.
    """
    at = max((n for n, tier in enumerate(ladder) if tier.start <= roll.total), default=0)
    strong = next((n for n, tier in enumerate(ladder) if tier.grade == "strong"), len(ladder) - 1)
    net = sum(by for _, by in totals.shifts(roll))
    for _ in range(min(abs(net), len(ladder))):
        if net < 0:
            at = max(0, min(at, strong) - 1)
        elif at < strong:
            at += 1
    tier = ladder[at]
    is_high = tier.strong_from is not None and roll.total >= tier.strong_from and net >= 0
    return replace(tier, grade="strong") if tier.grade == "weak" and is_high else tier
