"""What a campaign's last few writes touched, so that another process reads only that again.

It is kept on the campaign's row. A new stamp that comes by any other way simply ends it.
"""

from typing import Any, NamedTuple

from campaign.models import Campaign

_STEPS_KEPT = 8
_MOST_PIECES = 40


class Step(NamedTuple):
    # The stamp that it started from.
    stamp: int
    pieces: list[str]
    # It changed seats, settings or earlier entries too.
    rows: bool


def extended(campaign: Campaign, stamp: int, pieces: set[str], *, rows: bool) -> list[object]:
    """The trail after a write that will give the campaign this stamp."""
    if len(pieces) > _MOST_PIECES:
        return []
    return [*_steps(campaign)[1 - _STEPS_KEPT :], [campaign.stamp, sorted(pieces), rows], stamp]


def since(campaign: Campaign, stamp: int) -> list[Step]:
    """The writes that led from an earlier stamp to this campaign, or none if they are not known."""
    steps = [Step(*step) for step in _steps(campaign)]
    return next((steps[n:] for n, step in enumerate(steps) if step.stamp == stamp), [])


def _steps(campaign: Campaign) -> list[list[Any]]:
    return campaign.trail[:-1] if campaign.trail[-1:] == [campaign.stamp] else []
