"""Love letters: private, delivered now or as a game session starts, and used once."""

import io

import pytest

from campaign.storage.store import RECENT_ROLLS
from play.exports import characters, writing
from rules.engine.state.pieces import Letter, Prompt, Roll
from tests.memory import game_for
from tests.recaps.helpers import shown
from tests.rules.helpers import refusal
from tests.table import AW
from tests.visitors import OpenPages, Visitor, view_for
from tests.worlds import exported, restored

WRITTEN = {"name": "The tunnels", "text": "Dear Rook, the eels know.", "roll": "cool"}
BAD_NEWS = {"options": "You were followed\nYou lost a boot\nYou owe Gullet"}


@pytest.fixture
def game(request):
    game = game_for(request, AW)
    game.rook, game.wren = (game.player(name, "gunlugger") for name in ("Rook", "Wren"))
    return game


def write(game, when="delivered", **more):
    game.mc.do("write-letter", WRITTEN | BAD_NEWS | {"owner": game.rook.id, "when": when} | more)
    return game.table.all(Letter)[-1].id


def stage(game):
    return game.table.all(Letter)[-1].stage


def roll_total(game, letter, total):
    game.rook.do(
        "use-letter", {"dice": 7, "modifier": total - 7 - game.rook["cool"]}, letter=letter
    )
    return game.table.of(Prompt, game.rook.id)[-1]


@pytest.mark.parametrize(("total", "picks", "by_mc"), [(10, 1, False), (9, 2, False), (6, 2, True)])
def test_the_usual_list_is_bad_news(game, total, picks, by_mc):
    prompt = roll_total(game, write(game), total)
    assert (prompt.data["most"], prompt.for_mc) == (picks, by_mc)
    assert prompt.within == game.rook.seat.key


def test_picks_can_be_turned_round_and_need_no_dice(game):
    assert roll_total(game, write(game, **{"10+:picks": "mc:3"}), 11).data["most"] == 3
    letter = write(game, roll="")
    game.rook.do("use-letter", letter=letter)
    game.rook.do("answer", {"picks": "2"}, prompt=game.table.all(Prompt)[-1].id)
    assert "Picked: You lost a boot" in game.rook.question("read-letter", letter=letter).given


def test_a_letter_is_used_once_and_by_no_other_route(game):
    letter = write(game)
    as_a_move = {"character": game.rook.id, "move": letter, "anyway": 1}
    assert refusal(game.mc.do, "roll", **as_a_move) == "not-on-offer"
    game.mc.do("use-letter", letter=letter)
    for person in (game.rook, game.mc):
        assert refusal(person.do, "use-letter", letter=letter, anyway=1) == "used-already"
    assert [roll.within for roll in game.table.all(Roll)] == [game.rook.seat.key]


def test_a_posted_letter_waits_for_a_game_session_that_its_reader_is_at(game):
    letter = write(game, "posted")
    assert refusal(game.rook.do, "use-letter", letter=letter) == "gone"
    game.start_session(absent=[game.rook])
    game.end_session()
    game.mc.do("retire", character=game.rook.id, retired=1)
    game.start_session()
    game.end_session()
    assert stage(game) == "posted"

    game.mc.do("retire", character=game.rook.id, retired=0)
    game.start_session()

    assert stage(game) == "delivered"


def test_the_end_of_a_game_session_clears_neither_a_letter_nor_its_picks(game):
    game.start_session()
    prompt = roll_total(game, write(game), 10)
    write(game)
    game.mc.do("ask-roll", {"who": game.wren.id, "move": "stat:cool"})
    game.end_session(clear=["prompts"])
    assert game.table.find(Prompt, prompt.id)
    assert stage(game) == "delivered"


def test_undoing_the_start_takes_the_letter_back_unless_it_was_used(db, game):
    letter = write(game, "posted")
    game.start_session()
    game.mc.undo()
    assert stage(game) == "posted"
    assert "letter for" not in OpenPages(game.rook.seat).html

    game.start_session()
    start = game.last_live_entry
    game.rook.do("use-letter", letter=letter)
    assert refusal(game.mc.undo, start) == "undo-blocked"


def test_a_letter_goes_with_its_character_to_another_player(db, game):
    write(game)
    game.mc.do("hand-over", {"seat": game.wren.seat.key}, character=game.rook.id)
    assert [len(view_for(p.seat).table.all(Letter)) for p in (game.rook, game.wren)] == [0, 1]


def carried(game):
    file = io.BytesIO()
    characters.export(view_for(game.rook.seat), game.rook.sheet, writing.as_json, file)
    return file.getvalue().decode()


def test_nobody_else_knows_of_it_until_it_is_revealed_with_its_roll(db, game):
    rook, others = game.rook, OpenPages(game.wren.seat)
    letter = write(game, roll="0")
    rook.do("use-letter", {"dice": "5 6"}, letter=letter)
    rook.do("answer", {"picks": "3"}, prompt=game.table.all(Prompt)[-1].id)
    assert others.frames() == []
    assert "eels" not in carried(game)
    found = ["tunnels" in Visitor(p.seat).open("search/", q="eels").text for p in (rook, game.wren)]
    assert found == [True, False]
    for _ in range(RECENT_ROLLS):
        game.wren.roll("stat:cool", "7")
    assert "Rolled: 11" in " ".join(rook.question("read-letter", letter=letter).given)

    rook.do("reveal-letter", letter=letter)

    shown = game.entries.last()
    assert (shown.audience, shown.roll["total"]) == ("", 11)
    assert shown.lines_for(game.wren.seat) == [WRITTEN["text"], "Picked: You owe Gullet"]
    assert restored(exported(game)).table.all(Letter) == game.table.all(Letter)
    game.mc.do("import-character", {"file": carried(game), "name": "Rook's twin"})
    assert len(game.table.all(Letter)) == 2
    game.mc.undo()

    rook.undo(shown)
    assert "eels" not in OpenPages(game.wren.seat).html


@pytest.mark.parametrize("by_way_of", [[], ["nobody"]])
def test_open_picks_follow_a_hand_over_and_a_message_does_not(db, game, by_way_of):
    picks = roll_total(game, write(game), 10)
    game.mc.do("message", {"to": [game.rook.id], "text": "Psst"})
    for seat in (*by_way_of, game.wren.seat.key):
        game.mc.do("hand-over", {"seat": seat}, character=game.rook.id)
    assert [each.id for each in view_for(game.wren.seat).table.of(Prompt, game.rook.id)] == [
        picks.id
    ]
    assert not view_for(game.rook.seat).table.find(Prompt, picks.id)
    assert "You lost a boot" in str(game.wren.question("answer", prompt=picks.id))


def test_a_letter_is_formatted_and_stays_as_the_table_read_it(db, game):
    letter = write(game, text="You *owe* me.")
    assert "<em>owe</em>" in Visitor(game.rook.seat).open("ask/use-letter/", letter=letter).text
    game.rook.do("reveal-letter", letter=letter)
    assert "<em>owe</em>" in Visitor(game.wren.seat).open("log/").text
    assert refusal(game.mc.do, "write-letter", WRITTEN, letter=letter) == "not-on-offer"


def test_the_mc_is_told_that_a_miss_was_private(db, game):
    roll_total(game, write(game), 5)
    assert "Private" in shown(game.mc, f"miss:{game.rook.last_roll.id}")
