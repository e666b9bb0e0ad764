from rules.engine.state.pieces import Note
from tests.visitors import Visitor


def test_two_people_saving_from_one_version_both_land(game, mc, rook):
    mc.do("write-note", {"text": "one\ntwo"})
    Visitor(mc.seat).tap("write-note", {"base": "one\r\ntwo", "text": "zero\r\none\r\ntwo"})
    Visitor(rook.seat).tap("write-note", {"base": "one\ntwo", "text": "one\ntwo\nthree"})
    assert [note.text for note in game.table.all(Note)] == ["zero\none\ntwo\nthree"]


def test_a_player_cannot_write_in_the_mcs_notes(rook):
    assert "Only the MC" in Visitor(rook.seat).tap("write-note", {"text": "x"}, book="mc").text
