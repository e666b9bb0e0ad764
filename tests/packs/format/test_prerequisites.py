"""Moves that require or replace others."""

import pytest

from rules.engine.core.profile import Profile
from rules.engine.state.pieces import Prompt
from tests.memory import MemoryGame
from tests.packs.helpers import extension, refusal_in_game
from tests.rules.helpers import refused

WARDEN = extension(
    "warden",
    """playbooks:
  warden:
    name: Warden
    stat_lines: [{cool: 1}]
    starting_moves: [study]
    optional_moves: [steel, bark, iron, roots, glare, scholar]
    choose_moves: 2
moves:
  study: {name: Study, effects: [{pick: own-move}]}
  scholar: {name: Scholar, replaces: study}
  bark: {name: Bark, adjusts: [{stat: armor, add: 1}]}
  iron: {name: Iron, replaces: bark, adjusts: [{stat: armor, add: 2}]}
  steel: {name: Steel, replaces: iron, adjusts: [{stat: armor, add: 3}]}
  roots: {name: Roots, requires: bark}
  glare: {name: Glare, replaces: go-aggro}
  gift: {name: Gift, common: true, effects: [{grant: iron}]}""",
)


def at_the_moves():
    game = MemoryGame(packs=[WARDEN])
    oak = game.join("Oak")
    for answers in ({"playbook": "warden"}, {"name": "Oak"}, {"line": "0"}):
        step(oak, answers)
    return game, oak


def step(person, answers):
    person.do("create", answers, character=person.id, step=person.sheet.step)


def warden(*moves):
    game, oak = at_the_moves()
    step(oak, {"moves": list(moves)})
    step(oak, {})
    return game, oak


def profile(person):
    return Profile(person.table, person.sheet)


def learn(person, move):
    if not person.table.of(Prompt, person.id):
        person.roll("study")
    person.do("answer", {"moves": move}, prompt=person.table.of(Prompt, person.id)[0].id)


def test_in_creation_one_pick_may_rest_on_the_other():
    _, oak = at_the_moves()
    for picks in (["iron", "glare"], ["steel", "iron"]):
        with refused("option-refused"):
            step(oak, {"moves": picks})
    step(oak, {"moves": ["iron", "bark"]})
    assert oak.sheet.moves == ["study", "iron"]


def test_going_back_in_creation_starts_the_picks_afresh():
    _, oak = at_the_moves()
    for picks, moves in [
        (["scholar", "bark"], {"scholar", "bark"}),
        (["bark", "iron"], {"study", "iron"}),
        (["bark", "roots"], {"study", "bark", "roots"}),
    ]:
        step(oak, {"moves": picks})
        assert set(oak.sheet.moves) == moves
        oak.do("create-back", character=oak.id, step=oak.sheet.step)
    with refused("option-refused"):
        step(oak, {"moves": ["roots", "glare"]})


def test_a_move_takes_the_place_of_another_which_still_counts_as_had():
    game, oak = warden("bark", "glare")
    with refused("option-refused"):
        learn(oak, "steel")
    before = game.snapshot.pieces
    learn(oak, "iron")
    assert "Oak gains the move Iron, in place of Bark." in game.said
    assert profile(oak).number("armor") == 2
    game.take_back_newest()
    assert game.snapshot.pieces == before
    for move in ("iron", "steel", "roots"):
        learn(oak, move)
    assert oak.sheet.moves == ["study", "glare", "steel", "roots"]
    assert profile(oak).number("armor") == 3
    with refused("not-on-offer"):
        learn(oak, "bark")


def test_a_basic_move_can_be_replaced():
    _, oak = warden("bark", "glare")
    assert "go-aggro" not in profile(oak).moves
    oak.do("edit-moves", {"kept": ["study", "bark"]}, character=oak.id)
    assert "go-aggro" in profile(oak).moves
    assert oak.sheet.moves == ["study", "bark"]


def test_by_hand_the_same_rules_hold_unless_the_mc_overrules():
    game, oak = warden("bark", "roots")
    with refused("move-required"):
        oak.do("edit-moves", {"kept": ["study", "roots"]}, character=oak.id)
    with refused("option-refused"):
        oak.do("edit-moves", {"kept": ["study"], "new": "iron"}, character=oak.id)
    oak.do("edit-moves", {"kept": oak.sheet.moves, "new": "iron"}, character=oak.id)
    oak.do("edit-moves", {"kept": ["study", "roots"]}, character=oak.id)
    assert oak.sheet.moves == ["study", "roots", "bark"]
    game.mc.do("edit-moves", {"kept": ["study"], "new": "steel"}, character=oak.id, anyway=1)
    assert oak.sheet.moves == ["study", "steel"]


def test_a_move_is_not_granted_to_someone_who_lacks_what_it_rests_on():
    game, oak = warden("scholar", "glare")
    oak.roll("gift")
    assert "Take Bark before Iron." in game.said
    assert "iron" not in oak.sheet.moves


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("name: Bark,", "name: Bark, requires: steel,", "leads back to the move itself"),
        ("name: Gift,", "name: Gift, requires: bark,", "use `when` instead"),
        ("replaces: study", "replaces: stuyd", "did you mean “study”"),
    ],
)
def test_a_move_that_nobody_could_take_is_refused(old, new, cause):
    assert cause in refusal_in_game(WARDEN.replace(old, new))
