"""A whole game with luck that runs out, seven boxes of harm, and a countdown of named hours."""

import pytest

from tests.memory import MemoryGame
from tests.packs.helpers import GAMES, checked, load_dice
from tests.rules.helpers import deal, refused

NIGHT_SHIFT = (GAMES / "night-shift.yaml").read_text("utf-8")


@pytest.fixture
def hunt():
    """Each has grit +2, wits 0 and uncanny −1."""
    game = MemoryGame(packs=[NIGHT_SHIFT])
    return game, game.player("Ida", "veteran"), game.player("Joss", "veteran")


@pytest.mark.parametrize("path", sorted(GAMES.glob("*.yaml")), ids=lambda path: path.stem)
def test_each_test_game_loads_without_a_warning(path):
    assert not checked(path.read_text("utf-8"))


def test_fortune_makes_a_miss_a_12_and_takes_back_its_harm_and_its_lesson(hunt, monkeypatch):
    _, ida, _ = hunt
    load_dice(monkeypatch, d4=[3])
    roll = ida.roll("wade-in", 3)
    assert (ida["wounds"], ida["bleeding"], ida["lessons"]) == (5, True, 1)
    ida.do("boost", roll=roll.id, boost="Fortune")
    assert (ida.last_roll.total, ida["fortune"]) == (12, 1)
    assert (ida["wounds"], ida["bleeding"], ida["lessons"]) == (1, False, 0)


def test_fortune_saves_even_from_a_roll_that_killed(hunt):
    _, ida, _ = hunt
    ida.set(wounds=5)
    roll = ida.roll("wade-in", 3)
    assert ida["dead"]
    ida.do("boost", roll=roll.id, boost="Fortune")
    assert (ida["wounds"], ida["dead"]) == (6, False)


def test_no_earlier_roll_can_be_changed_by_someone_who_has_died_since(hunt):
    game, ida, _ = hunt
    roll = ida.roll("wade-in", 3)
    deal(game, ida, harm=8)
    with refused("dead"):
        ida.do("boost", roll=roll.id, boost="Fortune")


def test_the_seventh_fortune_is_the_last_and_the_mc_hears_of_it(hunt):
    game, ida, _ = hunt
    ida.set(fortune=6)
    ida.do("boost", roll=ida.roll("stat:wits", 2).id, boost="Fortune")
    assert [prompt.data["text"] for prompt in game.mc.prompts()] == ["Ida is doomed."]
    with refused("needs-unmet"):
        ida.do("boost", roll=ida.roll("stat:wits", 2).id, boost="Fortune")
    with refused("needs-unmet"):
        ida.roll("near-thing")


def test_fortune_turns_one_blow_aside_however_hard(hunt):
    game, ida, _ = hunt
    ida.roll("near-thing")
    deal(game, ida, harm=9)
    assert (ida["wounds"], ida["dead"], ida["fortune"]) == (0, False, 1)
    deal(game, ida, harm=2)
    assert ida["wounds"] == 2


def test_the_fourth_wound_bleeds_and_the_eighth_kills(hunt):
    game, ida, _ = hunt
    states = []
    for harm in (3, 1, 3, 1):
        deal(game, ida, harm=harm)
        states.append((ida["wounds"], ida["bleeding"], ida["dead"]))
    assert states == [(3, False, False), (4, True, False), (7, True, False), (7, True, True)]


def test_a_hunter_with_seven_wounds_still_acts(hunt):
    _, ida, joss = hunt
    ida.set(wounds=7)
    joss.set(wounds=6)
    ida.roll("patch-up", 8, whom=joss.id)
    assert (joss["wounds"], joss["bleeding"]) == (5, False)


def test_a_case_counts_down_by_its_own_hours(hunt):
    game, _, _ = hunt
    case = game.threat("The Drowned Choir", "case")
    game.mc.do("mark", holder=case.id, track="countdown", to=2)
    assert game.said.splitlines()[1:] == ["Noon", "Long shadows"]
    game.mc.do("mark", holder=case.id, track="countdown", to=6)
    assert game.said.splitlines()[-1] == "Witching hour"
