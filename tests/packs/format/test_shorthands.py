"""The first format's ways to write a sum, a product and Hx play as what they are short for."""

import pytest

from rules.engine.state.pieces import Tie
from tests.memory import MemoryGame
from tests.packs.helpers import extension, load_dice


def table_with(move, more="", version=1):
    asks = "asks: {whom: {kind: character, name: Whom}}"
    pack = extension(
        "short", f"moves: {{try: {{name: Try, common: true, {asks}, {move}}}}}\n{more}"
    )
    game = MemoryGame(packs=[pack.replace("format: 1", f"format: {version}")])
    return game, game.blank("Rook", cool=2), game.blank("Ash")


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(("plus", "total"), [("cool", 3), ("2", 3), ("-1", 0), ("1d4", 5)])
def test_plus_is_added_to_harm_and_to_hold(monkeypatch, version, plus, total):
    load_dice(monkeypatch, d4=[4])
    effects = f"effects: [{{hold: 1, plus: {plus}}}, {{harm: 1, plus: {plus}, who: target}}]"
    _, rook, ash = table_with(effects, version=version)
    rook.roll("try", whom=ash.id)
    assert (sum(rook.sheet.holds.values()), ash["harm"]) == (total, total)


def test_per_multiplies_the_whole_of_an_adjustment():
    _, rook, _ = table_with("adjusts: [{stat: armor, add: 1 + cool, per: barter}]")
    rook.set(barter=2)
    assert rook["armor"] == 6


@pytest.mark.parametrize("effect", ["hx: 3, exactly: true", "relate: hx, by: 3, exactly: true"])
def test_hx_is_set_as_any_relation_is(effect):
    _, rook, ash = table_with(f"effects: [{{{effect}}}]")
    rook.set_hx(ash, -2)
    rook.roll("try", whom=ash.id)
    assert (rook.hx(ash), ash.hx(rook)) == (3, 0)


@pytest.mark.parametrize("counts", ["points", "ties"])
def test_a_relation_is_set_to_a_number_from_above_and_below(counts):
    relation = f"relations: {{owed: {{name: Owed, counts: {counts}}}}}"
    game, rook, ash = table_with("effects: [{relate: owed, by: barter, exactly: true}]", relation)
    for wanted in (3, 3, 1, 0):
        rook.set(barter=wanted)
        rook.roll("try", whom=ash.id)
        assert sum(tie.value or 1 for tie in game.table.all(Tie)) == wanted
