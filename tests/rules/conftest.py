import pytest

from tests.memory import game_for
from tests.table import AW, EPU


@pytest.fixture
def game(request):
    return game_for(request, AW)


@pytest.fixture
def epu(request):
    return game_for(request, EPU)


@pytest.fixture
def charged(gabi):
    """Gabi, charged up at no cost."""
    gabi.set(charged=True)
    return gabi


@pytest.fixture
def gm(epu):
    return epu.mc


@pytest.fixture
def ione(epu):
    """Cognition +2, Intuition +1, Coordination +1, Somatics 0, Savvy 0, Willpower −1."""
    return epu.player("Ione", "transhuman", trigger="A secret is found", aim="savvy")


@pytest.fixture
def vesh(epu):
    """Willpower +1, and 0 in the rest."""
    stats = dict.fromkeys(epu.table.rules.stats, 0) | {"willpower": 1, "typed": "yes"}
    return epu.player("Vesh", "transhuman", trigger="A fight is stopped", source="Scum", **stats)
