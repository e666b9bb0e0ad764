import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.talk.merging import merge
from campaign.talk.notes import as_html
from rules.engine.pieces import Note
from tests.visitors import Visitor


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "merged"),
    [
        ("the old well", "the dry well", "the old well is ours", "the dry well is ours"),
        ("a\nb\nc", "b\nc", "a\nb\nc\nd", "b\nc\nd"),
        ("salt", "salt, rope", "salt, rope", "salt, rope"),
        ("", "Rook owes us", "Gabi is hungry", "Gabi is hungry\nRook owes us"),
        ("meet at noon", "meet at dusk", "meet at dawn", "meet at ⟦dawn ⟧or⟦ dusk⟧"),
        ("keep this line", "keep line", "keep that line", "keep ⟦that  ⟧or⟦ ⟧line"),
    ],
)
def test_separate_changes_merge_and_a_conflict_shows_both_sides(base, mine, theirs, merged):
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
    assert needed <= set(merged.replace("⟦", " ").replace("⟧", " ").split())


def test_changes_far_apart_in_a_long_note_merge_without_conflict():
    base = "".join(f"Day {n} was wet and long.\n" for n in range(1500))
    mine = base.replace("Day 1 was wet", "Day 1 was dry").replace("Day 1499 was", "Day 1499 is")
    theirs = base.replace("Day 700 was wet", "Day 700 was red")
    assert merge(base, mine, theirs) == mine.replace("Day 700 was wet", "Day 700 was red")


def test_a_note_rewritten_whole_on_both_sides_keeps_both():
    base, mine, theirs = (" ".join(f"{w}{n % 110}" for n in range(9000)) for w in "abc")
    assert merge(base, mine, theirs) == f"⟦{theirs} ⟧or⟦ {mine}⟧"


def test_two_people_saving_from_one_version_both_land(game, mc, rook):
    mc.do("write-note", {"text": "one\ntwo"})
    Visitor(mc.seat).tap("write-note", {"base": "one\r\ntwo", "text": "zero\r\none\r\ntwo"})
    Visitor(rook.seat).tap("write-note", {"base": "one\ntwo", "text": "one\ntwo\nthree"})
    assert [note.text for note in game.table.all(Note)] == ["zero\none\ntwo\nthree"]


def test_a_player_cannot_write_in_the_mcs_notes(rook):
    assert "Only the MC" in Visitor(rook.seat).tap("write-note", {"text": "x"}, book="mc").text


def test_a_note_cannot_grow_without_bound_when_it_is_drawn():
    text = f"[a]: /{'x' * 25_000}\n\n" + "[a] " * 6000
    assert len(as_html(text)) < 2 * len(text)
