"""Each campaign on the home page: its cover, its faces and its last game session."""

import re

from tests.guards.test_seats import words_of
from tests.pictures.files import sent_by
from tests.pictures.test_carrying import hidden_person
from tests.visitors import Visitor


def test_a_campaign_has_its_cover_and_the_partys_faces_from_a_seat_that_is_held(game, gabi, rook):
    cover, face, secret = sent_by(game.mc.seat), sent_by(gabi.seat), hidden_person(game)
    game.mc.do("set-cover", picture=cover)
    gabi.do("set-portrait", who=gabi.id, picture=face)
    for person in (game.mc, rook):
        visitor = Visitor(person.seat)
        home = visitor.get("/")
        shown = re.findall(r'<img src="(/at/[^"]+)"', home.text)
        assert [address.split("/")[4] for address in shown] == [cover, face]
        assert {visitor.get(address).status_code for address in shown} == {200}
        assert "Gabi Rook Not played yet Test campaign" in words_of(home)
        assert secret not in home.text
    assert "Test campaign" not in Visitor().get("/").text


def test_a_campaign_names_its_last_game_session(game, gabi):
    game.start_session()
    assert "Session 1 · under way" in words_of(Visitor(gabi.seat).get("/"))
    game.end_session()
    assert re.search(r"Session 1 · <time[^>]+ago", Visitor(gabi.seat).get("/").text)


def test_a_large_party_is_counted(game, mc):
    for name in "ABCDEFG":
        game.blank(name)
    assert "A B C D E +2 Not played yet" in words_of(Visitor(mc.seat).get("/"))
