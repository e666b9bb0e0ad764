"""Titles, summaries, cliffhangers, stars and wishes."""

import pytest

from rules.engine.running import recaps
from rules.engine.state.pieces import Feedback, Recap
from tests.recaps.helpers import WRITTEN, end, shown
from tests.rules.helpers import refused
from tests.visitors import Visitor
from tests.worlds import exported, restored

pytestmark = pytest.mark.usefixtures("db")


def written(game):
    recap = recaps.of(game.table, 1)
    return {name: getattr(recap, name) for name in WRITTEN}


def test_all_of_it_can_be_skipped_and_written_later(game, mc, rook):
    game.start_session()
    end(game)
    assert game.table.all(Recap) + game.table.all(Feedback) == []
    game.start_session()
    mc.do("edit-recap", WRITTEN, session=1)
    mc.do("edit-recap", {"title": "Wet tanks"}, session=1)
    assert written(game) == WRITTEN | {"title": "Wet tanks"}
    mc.undo()
    assert written(game) == WRITTEN
    with refused("no-such-session"):
        rook.do("star-and-wish", {"star": "Soon"}, session=3)


def test_ending_twice_keeps_the_first_words(game):
    game.start_session()
    end(game, **WRITTEN)
    with refused("moved-on"):
        end(game, title="Other")
    assert written(game) == WRITTEN


def test_undoing_the_end_loses_nobodys_words(game, mc, rook):
    game.start_session()
    end(game, **WRITTEN, star="The dice")
    ended = game.entries.last()
    rook.do("star-and-wish", {"wish": "A car"}, session=1)
    mc.do("edit-recap", {"title": "Wet tanks"}, session=1)
    mc.undo(ended)
    assert recaps.heading(game.table, 1) == "Session 1"
    end(game)
    assert written(game) == WRITTEN | {"title": "Wet tanks"}
    given = [(each.star, each.wish) for each in game.table.all(Feedback)]
    assert given == [("", "A car"), ("The dice", "")]


def test_a_game_session_whose_start_was_undone_leaves_the_next_nothing(game, mc, rook):
    game.start_session()
    began = game.entries.last()
    end(game, **WRITTEN)
    ended = game.entries.last()
    rook.do("star-and-wish", {"wish": "A car"}, session=1)
    mc.undo(ended)
    mc.undo(began)
    assert "Nothing has all" in Visitor(rook.seat).open("search/", q="A car Rook's wish").text
    game.start_session()
    end(game)
    assert game.table.all(Recap) + game.table.all(Feedback) == []


def test_a_player_is_offered_a_star_and_wish_until_they_give_or_skip(game, rook, marlow):
    def offered():
        return ["has ended" in shown(each, "star-offer:sheet") for each in (rook, marlow)]

    game.start_session()
    assert offered() == [False, False]
    end(game)
    ended = game.entries.last().number
    assert offered() == [True, True]
    marlow.do("skip-star-and-wish", entry=ended)
    assert (offered(), game.entries.last().number) == ([True, False], ended)
    rook.do("star-and-wish", {"star": "The gate"}, session=1)
    assert offered() == [False, False]
    game.start_session()
    end(game)
    assert offered() == [True, True]


def test_it_is_exported_and_found(game, rook):
    game.start_session()
    end(game, **WRITTEN)
    rook.do("star-and-wish", {"star": "Keeler's song"}, session=1)
    again = restored(exported(game))
    assert written(again) == WRITTEN
    visitor = Visitor(again.people["Rook"].seat)
    for wanted in ("pumps failed", "engines", "song"):
        assert "Session 1: Dry tanks" in visitor.open("search/", q=wanted).text
