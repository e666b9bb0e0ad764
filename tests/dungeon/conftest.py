import pytest

from tests.dungeon import helpers


@pytest.fixture
def game():
    return helpers.table()


@pytest.fixture
def brann(game):
    return helpers.fighter(game)
