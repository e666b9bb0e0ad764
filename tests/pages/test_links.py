import re

import pytest

from campaign.texts import wikilinks
from campaign.texts.markdown import as_html
from rules.engine.state.pieces import Alias, Note
from tests.pages.helpers import drawn, linked_from, links_in, new_page, new_person, rename, write
from tests.texts.editors import Editor, stored
from tests.worlds import exported, markers, restored


def test_a_link_finds_a_page_person_place_or_character_however_it_is_spelled(mc, rook):
    zoe, bar = new_person(mc, "Zoë O'Hara"), new_person(mc, "The Bar", **{"as": "place"})
    toll = new_page(rook, "The toll")
    text = "[[ZOE ohara]], [[the bar|a drink]], [[Rook]], [[ The  Toll ]], [[Shared notes]], [[No]]"
    page = new_page(rook, "Tuesday", text)
    assert links_in(rook, f"page:{page}") == [
        ("ZOE ohara", zoe),
        ("a drink", bar),
        ("Rook", rook.id),
        ("The  Toll", toll),
        ("Shared notes", "shared"),
        ("No", None),
    ]
    assert "add-page/?title=No&amp;" in drawn(rook, f"page:{page}")
    rook.do("write-note", {"text": "[[The toll]]"}, book=rook.id)
    rook.do("edit-text", {"text": "[[The toll]]"}, place=f"page:{zoe}")
    for panel in (f"note:{rook.id}", f"card:{zoe}"):
        assert links_in(rook, panel) == [("The toll", toll)]
    assert linked_from(rook, f"page:{toll}") == ["Rook's notes", "Tuesday", "Zoë O'Hara"]
    assert linked_from(rook, f"card:{rook.id}") == linked_from(rook, "page") == ["Tuesday"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("`[[A]]` \\[[B]] [[C]]\n```\n[[D]]\n```\n[[E]]", "CE"),
        ("| x |\n|---|\n| [[A\\|b]] |", "A"),
        ("- [ ] **[[A]]** [[ ]] [[B\nC]] [[[D]]]", "AD"),
    ],
)
def test_formatting_and_scanning_agree_on_what_is_a_link(text, names):
    met = []
    as_html(text, draw_link=lambda link: met.append(link.name) or "")
    assert met == list(names)
    assert wikilinks.keys_in(text) == set(names.lower())


def test_a_links_words_are_only_words_and_a_text_has_only_so_many():
    html = as_html('[[<b>"x"</b>]] <data value="7"></data> `<data value="7"></data>`')
    assert "<b>" not in html
    assert "<data" not in html
    assert as_html("[[a]] " * (wikilinks.MOST_LINKS + 2)).count("[[a]]") == 2


@pytest.mark.parametrize("make", [new_page, new_person])
def test_links_follow_two_renames_and_their_undoing(mc, rook, make):
    target = make(mc, "First")
    page = new_page(rook, "Log", "[[first]] [[First|him]]")
    rename(mc, target, "Second")
    rename(mc, target, "Third")
    last = mc.game.entries.last()
    write(rook, page, "[[first]] [[First|him]] [[Third]]")
    assert links_in(rook, f"page:{page}") == [("Third", target), ("him", target), ("Third", target)]
    mc.undo(last)
    assert [words for words, _ in links_in(rook, f"page:{page}")] == ["Second", "him", "Second"]
    assert linked_from(rook, f"backlinks:{target}") == ["Log"]


def test_a_renamed_character_keeps_their_links_through_an_export(game, rook):
    page = new_page(rook, "Log", "[[Rook]]")
    rook.do("edit-character", {"name": "Crow"}, character=rook.id)
    assert links_in(restored(exported(game)).mc, f"page:{page}") == [("Crow", rook.id)]


def test_links_follow_a_swap_and_are_respelled_for_the_next_writer(game, mc, rook):
    ash, bo = new_person(mc, "Ash"), new_person(mc, "Bo")
    page = new_page(rook, "Log", "[[Ash]] shot [[Bo|her]]")
    for who, name in ((ash, "Nobody"), (bo, "Ash"), (ash, "Bo")):
        rename(mc, who, name)
    assert links_in(rook, f"page:{page}") == [("Bo", ash), ("her", bo)]
    editor = Editor(rook, page)
    editor.sync(opened_on=editor.text)
    editor.type(" by [[Ash]]")
    assert stored(rook, page) == "[[Bo]] shot [[Ash|her]] by [[Ash]]"
    assert links_in(rook, f"page:{page}") == [("Bo", ash), ("her", bo), ("Ash", bo)]


def test_an_old_name_typed_during_the_rename_still_links(mc, rook):
    foster, page = new_person(mc, "Foster"), new_page(rook, "Log")
    editor = Editor(rook, page).type("We met [[Fos")
    editor.append("ter]].")
    rename(mc, foster, "Mill")
    editor.sync()
    assert links_in(rook, f"page:{page}") == [("Mill", foster)]


def test_a_link_to_a_secret_looks_like_one_to_nothing_whatever_becomes_of_it(mc, rook):
    page = new_page(mc, "Rumours", "[[Choir]] and [[Plot]]")
    before = drawn(rook, f"page:{page}")
    choir, plot = new_person(mc, "//Choir"), new_page(mc, "Plot", "[[Rumours]]", "mc")
    assert drawn(rook, f"page:{page}") == before
    rename(mc, choir, "Zqchoir")
    rename(mc, plot, "Zqplot")
    assert drawn(rook, f"page:{page}") == before
    assert links_in(mc, f"page:{page}") == [("Zqchoir", choir), ("Zqplot", plot)]
    assert linked_from(mc, f"page:{page}") == ["Zqplot"]
    # Nor does respelling for the MC put a secret name in an open text.
    new_person(mc, "Choir")
    editor = Editor(mc, page)
    editor.sync(opened_on=editor.text)
    assert not markers(stored(mc, page))


def test_a_name_that_players_never_knew_cannot_be_guessed_after_the_reveal(mc, rook):
    traitor = new_person(mc, "//The traitor")
    rename(mc, traitor, "Mill")
    mc.do("show-threat", threat=traitor, visibility="shown")
    page = new_page(rook, "Guess", "[[The traitor]]")
    assert links_in(rook, f"page:{page}") == [("The traitor", None)]
    assert not rook.game.snapshot.seen_by(rook.seat).table().all(Alias)


def test_undoing_a_rename_leaves_nothing_behind(game, mc):
    page = new_page(mc, "First")
    rename(mc, page, "Second")
    mc.undo()
    assert (game.table.get(Note, page).name, game.table.all(Alias)) == ("First", [])


def test_a_pages_title_is_a_link_in_the_log_for_its_readers_alone(mc, rook):
    toll, plot = new_page(mc, "The toll"), new_page(mc, "The plot", readers="mc")
    rook.do("say", {"line": "Is the toll part of the plot?"})
    for person, linked in ((mc, [toll, plot]), (rook, [toll])):
        found = re.findall(r"page=(note-\d+)[^>]*>the ", drawn(person, "log"))
        assert found == linked
