import pytest

from tests.memory import game_for
from tests.table import AW


@pytest.fixture
def game(request):
    return game_for(request, AW)
