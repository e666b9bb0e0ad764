"""Expressions in amounts, conditions and texts, and the numbers that are derived from others."""

import pytest

from tests.memory import MemoryGame
from tests.packs.helpers import loaded, refusal_of
from tests.rules.helpers import add_item, refused

DELVE = """\
format: 1
key: delve
name: Delve
stats:
  might: {name: Might, min: 3, max: 18, signed: false, rolls: mig}
  wits: {name: Wits}
lookups:
  modifier: {1: -3, 4: -2, 6: -1, 9: 0, 13: 1, 16: 2, 18: 3}
numbers:
  mig: {name: MIG, value: modifier(might), signed: true}
  base-hp: {name: Base HP, shown: false}
  max-hp: {name: Max HP, value: base-hp + might}
  carried: {name: Carried, value: sum(pack), shown: count(pack)}
results: {7+: {text: Yes.}, 6-: {text: No.}}
tracks:
  hp: {name: HP, shape: counter, common: true, max: max-hp}
  level: {name: Level, shape: counter, common: true}
  coin: {name: Coin, shape: counter, common: true, max: 9999, min: -999}
flags:
  weak: {name: Weak, adjusts: [{stat: mig, add: -1}]}
lists:
  pack: {name: Pack, common: true, number: {name: Weight}}
  songs: {name: Songs, common: true}
playbooks:
  brute: {name: Brute, adjusts: [{stat: base-hp, add: 10}], starting_moves: [smash]}
  sage: {name: Sage, adjusts: [{stat: base-hp, add: 4}]}
moves:
  smash: {name: Smash}
"""


def with_move(body):
    return f"{DELVE}  try:\n    name: Try\n    common: true\n    {body}\n"


def delvers(pack=DELVE):
    game = MemoryGame(packs=[pack])
    brute = game.player("Brann", "brute", might=15, wits=-1)
    brute.set(level=3)
    return brute, game.player("Ysolde", "sage", might=8, wits=2)


@pytest.fixture(scope="module")
def pair():
    brute, sage = delvers()
    for name, weight in [("Rope", 2), ("Ration", 1), ("ration", 1)]:
        add_item(brute, "pack", name, number=weight)
    return brute, sage


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("100 + 100 * level", 400),
        ("(level + 1) × 2 − 3", 5),
        ("10 - level - 2", 5),
        ("-level", -3),
        ("might / 2", 7),
        ("level / coin", 0),
        ("half(max-hp)", 12),
        ("half-up(max-hp)", 13),
        ("half(wits)", -1),
        ("min(level, 2, 5) + max(wits, 0)", 2),
        ("if(level >= 3, 6, 4)", 6),
        ("level > 5 or wits < 0 and not weak", 1),
        ("(level > 2 or weak) and wits > 0", 0),
        ("has(smash) + has(brute) + has(sage)", 2),
        ("count(pack)", 3),
        ("count(pack, 'Ration')", 2),
        ("sum(pack)", 4),
        ("target.max-hp + target.mig", 11),
        ("target.has(sage) and not target.has(smash) and target.count(pack) = 0", 1),
        ("modifier(0) + modifier(12) + modifier(99)", 0),
        ("9999 * 9999 * 9999 * 9999", 9999),
    ],
)
def test_an_expression_comes_to(pair, written, value):
    brute, sage = pair
    assert brute.profile.toward(sage.sheet).amount(written) == value


def test_with_no_target_all_that_is_read_of_one_is_0(pair):
    assert pair[0].profile.amount("target.might + target.has(sage)") == 0


def test_derived_numbers_follow_the_stat_and_what_adjusts_them():
    brute, sage = delvers()
    assert [(each["mig"], each["max-hp"]) for each in (brute, sage)] == [(1, 25), (-1, 12)]
    brute.set(weak=True)
    assert (brute["mig"], brute["might"], brute["max-hp"]) == (0, 15, 25)


def test_a_track_stops_at_a_derived_maximum():
    brute, sage = delvers(with_move("effects: [{mark: hp, by: half(max-hp)}]"))
    for _ in range(3):
        brute.roll("try")
    sage.roll("try")
    assert (brute["hp"], sage["hp"]) == (25, 6)


def test_rolling_a_score_adds_its_modifier():
    roll = delvers()[0].roll("stat:might", 7)
    assert (roll.total, roll.modifiers[0]["name"]) == (8, "MIG")


def test_a_roll_a_bonus_and_a_text_take_expressions():
    brute, _ = delvers(
        with_move("""roll: max(mig, wits)
    bonuses: [{name: veteran, add: half-up(level), when: has(brute) or weak}]
    results:
      7+: {text: "Level {level} needs {level + 7} XP. {not a sum} {1 + 1}"}
      6-: {text: No.}""")
    )
    roll = brute.roll("try", 5)
    assert (roll.total, roll.text) == (8, "Level 3 needs 10 XP. {not a sum} {1 + 1}")


def test_a_move_comes_and_goes_with_a_number_that_a_playbook_feeds():
    brute, sage = delvers(
        with_move("when: max-hp > 20 and has(smash)\n    effects: [{mark: coin}]")
    )
    brute.roll("try")
    assert brute["coin"] == 1
    with refused("move-unavailable"):
        sage.roll("try")


def test_answers_count_on_both_sides_of_a_comparison():
    asks = "asks: {extra: {name: Extra, kind: number}}"
    brute, _ = delvers(
        with_move(f"{asks}\n    effects: [{{mark: coin, by: 100 * extra, when: level > extra}}]")
    )
    brute.roll("try", extra=3)
    brute.roll("try", extra=2)
    assert brute["coin"] == 200


def test_numbers_that_adjust_each_other_still_come_to_something():
    adjusts = "adjusts: [{stat: base-hp, add: half(max-hp)}, {stat: might, add: mig}]"
    assert delvers(with_move(adjusts))[0]["max-hp"] >= 25


@pytest.mark.parametrize("key", ["d6", "or", "not", "min", "2-fast", "1st"])
def test_a_key_that_looks_like_part_of_an_expression_is_still_a_key(key):
    effects = f"[{{mark: coin, by: {key}, when: [{key}, {key} >= 3]}}]"
    pack = with_move(f"effects: {effects}").replace("  wits:", f"  {key}: {{name: Odd}}\n  wits:")
    odd = MemoryGame(packs=[pack]).player("Odd", "sage", might=9, **{key: 4})
    odd.roll("try")
    assert odd["coin"] == 4


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("levle + 1", "there is no stat or number called “levle”; did you mean “level”?"),
        ("level-1", "put spaces around a minus"),
        ("target.levle", "did you mean “level”?"),
        ("has(smsh)", "there is no move, playbook or kit called “smsh”; did you mean “smash”?"),
        ("count(pock)", "there is no list, kit or relation called “pock”"),
        ("sum(songs)", "there is no list with a number called “songs”"),
        ("modifer(might)", "there is no lookup called “modifer”"),
        ("level +", "needs a number, dice or a name at its end"),
        ("(level", "needs “)” at its end"),
        ("level 2", "where it has “2”"),
        ("1 < level < 3", "where it has “<”"),
        ("min(level)", "write `min` like min(level, 3)"),
        ("level / 0", "divides by 0"),
        ("21d6", "throw 1 to 20 dice"),
        ("best(2d6, 3)", "cannot keep 3"),
        ("10000 + 1", "at most 9,999"),
        ("(((((((1)))))))", "nests at most 6 deep"),
        ("1 + " * 80 + "1", "at most 300 characters"),
        ("__import__('os')", "needs a number, dice or a name"),
    ],
)
def test_a_faulty_expression_is_refused_with_its_line(written, cause):
    pack = with_move(f'effects: [{{mark: coin, by: "{written}"}}]')
    refusal = refusal_of(pack)
    assert refusal.startswith(f"Line {pack.count(chr(10))} ")
    assert cause in refusal


@pytest.mark.parametrize(
    "body", ["when: 1d6 > 3", "adjusts: [{stat: wits, add: d4}]", "bonuses: [{name: X, add: d4}]"]
)
def test_what_is_worked_out_again_and_again_takes_no_dice(body):
    assert "dice go only in effects" in refusal_of(with_move(body))


def test_a_number_cannot_be_derived_from_itself_or_be_set():
    circle = DELVE.replace("shown: false}", "value: max-hp}")
    assert "it is worked out from itself" in refusal_of(circle)
    assert "no track called “max-hp”" in refusal_of(with_move("effects: [{mark: max-hp}]"))
    assert "is the key of something else" in refusal_of(DELVE.replace("  carried:", "  level:"))


def test_an_extension_changes_one_derived_number():
    tougher = (
        "format: 1\nkey: tough\nname: T\nextends: delve\nnumbers: {max-hp: {value: 2 * might}}"
    )
    assert loaded(DELVE, tougher).numbers["max-hp"].value == "2 * might"
