"""Two whole games in which what people are to each other is counted, rolled and spent."""

import pytest

from rules.engine.state.pieces import Prompt, Threat, Tie
from rules.engine.state.table import GAME
from tests.memory import MemoryGame
from tests.packs.helpers import GAMES
from tests.rules.helpers import refused

CAPES = (GAMES / "young-capes.yaml").read_text("utf-8")
HEARTSTRINGS = (GAMES / "heartstrings.yaml").read_text("utf-8")


def made(game, name, playbook):
    person = game.join(name)
    while person.sheet.step:
        answers = {"playbook": playbook, "name": name, "line": "0"}
        person.do("create", answers, character=person.id, step=person.sheet.step)
    return person


def npc(game, name):
    game.mc.do("add-person", {"line": name})
    return game.table.all(Threat)[-1]


def ties(game):
    table = game.table
    named = {each.id: each.name for each in (*table.party(), *table.all(Threat))}
    return {(named[tie.owner], named[tie.other]): tie.value for tie in table.all(Tie)}


def answer(person, **answers):
    waiting = person.table.all(Prompt)
    mine = [p for p in waiting if (p.for_mc if person.seat.is_mc else p.owner == person.id)]
    person.do("answer", answers, prompt=mine[0].id)


@pytest.fixture
def school():
    game = MemoryGame(packs=[HEARTSTRINGS])
    return game, made(game, "Lux", "siren"), made(game, "Moth", "wraith"), npc(game, "Coach")


def test_threads_are_won_on_anyone_and_spent_on_that_very_person(school):
    game, lux, moth, coach = school
    for _ in range(2):
        lux.roll("entice", 8, whom=coach.id)
    assert ties(game) == {("Lux", "Coach"): 2}
    with refused("cannot-afford"):
        lux.do("boost", roll=lux.roll("entice", 5, whom=moth.id).id, boost="Pull a thread")
    roll = lux.roll("freeze-out", 7, whom=coach.id)
    assert lux["growth"] == 1
    lux.do("boost", roll=roll.id, boost="Pull a thread")
    assert (lux.last_roll.total, lux["growth"], ties(game)) == (7, 0, {("Lux", "Coach"): 1})


def test_the_last_thread_can_win_the_next(school):
    game, lux, _, coach = school
    lux.roll("entice", 8, whom=coach.id)
    lux.do("boost", roll=lux.roll("entice", 7, whom=coach.id).id, boost="Pull a thread")
    assert (lux.last_roll.tier, ties(game)) == ("10+", {("Lux", "Coach"): 1})


def test_a_thread_that_a_miss_gave_comes_off_though_more_came_since(school):
    game, lux, _, coach = school
    lux.roll("entice", 8, whom=coach.id)
    first = lux.roll("entice", 4, whom=coach.id)
    lux.roll("entice", 2, whom=coach.id)
    lux.do("boost", roll=first.id, boost="Pull a thread")
    assert (ties(game), lux["growth"], game.table.all(Prompt)) == ({("Coach", "Lux"): 1}, 1, [])


def test_an_npc_holds_threads_too_which_the_mc_spends_and_a_move_cuts(school):
    game, _, moth, coach = school
    for _ in range(2):
        moth.roll("entice", 2, whom=coach.id)
    game.mc.do("roll", {"whom": coach.id}, character=moth.id, move="be-tugged")
    answer(moth)
    moth.roll("freeze-out", 7, whom=coach.id)
    with refused("not-on-offer"):
        answer(moth, picks="take")
    answer(moth, picks="cut")
    assert ties(game) == {}
    with refused("needs-unmet"):
        game.mc.do("roll", {"whom": coach.id}, character=moth.id, move="be-tugged")


def test_only_those_on_whom_you_have_a_thread_can_be_tempted(school):
    game, lux, moth, _ = school
    lux.roll("all-eyes")
    assert ties(game) == {("Moth", "Lux"): 1}
    (thread,) = game.table.all(Tie)
    with refused("not-on-offer"):
        lux.roll("tug", thread=thread.id)
    moth.roll("tug", thread=thread.id)
    answer(lux, picks="give-in")
    assert (ties(game), lux["growth"], moth["growth"]) == ({}, 2, 0)


def test_a_rumour_about_someone_can_be_used_against_them(school):
    _, lux, moth, coach = school
    moth.roll("freeze-out", 7, whom=lux.id)
    answer(moth, picks="rumour")
    roll = moth.roll("freeze-out", 4, whom=lux.id)
    moth.do("toggle", roll=roll.id, name="a rumour", on=1)
    assert moth.last_roll.total == 7
    assert len(moth.roll("freeze-out", 4, whom=coach.id).modifiers) == 1


@pytest.fixture
def squad():
    game = MemoryGame(packs=[CAPES])
    heroes = [made(game, name, "heir") for name in ("Volt", "Wren", "Zip")]
    return game, *heroes, npc(game, "Mayor")


def test_the_pool_is_reset_once_and_spent_one_each_on_a_friends_roll(squad):
    game, volt, wren, zip_, mayor = squad
    game.mc.do("mark", holder=GAME, track="unity", to=4)
    game.start_session()
    volt.roll("form-up")
    assert wren["unity"] == 3
    roll = volt.roll("clash", 3, whom=mayor.id)
    wren.roll("pitch-in", on=roll.id)
    with refused("helped-already"):
        wren.roll("pitch-in", on=roll.id)
    assert volt["promise"] == 1
    zip_.roll("pitch-in", on=roll.id)
    assert (volt.last_roll.total, volt["promise"], volt["unity"]) == (7, 0, 1)


def test_spending_the_pool_on_yourself_shifts_your_labels(squad):
    game, volt, _, _, mayor = squad
    game.start_session()
    volt.do("boost", roll=volt.roll("clash", 8, whom=mayor.id).id, boost="Go it alone")
    answer(volt, up="menace", down="ordinary")
    assert volt.sheet.stats == {"menace": 3, "guardian": 0, "ordinary": -2}
    assert (volt.last_roll.total, volt["unity"]) == (12, 0)


def test_sway_is_had_or_not_and_giving_it_twice_lets_them_shift_you(squad):
    game, volt, wren, _, mayor = squad
    for other, shifter in ((wren, wren), (mayor, game.mc)):
        volt.roll("open-up", whom=other.id)
        assert "gains Sway over Volt" in game.said
        assert game.table.all(Prompt) == []
        volt.roll("open-up", whom=other.id)
        answer(shifter, up="menace", down="guardian")
    assert ties(game) == {("Wren", "Volt"): 1, ("Mayor", "Volt"): 1}
    # The second shift would pass +3, so a mood is marked in its place.
    answer(volt, picks="shaken")
    assert volt.sheet.stats == {"menace": 3, "guardian": -1, "ordinary": -1}
    assert volt.roll("clash", 9, whom=mayor.id).total == 10


def test_sway_adds_to_rolls_at_that_person_and_is_given_up_for_more(squad):
    game, volt, wren, zip_, _ = squad
    for hero in (wren, zip_):
        hero.roll("open-up", whom=volt.id)
    assert wren.roll("clash", 8, whom=volt.id).total == 10
    roll = volt.roll("clash", 8, whom=wren.id, modifier=1)
    assert roll.total == 12
    volt.do("boost", roll=roll.id, boost="Use up your Sway")
    assert (volt.last_roll.total, ties(game)) == (12, {("Volt", "Zip"): 1})
    with refused("needs-unmet"):
        volt.roll("undercut", on=wren.last_roll.id)
    volt.roll("undercut", on=zip_.roll("stat:menace", 6).id)
    assert (zip_.last_roll.total, zip_["promise"], ties(game)) == (6, 1, {})


def test_only_sway_that_someone_has_can_be_shrugged_off(squad):
    game, volt, _, _, mayor = squad
    with refused("needs-unmet"):
        volt.roll("shrug-off", 7, whom=mayor.id)
    volt.roll("open-up", whom=mayor.id)
    volt.roll("shrug-off", 7, whom=mayor.id)
    assert "Mayor loses Sway over Volt" in game.said
    assert ties(game) == {}
