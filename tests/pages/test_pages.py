from base64 import b64decode

import pytest

from campaign.pages import actions
from rules.engine.state.pieces import Note
from tests.pages.helpers import drawn, new_page, rename, write
from tests.rules.helpers import refusal
from tests.texts.editors import Editor, stored
from tests.visitors import OpenPages, Visitor
from tests.worlds import markers


def test_each_page_is_listed_read_and_written_by_its_readers_alone(mc, gabi, rook):
    pages = {
        "Open": new_page(gabi, "Open"),
        "Secret": new_page(mc, "Secret", readers="mc"),
        "Between us": new_page(mc, "Between us", readers=rook.seat.key),
    }
    for person, titles in ((mc, pages), (rook, ["Open", "Between us"]), (gabi, ["Open"])):
        for title, page in pages.items():
            assert (title in drawn(person, "pages")) == (title in titles)
            if title in titles:
                Editor(person, page).type(".")
            else:
                assert "no such page" in drawn(person, f"page:{page}")
                assert refusal(write, person, page, "x") == "gone"
    assert [stored(mc, page) for page in pages.values()] == ["...", ".", ".."]
    assert refusal(new_page, gabi, "Mine", readers="mc") == "not-on-offer"


def test_a_page_is_never_mistaken_for_the_shared_or_the_mcs_notes(mc):
    new_page(mc, "Open", "one")
    new_page(mc, "Secret", "two", "mc")
    assert stored(mc) == stored(mc, "mc") == ""
    mc.do("write-note", {"text": "three"})
    book = mc.game.table.all(Note)[-1].id
    assert refusal(mc.do, "delete-page", page=book) == "gone"


def test_titles_are_unique_among_those_that_one_sees_and_bounded(mc, rook, monkeypatch):
    new_page(mc, "Éclair")
    new_page(mc, "Plot", readers="mc")
    for title in ("eclair", "shared NOTES"):
        assert refusal(new_page, rook, title) == "name-taken"
    assert refusal(new_page, rook, "a|b") == "bad-name"
    new_page(rook, "Plot")
    monkeypatch.setattr(actions, "MOST_PAGES", 3)
    assert refusal(new_page, rook, "More") == "at-limit"


def test_a_deleted_page_comes_back_with_its_words_and_its_editor(mc, rook):
    page = new_page(rook, "Toll", "Two barter")
    editor = Editor(mc, page)
    assert rook.do("delete-page", page=page).undo_offer == "Deleted the page “Toll”"
    editor.append(" each")
    assert editor.post(editor.outgoing()).status_code == 422
    rook.undo()
    editor.sync()
    assert stored(rook, page) == "Two barter each"


def test_a_revealed_page_shows_nothing_that_was_struck_out_before(game, mc, rook):
    page = new_page(mc, "Zqtitle", readers="mc")
    editor = Editor(mc, page).type("Zqcut The well is dry.")
    editor.done()
    editor.replace("Zqcut ", "")
    editor.sync()
    rename(mc, page, "The well")
    mc.do("reveal-page", page=page)
    revealed = game.entries.last().number
    editor.type(" Very.")
    write(rook, page, "")

    visitor, place = Visitor(rook.seat), f"note:{page}"
    shown = [visitor.open("log.md"), visitor.open("search/", q="zq")]
    shown += [visitor.open("versions/", place=place, entry=n) for n in range(revealed + 3)]
    assert not markers("".join(each.text for each in shown) + OpenPages(rook.seat).html)
    late = Editor(rook, page)
    assert b"Zq" not in b64decode(late.post({}).json()["update"])
    assert refusal(rook.do, "restore-text", place=place, entry=revealed - 2) == "no-such-version"
    rook.do("restore-text", place=place, entry=revealed)
    assert stored(rook, page) == "The well is dry."


@pytest.mark.parametrize("readers", ["mc", "table"])
def test_undoing_a_slip_takes_the_title_out_of_the_players_log(mc, rook, readers):
    page = new_page(mc, "Zqtitle", readers=readers)
    mc.do("reveal-page", page=page)
    mc.undo()
    assert not markers(Visitor(rook.seat).open("log.md").text + OpenPages(rook.seat).html)


def test_undoing_a_rename_takes_the_new_title_out_of_the_players_log(mc, rook):
    rename(mc, new_page(mc, "Open"), "Zqtitle")
    mc.undo()
    log = Visitor(rook.seat).open("log.md").text
    assert "New page: Open" in log
    assert not markers(log)


def test_search_finds_a_page_and_leads_to_it(mc, rook):
    page = new_page(mc, "The toll", "Two barter a head")
    for words in ("toll", "barter head"):
        assert f"page={page}" in Visitor(rook.seat).open("search/", q=words).text
