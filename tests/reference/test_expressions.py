"""The reference and the sheet put expressions into words."""

import pytest

from rules.engine.core.amounts import phrases
from rules.reference import book, wording
from tests.packs.format.test_expressions import DELVE, with_move
from tests.packs.helpers import add, loaded, words_of
from tests.table import Game
from tests.visitors import Visitor

QUOTING = with_move("""text: You need {level + 7} XP.
    roll: max(mig, wits)
    results:
      7+: {text: "Heal {mend}.", effects: [{let: mend, be: 1d8 + level}]}
      6-: {text: "Lose {level} coin."}""")


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("level + 7", "level + 7"),
        ("(level + 1) * 2 - mig", "(level + 1) × 2 − MIG"),
        ("half-up(max-hp)", "half of Max HP, rounded up"),
        ("half(level) + 1", "(half of level, rounded down) + 1"),
        ("min(level, 3)", "the lower of level and 3"),
        ("best(2d12) + 5", "the best of 2d12 + 5"),
        ("modifier(might)", "the modifier for might"),
        ("sum(pack) - count(songs)", "the total weight of pack − the number of entries in songs"),
        ("target.level", "the target's level"),
        ("if(has(smash), 2, 1)", "2 if with Smash, or else 1"),
        ("1 + weak", "1 + (1 if weak)"),
    ],
)
def test_an_amount_reads(written, words):
    assert phrases.amount(loaded(DELVE), written) == words


@pytest.mark.parametrize(
    ("written", "words"),
    [
        (["weak or level >= 2"], "Weak or level at least 2"),
        (["not (weak or level >= 2)"], "Not weak and level under 2"),
        (
            ["has(sage) or weak and not has(smash)"],
            "With the Sage playbook or (weak and without Smash)",
        ),
        (["carried > max-hp + 2", "weak = 0"], "Carried over Max HP + 2, not weak"),
        (["target.weak or battle", "level"], "The target is weak or in battle; level not at 0"),
    ],
)
def test_conditions_read(written, words):
    assert wording.conditions(loaded(DELVE), written) == words


def test_the_reference_gives_ranges_derived_numbers_lookups_and_quoted_amounts():
    said = repr(book.pages(loaded(QUOTING)))
    for words in [
        "From 3 to 18. Rolls add MIG.",
        "Base HP + might.",
        "'13–15', text='+1'",
        "At most Max HP.",
        "Roll + the higher of MIG and wits",
        "You need (level + 7) XP.",
        "Heal (1d8 + level).",
    ]:
        assert words in said


def test_a_sheet_shows_derived_numbers_and_fills_them_into_its_moves(db):
    game = Game()
    add(game, QUOTING)
    brute = game.player("Brann", "brute", might=15)
    brute.set(level=3)
    visitor = Visitor(brute.seat)
    said = words_of(visitor.get(visitor.address()))
    for words in [
        "+1 Might 15",
        "Max HP 25",
        "You need 10 XP.",
        "Lose 3 coin.",
        "Heal 1d8 + level.",
    ]:
        assert words in said
    assert "Base HP" not in said
    assert "Carried" not in said
