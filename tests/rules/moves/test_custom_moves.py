import yaml

from rules.engine.state.pieces import CustomMove
from tests.packs.helpers import FERRY, add
from tests.rules.helpers import offered, overheard, refused

WADING = {
    "name": "Wade the brine",
    "roll": "cool",
    "10+:text": "You cross.",
    "10+:effect0": "hold",
    "10+:by0": 2,
    "7-9:options": "Lose a boot\r\n\r\nLose time\r\nBe seen",
    "7-9:count": 2,
    "7-9:effect0": "mark:experience",
    "6-:effect0": "harm",
    "6-:by0": 2,
    "6-:effect1": "erase:barter",
}


def write(game, move="", **form):
    game.mc.do("write-move", WADING | form, move=move)
    return game.table.all(CustomMove)[-1].id


def test_a_move_for_the_table_rolls_its_stat_and_applies_each_tier(game, gabi):
    move = write(game)
    gabi.set(barter=2, armor=1)
    assert (gabi.roll(move, 8).text, gabi.sheet.holds) == ("You cross.", {move: 2})
    gabi.roll(move, 5)
    assert (gabi["experience"], offered(gabi)) == (1, (["1", "2", "3"], 2))
    gabi.answer(picks=["1", "3"])
    assert gabi.last_roll.chosen == ["Lose a boot", "Be seen"]
    gabi.roll(move, 2)
    assert (gabi["harm"], gabi["barter"]) == (1, 1)


def test_it_takes_highlights_and_help_like_any_other(game, gabi, rook):
    move = write(game, roll="sharp")
    rook.roll("help", 12, on=gabi.roll(move, 7).id)
    assert (gabi["experience"], gabi.waiting, gabi.sheet.holds) == (1, [], {move: 2})
    gabi.do("spend-hold", character=gabi.id, hold=move)
    assert gabi.sheet.holds == {move: 1}


def test_a_move_given_to_one_character_is_theirs_alone(game, rook, marlow):
    move = write(game, owner=rook.id, roll="0")
    assert rook.roll(move, 10).total == 10
    with refused("move-unavailable"):
        marlow.roll(move, 10)


def test_a_threats_move_is_secret_until_the_mc_asks_for_it(db, game, rook, mc):
    move = write(game, owner=game.threat("Marker").id)
    with refused("dropped-from-rules"):
        rook.roll(move, 10)
    assert "Wade" not in overheard(game, rook)
    mc.do("ask-roll", {"who": rook.id, "move": move})
    rook.answer("roll", dice=10)
    assert rook.sheet.holds == {move: 2}
    assert "Marker" not in overheard(game, rook)


def test_a_move_without_dice_applies_at_once(game, rook):
    move = write(game, roll="", **{"use:effect0": "mark:barter", "use:by0": 3})
    assert (rook.roll(move), rook["barter"]) == (None, 3)


def test_braces_in_its_text_stay_as_typed(game, rook):
    move = write(game, **{"10+:text": "{name} reads {the-sign}."})
    assert rook.roll(move, 10).text == "Rook reads {the-sign}."


def test_a_move_can_be_edited_and_removed_while_its_choice_waits(game, rook, mc):
    move = write(game)
    write(game, move, name="Swim")
    assert rook.roll(move, 7).name == "Swim"
    mc.do("remove-move", move=move)
    rook.answer("choice")
    assert rook.waiting == []


def test_the_second_game_has_custom_moves_too(epu, ione):
    epu.mc.do("write-move", {"name": "Fork", "roll": "cognition", "10+:effect0": "mark:xp"})
    ione.roll(epu.table.all(CustomMove)[0].id, 8)
    assert ione["xp"] == 1


def test_the_form_writes_any_games_tiers_with_a_dash_for_a_range_and_a_minus_for_or_less(db, game):
    tiers = "{7-: {text: Miss}, 8-10: {text: Maybe}, 11+: {text: Hit}}"
    add(game, yaml.safe_dump(yaml.safe_load(FERRY) | {"results": yaml.safe_load(tiers)}))
    labels = [field.label for field in game.mc.question("write-move").fields]
    assert [label for label in labels if label.startswith("On ")] == ["On 11+", "On 8–10", "On 7−"]
