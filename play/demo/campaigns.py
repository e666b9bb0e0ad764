"""Campaigns in mid-play."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.db import transaction

from campaign.models import Campaign
from campaign.seats import joining
from play.demo import cold_storage, drowned_interstate, scripts
from play.demo.sitter import Sitter
from play.demo.steps import (
    end_session_weeks_ago,
    seat_player,
)


def _from_script(script: scripts.Script, mc: Sitter) -> None:
    players = {name: seat_player(mc, name, **answers) for name, answers in script.players.items()}
    for step in script.steps:
        if step.weeks_ago:
            end_session_weeks_ago(mc, list(players.values()), **step.weeks_ago)
        else:
            step.take(players[step.by] if step.by else mc)


DEMOS: dict[str, tuple[str, Callable[[Sitter], None]]] = {
    "apocalypse-world": ("The Drowned Interstate", drowned_interstate.play),
    "eclipse-phase-uncharted": ("Cold Storage", cold_storage.play),
    **{game: (each.name, partial(_from_script, each)) for game, each in scripts.found().items()},
}


def build(game: str, **fields: Any) -> Campaign:
    name, play = DEMOS[game]
    with transaction.atomic():
        mc = Sitter(joining.found(name, game, **fields))
        mc.do("link-saved")
        play(mc)
    return mc.snapshot.campaign


def standing() -> list[Campaign]:
    """The demos that `--demo` serves, created if they are missing."""
    return [Campaign.objects.filter(demo=game).first() or build(game, demo=game) for game in DEMOS]
