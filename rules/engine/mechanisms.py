"""Importing this registers every mechanism's effects and prompts."""

from rules.engine import (
    advancement,
    attacks,
    choices,
    go_round,
    harm_effects,
    improvements,
    missions,
    roll_calls,
    threats,
    ticks,
)

__all__ = [
    "advancement",
    "attacks",
    "choices",
    "go_round",
    "harm_effects",
    "improvements",
    "missions",
    "roll_calls",
    "threats",
    "ticks",
]
