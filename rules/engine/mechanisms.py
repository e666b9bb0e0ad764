"""Importing this registers every mechanism's effects and prompts."""

from rules.engine import (
    advancement,
    attacks,
    choices,
    go_round,
    improvements,
    missions,
    rolls,
    threats,
    ticks,
)

__all__ = [
    "advancement",
    "attacks",
    "choices",
    "go_round",
    "improvements",
    "missions",
    "rolls",
    "threats",
    "ticks",
]
