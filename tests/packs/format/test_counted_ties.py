"""A relation whose number is how many sentences join two people."""

import pytest

from rules.engine.state.pieces import Tie
from tests.memory import MemoryGame
from tests.packs.helpers import add, extension
from tests.rules.helpers import refused, state
from tests.visitors import OpenPages
from tests.worlds import exported, restored

OATHS = extension(
    "oaths",
    """relations:
  oath: {name: Oath, counts: ties, max: 2}
moves:
  swear:
    name: Swear
    common: true
    asks: {whom: {kind: anyone, name: Whom}}
    effects: [{relate: oath, text: "{target} owes me 1 life"}]
  back-up:
    name: Back up
    common: true
    assists: true
    roll: oath
    results: {7+: {text: They take +1., effects: [{assist: 1}]}, 6-: {text: No use.}}
  fulfil:
    name: Fulfil
    common: true
    asks: {which: {kind: tie, relation: oath, name: Which oath}}
    effects: [{say: "Done with {target}: {which}"}, {spend: which}]""",
)


@pytest.fixture
def sworn():
    game = MemoryGame(packs=[OATHS])
    return game, game.blank("Rook"), game.blank("Ash")


def oath(owner, other, text, **more):
    return {"owner": owner.id, "other": other.id, "relation": "oath", "text": text, **more}


def test_a_roll_adds_one_for_each_tie_with_that_very_person(sworn):
    game, rook, ash = sworn
    lark = game.blank("Lark")
    rook.roll("swear", whom=ash.id)
    assert "Rook → Ash: Oath · Ash owes me 1 life" in game.said
    rook.do("add-tie", oath(rook, ash, "I know 3 of her secrets"))
    game.mc.do("add-tie", oath(rook, lark, "Unknown to both", readers="mc"))
    totals = [
        helper.roll("back-up", 7, on=roller.roll("stat:cool", 7).id).total
        for helper, roller in ((rook, ash), (ash, rook), (rook, lark))
    ]
    assert totals == [9, 7, 7]


def test_there_are_no_more_than_the_pack_allows_and_none_has_a_count(sworn):
    game, rook, ash = sworn
    for _ in range(3):
        rook.roll("swear", whom=ash.id)
    first, _ = game.table.all(Tie)
    with refused("at-limit"):
        rook.do("add-tie", oath(rook, ash, "One more"))
    with refused("bad-number"):
        rook.do("count-tie", tie=first.id, step=1)


def test_one_is_picked_quoted_and_resolved(sworn):
    game, rook, ash = sworn
    for text in ("She saved me", "I doubt her"):
        rook.do("add-tie", oath(rook, ash, text))
    rook.roll("fulfil", which=game.table.all(Tie)[1].id)
    assert "Done with Ash: I doubt her" in game.said
    assert [tie.text for tie in game.table.all(Tie)] == ["She saved me"]


def test_they_are_drawn_live_exported_and_undone(game, rook, marlow):
    add(game, OATHS)
    before, watching = state(game), OpenPages(rook.seat)
    for _ in range(2):
        rook.roll("swear", whom=marlow.id)
    assert "Oath · Marlow owes me 1 life" in "".join(watching.frames())
    copy = restored(exported(game))
    assert state(copy) == state(game)
    for _ in range(2):
        copy.mc.undo()
    assert state(copy) == before
