"""How a track reads: "9:00", "2/4", a label of its own, or a signed number."""

from functools import lru_cache

from rules.schema.parts import Clock, Track
from rules.schema.segments import USUAL_SEGMENTS
from rules.typed import clamp, signed

_TIMES = ("0:00", "3:00", "6:00", "9:00", "10:00", "11:00", "12:00")


def tells_time(clock: Clock) -> bool:
    return clock.max == USUAL_SEGMENTS and not clock.labels


def reading(clock: Clock, marked: int) -> str:
    if isinstance(clock, Track) and clock.shape != "countdown":
        return signed(marked) if clock.signed else str(marked)
    marked = clamp(marked, 0, clock.max)
    if tells_time(clock):
        return _TIMES[marked]
    if not marked and clock.labels and clock.unmarked:
        return clock.unmarked
    label = clock.labels[marked - 1] if 0 < marked <= len(clock.labels) else ""
    return label or f"{marked}/{clock.max}"


def end(clock: Clock) -> str:
    return reading(clock, clock.max)


@lru_cache(maxsize=500)
def countdown(length: int, labels: tuple[str, ...] = (), unmarked: str | None = None) -> Track:
    """For a clock that no pack defines. Any of its labels may be blank."""
    return Track.model_construct(
        name="Countdown", max=length, labels=list(labels), unmarked=unmarked
    )
