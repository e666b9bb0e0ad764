from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.plain_dice import dice, dice_notation
from rules.engine.plain_dice.dice import Number
from rules.engine.state.refusal import Refusal
from tests.rules.helpers import refused

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)
STATS = {"cool": Number(2, "cool"), "weird": Number(-1, "weird"), "Sang-froid": Number(3, "calm")}


def rolled(typed, *faces):
    left = list(faces)
    formula = dice_notation.read(typed, STATS, "2d6")
    throw = dice.throw(formula.term, lambda sides: left.pop(0))
    assert not left
    return formula, throw


@pytest.mark.parametrize(
    ("typed", "faces", "total", "working"),
    [
        ("3d6kh2+1", [2, 6, 5], 12, "6 + 5 (2 dropped) + 1"),
        ("3d6k2", [2, 6, 5], 11, "6 + 5 (2 dropped)"),
        ("3D6 KL2", [2, 6, 5], 7, "2 + 5 (6 dropped)"),
        ("2d20kh", [3, 17], 17, "17 (3 dropped)"),
        ("4d6dl1", [3, 3, 6, 4], 13, "3 + 6 + 4 (3 dropped)"),
        ("4d6d1", [1, 3, 6, 4], 13, "3 + 6 + 4 (1 dropped)"),
        ("4d6dh2", [1, 3, 6, 4], 4, "1 + 3 (6, 4 dropped)"),
        ("d20+5 adv", [3, 17], 22, "17 (3 dropped) + 5"),
        ("2d6 with disadvantage", [2, 6, 5], 7, "2 + 5 (6 dropped)"),
        ("2d6!", [6, 2, 6, 1], 15, "6! + 2 + 6! + 1"),
        ("2d6!dl1", [6, 2, 3], 9, "6! + 3 (2 dropped)"),
        ("d6r1", [1, 1, 4], 4, "4 (1, 1 rerolled)"),
        ("d6ro1", [1, 1], 1, "1 (1 rerolled)"),
        ("4dF+1", [1, 2, 3, 1], 0, "− 1 + 0 + 1 − 1 + 1"),
        ("2d6+cool", [4, 3], 9, "4 + 3 + 2 cool"),
        ("2d6 + WEIRD-1", [4, 3], 5, "4 + 3 − 1 weird − 1"),
        ("2d6 - weird", [4, 3], 8, "4 + 3 + 1 weird"),
        ("2d6+@{cool}+@weird", [4, 3], 8, "4 + 3 + 2 cool − 1 weird"),
        ("2d6+sáng froid", [4, 3], 10, "4 + 3 + 3 calm"),
        ("roll+cool", [4, 3], 9, "4 + 3 + 2 cool"),
        ("2d6+-1", [4, 3], 6, "4 + 3 − 1"),
        ("２ｄ６−１", [4, 3], 6, "4 + 3 − 1"),
        ("d8[fire] + d4 [cold]", [8, 1], 9, "8 + 1"),
        ("10-2d6", [4, 3], 3, "10 − 4 − 3"),
        ("1+2d6*10", [4, 3], 71, "1 + (4 + 3) × 10"),
        ("(d6+6) x 5", [4], 50, "(4 + 6) × 5"),
        ("2d6/2", [4, 3], 3, "(4 + 3) ÷ 2"),
    ],
)
def test_dice_add_up_as_roll20_and_the_bots_have_them(typed, faces, total, working):
    assert rolled(typed, *faces)[1] == dice.Throw(working, total)


@pytest.mark.parametrize("typed", ["d%", "1d%", "D100", "d00"])
def test_percentile_dice_have_100_sides(typed):
    assert dice.throw(dice_notation.read(typed).term, lambda sides: sides).total == 100


@pytest.mark.parametrize(
    "wrapped", ["/r {}", "/roll {}", "/R{}", "!r {}", "!roll {}", "Roll {}", "[[{}]]", "`{}`"]
)
def test_a_command_or_brackets_around_the_dice_change_nothing(wrapped):
    formula, throw = rolled(wrapped.format("2d6 + 1"), 4, 3)
    assert (formula.text, formula.comment, formula.secret, throw.total) == ("2d6+1", "", False, 8)


def test_talk_asks_for_a_roll_only_by_a_command():
    assert all(map(dice_notation.is_command, ["/r 2d6", "/roll d20", "!r2d6", "/gr d%"]))
    assert not any(map(dice_notation.is_command, ["roll 2d6", "/run", "2d6", "r 2d6", "!"]))


@pytest.mark.parametrize("between", [" ", " # ", "#", " // ", ": ", ", ", " ! ", " - ", " — "])
@pytest.mark.parametrize("comment", ["Kill Dremmer’s 2d6 dogs + 1", "dash—Now", "keep low"])
def test_what_follows_the_dice_is_a_comment_as_it_was_typed(between, comment):
    formula, throw = rolled(f"2d6+1{between}{comment}", 4, 3)
    assert (formula.text, formula.comment, throw.total) == ("2d6+1", comment, 8)
    assert rolled(f"2d6{between}{comment}", 4, 3)[0].comment == comment


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "Say which dice"),
        ("/r", "Say which dice"),
        ("hello", "“hello” is not a dice roll"),
        ("7 and 2d6", "is not a dice roll"),
        ("2d6+", "is not a dice roll"),
        ("2d6+col", "“col” is not a stat. You can add cool, weird or calm."),
        ("2d6+cooler", "“cooler” is not a stat"),
        ("2d6 3", "cannot read “3”"),
        ("2d6 and 1d4", "cannot read “and 1d4”"),
        ("2d6 plus 1", "cannot read “plus 1”"),
        ("2d6 sneak +1", "Put + before more dice"),
        ("2d6 - cool it, all of you", "taken off, or the start of a comment"),
        ("2d6 d8", "cannot read “d8”"),
        ("2d6, 3d6", "cannot read “, 3d6”"),
        ("2d6+1.5", "cannot read “.5”"),
        ("6x4d6", "is not a dice roll"),
        ("3d6kh2kl1", "cannot read “kl1”"),
        ("2d6!!", "cannot read “!”"),
        ("5d10>7", "counts no successes"),
        ("2d6kh3", "cannot keep 3 of 2d6"),
        ("2d6dl2", "cannot drop 2 of 2d6"),
        ("3d6kh2 adv", "not both"),
        ("d6r7", "has no 7"),
        ("(2d6+1", "does not close"),
        ("2d6/0", "divides by 0"),
        ("0d6", "Roll 1 to 50 dice"),
        ("51d6", "Roll 1 to 50 dice"),
        ("25d6+26d6", "Roll 1 to 50 dice"),
        ("d1", "2 to 1,000 sides"),
        ("d1001", "2 to 1,000 sides"),
        pytest.param("9" * 5000 + "d6", "Roll 1 to 50 dice", id="digits"),
        ("d6+10000", "at most 9,999"),
        ("d6*9999*9999", "more than 999,999"),
        pytest.param("d6" + "+1" * 50, "at most 100 characters", id="long"),
        pytest.param("(" * 5000 + "d6", "at most 100 characters", id="deep"),
    ],
)
def test_what_cannot_be_rolled_is_refused_with_its_reason(typed, reason):
    with pytest.raises(Refusal) as refused:
        dice.throw(dice_notation.read(typed, STATS).term, lambda sides: 1)
    assert reason in refused.value.message


SCRAPS = "2d6 d% 50d2 dF kh1 dl1 k ! r2 ro1 + - − * / ( ) [a] cool 0 7 9999 ² ٣ # adv İ"


@seeded
@given(st.text() | st.lists(st.sampled_from([*SCRAPS.split(), " "]), max_size=12).map("".join))
def test_any_text_is_refused_or_throws_a_bounded_number_of_dice(text):
    thrown = []
    with suppress(Refusal):
        formula = dice_notation.read(text, STATS, "2d6")
        dice.throw(formula.term, lambda sides: thrown.append(sides) or sides)
        assert thrown
    assert len(thrown) <= 50 + 50 * text.lower().count("d")
    assert all(2 <= sides <= 1000 for sides in thrown)


@seeded
@given(st.integers(1, 50), st.integers(2, 1000), st.integers(0, 9999), st.sampled_from("+-−–"))
def test_a_formula_adds_up_however_it_is_typed(count, sides, number, sign):
    formula = dice_notation.read(f" {count} D{sides} {sign} {number}")
    throw = dice.throw(formula.term, lambda sides: sides)
    assert throw.total == count * sides + (number if sign == "+" else -number)


@pytest.fixture
def fours(monkeypatch):
    monkeypatch.setattr("campaign.writes.writing.die", lambda sides: 4)


def test_a_stat_is_the_rollers_own_as_it_stands_now(db, game, fours):
    rook = game.blank("Rook", cool=2)
    game.blank("Marlow", cool=-1).do("dice", {"formula": "/r 2d6+Cool to sneak in"})
    assert game.said == "Marlow · 2d6+cool\nto sneak in"
    assert game.entries.last().roll == {"working": "4 + 4 − 1 cool", "total": 7}
    rook.set(shattered=True)
    rook.do("dice", {"formula": "roll+cool"})
    assert game.entries.last().roll["total"] == 4 + 4 + 2 - 1
    with refused("bad-dice", saying="no character's stat"):
        game.mc.do("dice", {"formula": "2d6+cool"})


def test_a_player_with_two_characters_says_whose_stat(db, game, fours):
    rook, other = game.blank("Rook", cool=2), game.blank("Marlow", cool=-1)
    stranger = game.blank("Vi", cool=3)
    game.mc.do("hand-over", {"seat": rook.seat.key}, character=other.id)
    rook.do("dice", {"formula": "2d6+cool", "character": other.id})
    assert game.entries.last().roll["total"] == 7
    with pytest.raises(Refusal):
        rook.do("dice", {"formula": "2d6+cool", "character": stranger.id})


def test_gmroll_is_secret_with_its_comment(db, game, rook, marlow):
    rook.do("dice", {"formula": "/gmroll d20 to steal from Marlow"})
    entry = game.entries.last()
    assert not marlow.seat.sees(entry.audience)
    assert entry.lines_for(game.mc.seat) == ["to steal from Marlow"]
