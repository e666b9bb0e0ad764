"""A long list shows its start. The rest is a later panel, drawn only while it is unfolded."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

FIRST_FEW = 12
# Unfolding is not worth a tap for fewer than this.
_FEWEST_FOLDED = 4


def first_few(things: Sequence[T]) -> Sequence[T]:
    return things if len(things) < FIRST_FEW + _FEWEST_FOLDED else things[:FIRST_FEW]


def the_rest(things: Sequence[T]) -> Sequence[T]:
    return things[len(first_few(things)) :]
