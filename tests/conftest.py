"""One fixed cast: the MC, Gabi the dolphin, and Rook and Marlow on blank playbooks."""

import pytest

from tests.discord import StandIn
from tests.table import EPU, Game


@pytest.fixture
def game(db):
    return Game()


@pytest.fixture
def epu(db):
    return Game(EPU)


@pytest.fixture
def mc(game):
    return game.mc


@pytest.fixture
def gabi(game):
    return game.dolphin()


@pytest.fixture
def rook(game):
    return game.blank("Rook")


@pytest.fixture
def marlow(game):
    return game.blank("Marlow")


@pytest.fixture
def discord(settings):
    with StandIn() as stand_in:
        settings.SITCH_DISCORD_URL = stand_in.url
        yield stand_in
