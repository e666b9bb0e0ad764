"""A playbook's further picks of moves, and the blanks that a player fills in."""

import pytest

from rules.engine.characters.creation import Creation
from rules.engine.core.effects import with_numbers
from tests.memory import MemoryGame
from tests.packs.helpers import checked
from tests.rules.helpers import asked, offered, refused

VOWS = """
format: 2
key: vows
name: Vows
stats: {wit: {name: Wit}}
results: {7+: {text: Good.}, 6-: {text: Bad.}}
moves:
  study: {name: Study, common: true, effects: [{pick: own-move}]}
  turn: {name: Turn, common: true, effects: [{pick: playbook}]}
  swear: {name: Swear, common: true, effects: [{grant: avenge}]}
  tame: {name: Tame, common: true, effects: [{equip: beast}]}
  quick: {name: Quick}
  quiet: {name: Quiet}
  shield:
    name: Shield
    text: Stand before {ward}.
    blanks: {ward: {name: Whom you shield}}
    effects: [{say: "{name} bleeds for {ward}."}]
  hoard: {name: Hoard}
  avenge: {name: Avenge, blanks: {foe: {name: Your foe}}}
kits:
  beast:
    name: Beast
    groups: {kind: {name: Kind, options: {hound: {name: Hound, blanks: {call: {name: Its call}}}}}}
playbooks:
  knight:
    name: Knight
    optional_moves: [quick, quiet]
    choose_moves: 1
    move_groups: {vows: {name: Vows, pick: 2, moves: [shield, hoard, avenge]}}
  page: {name: Page}
"""


@pytest.fixture
def game():
    return MemoryGame(packs=[VOWS])


@pytest.fixture
def knight(game):
    return game.player("Ysa", "knight", **{"blank:ward": "Moth"})


def test_the_pack_has_no_idle_field():
    assert checked(VOWS) == []


def test_each_group_has_its_own_count_and_no_improvement_offers_it(game, knight):
    assert knight.sheet.moves == ["quick", "shield", "hoard"]
    knight.roll("study")
    assert [option.key for option in asked(knight).fields[0].options] == ["quiet"]
    with refused("wrong-count", "Vows"):
        game.player("Ode", "knight", **{"moves:vows": ["hoard"]})


def test_going_back_changes_the_picks_and_the_blanks_that_are_asked(game):
    ode = game.join("Ode")

    def step(answers):
        ode.do("create", answers, character=ode.id, step=ode.sheet.step)
        return Creation(ode.table, ode.sheet).question()

    step({"playbook": "knight"}), step({"name": "Ode"})
    assert step({}).fields[1].options[0].text == "Stand before ___."
    step({"moves": "quick", "moves:vows": ["shield", "hoard"]})
    ode.do("create-back", character=ode.id, step="blanks")
    question = step({"moves": "quick", "moves:vows": ["hoard", "avenge"]})
    assert [field.label for field in question.fields] == ["Your foe"]
    assert ode.sheet.moves == ["quick", "hoard", "avenge"]


def test_a_blank_is_quoted_edited_and_taken_back(game, knight):
    knight.roll("shield")
    assert "Ysa bleeds for Moth." in game.said
    knight.do("edit-character", {"blank:ward": "Wick"}, character=knight.id)
    assert with_numbers(knight.profile, "Stand before {ward}.") == "Stand before Wick."
    game.take_back_newest()
    assert knight.sheet.blanks == {"ward": "Moth"}


def test_a_move_or_an_option_gained_in_play_asks_for_its_blank(knight):
    knight.roll("swear")
    knight.answer(**{"blank:foe": "The Duke"})
    knight.roll("tame")
    knight.answer(kind="hound")
    assert [field.label for field in asked(knight).fields] == ["Its call"]
    knight.do("edit-character", {"blank:call": "Heel"}, character=knight.id)
    assert knight.waiting == []
    assert knight.sheet.blanks == {"ward": "Moth", "foe": "The Duke", "call": "Heel"}


def test_a_change_of_playbook_offers_its_groups(game):
    page = game.player("Ode", "page")
    page.roll("turn")
    page.answer(playbook="knight")
    assert offered(page, "move-groups")
    page.answer("move-groups", **{"moves:vows": ["hoard", "avenge"]})
    assert page.sheet.moves == ["hoard", "avenge"]
    assert "Fill in the blanks" in page.waiting
