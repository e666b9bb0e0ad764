import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.texts.replaying import merge


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "merged"),
    [
        ("the old well", "the dry well", "the old well is ours", "the dry well is ours"),
        ("a\nb\nc", "b\nc", "a\nb\nc\nd", "b\nc\nd"),
        ("salt", "salt, rope", "salt, rope", "salt, rope"),
        ("", "Rook owes us", "Gabi is hungry", "Gabi is hungry\nRook owes us"),
        ("meet at noon", "meet at dusk", "meet at dawn", "meet at dawn dusk"),
        ("keep this line", "keep line", "keep that line", "keep that line"),
        ("the wel", "the well", "the wel is ours", "the well is ours"),
        ("a 🐬 b é c", "a 🐬 b é c 🐳", "🐋 a 🐬 B é c", "🐋 a 🐬 B é c 🐳"),
        (
            "北は安全。南は水没。",
            "北は危険。南は水没。",
            "北は安全。南は乾燥。",
            "北は危険。南は乾燥。",
        ),
        ("a\nb", "a\nb, rope", "A\nb, rope", "A\nb, rope"),
    ],
)
def test_separate_changes_merge_and_a_conflict_keeps_both_sides(base, mine, theirs, merged):
    assert merge(base, mine, theirs) == merged


@st.composite
def edited(draw, words, who):
    """The words, with some replaced, removed or added to; and the new words."""
    edits = draw(st.lists(st.sampled_from("kkkkrda"), min_size=len(words), max_size=len(words)))
    result = [
        {"k": [word], "r": [f"{who}{n}"], "d": [], "a": [word, f"{who}{n}"]}[edit]
        for n, (word, edit) in enumerate(zip(words, edits, strict=True))
    ]
    return [word for each in result for word in each]


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_merging_loses_no_new_word_and_none_that_both_kept(data):
    base = [f"old{n}" for n in range(8)]
    mine, theirs = data.draw(edited(base, "mine")), data.draw(edited(base, "theirs"))
    merged = merge(*(" ".join(words) for words in (base, mine, theirs)))
    needed = ({*mine, *theirs} - set(base)) | (set(mine) & set(theirs))
    assert needed <= set(merged.split())


def test_changes_far_apart_in_a_long_note_merge_without_conflict():
    base = "".join(f"Day {n} was wet and long.\n" for n in range(1500))
    mine = base.replace("Day 1 was wet", "Day 1 was dry").replace("Day 1499 was", "Day 1499 is")
    theirs = base.replace("Day 700 was wet", "Day 700 was red")
    assert merge(base, mine, theirs) == mine.replace("Day 700 was wet", "Day 700 was red")


def test_a_note_rewritten_whole_on_both_sides_keeps_both():
    base, mine, theirs = (" ".join(f"{w}{n % 110}" for n in range(9000)) for w in "abc")
    assert merge(base, mine, theirs) == f"{theirs} {mine}"
