"""What editing leaves in the journal: entries, undo and earlier versions."""

from datetime import timedelta

import pytest
from django.db.models import F

from campaign.models import Entry, SharedText
from campaign.pages import notes
from campaign.texts import versions
from tests.rules.helpers import refused
from tests.texts.editors import Editor, stored
from tests.visitors import OpenPages, Visitor
from tests.worlds import restored

LONG = "".join(f"Day {n} was wet 🐬.\n" for n in range(60))


def edits(game):
    return list(game.entries.filter(action="edit-text"))


def history(person, book="shared"):
    place = notes.place_of(person.game.table, person.seat, book)
    return list(versions.newest_first(place, person.seat))


def texts(person, book="shared"):
    return [version.text for version in history(person, book)]


@pytest.mark.parametrize("start", ["", "Short. ", LONG], ids=["new", "short", "long"])
def test_a_stretch_is_one_entry_through_rolls_and_is_undone_whole(game, mc, rook, start):
    mc.do("write-note", {"text": start})
    editor = Editor(rook).type("They ", "come")
    roll = rook.roll("act-under-fire", "4 4")
    editor.shared.insert(0, "Dusk. ")
    editor.type(" at low", " tide.")
    assert stored(mc) == f"Dusk. {start}They come at low tide."
    (entry,) = edits(game)
    assert (entry.title, entry.actor) == ("Edited: Shared notes", "Rook")
    assert game.snapshot.campaign.version == game.entries.last().number

    rook.undo(entry)
    assert (stored(mc), rook.last_roll) == (start, roll)
    editor.type(" Again.")
    assert editor.text == stored(mc) == f"{start} Again."
    assert len(edits(game)) == 2
    assert f"Dusk. {start}They come at low tide." in texts(rook)


def test_each_save_of_a_stretch_reaches_open_pages(mc, rook):
    editor, pages = Editor(rook).type("They"), OpenPages(mc.seat)
    editor.type(" come")
    assert "They come" in "".join(pages.frames())


def test_people_who_write_at_once_share_an_entry_that_only_the_mc_undoes(game, mc, rook, marlow):
    one, two = Editor(rook), Editor(marlow)
    for n in range(3):
        one.type(f"r{n} ")
        two.type(f"m{n} ")
    (entry,) = edits(game)
    assert (entry.actor, entry.lines_for(mc.seat)) == ("Rook", ["With Marlow"])
    with refused("mc-only"):
        rook.undo(entry)
    mc.undo(entry)
    assert stored(mc) == ""


def age(model, field, **time):
    model.objects.update(**{field: F(field) - timedelta(**time)})


@pytest.mark.parametrize(
    "between",
    [
        lambda game, editor: editor.done(),
        lambda game, editor: age(SharedText, "edited", minutes=6),
        lambda game, editor: age(Entry, "created", minutes=31),
        lambda game, editor: game.start_session(),
        lambda game, editor: game.mc.do("write-note", {"base": "One.", "text": "Zero. One."}),
    ],
    ids=["done", "a pause", "its age", "a new game session", "another kind of change"],
)
def test_a_stretch_ends(game, rook, between):
    editor = Editor(rook).type("One.")
    between(game, editor)
    editor.type(" Two.")
    first, second = edits(game)
    with refused("undo-blocked"):
        rook.undo(first)
    rook.undo(second)
    assert stored(rook).endswith("One.")


def test_someone_who_comes_later_has_an_entry_of_their_own(game, rook, marlow):
    Editor(rook).type("One.")
    age(SharedText, "edited", minutes=1)
    Editor(marlow).type(" Two.")
    assert [entry.actor for entry in edits(game)] == ["Rook", "Marlow"]


def test_what_is_wiped_in_mid_stretch_stays_as_a_version(rook, marlow):
    Editor(rook).type("The riders come at dusk, ", "by the north road.")
    clumsy = Editor(marlow)
    clumsy.replace(clumsy.text, "x")
    clumsy.sync()
    assert texts(rook) == ["x", "The riders come at dusk, by the north road."]


@pytest.mark.parametrize("rook_began", [False, True])
def test_a_few_words_that_someone_else_deletes_stay_as_a_version(mc, gabi, rook, rook_began):
    mc.do("write-note", {"text": LONG})
    eraser = Editor(rook).type("So. " if rook_began else "")
    written = Editor(gabi).type("The code is 4471.").text
    eraser.sync()
    eraser.replace("4471", "")
    eraser.sync()
    assert texts(gabi)[:2] == [written.replace("4471", ""), written]


def test_mending_ones_own_words_or_older_ones_starts_no_stretch(game, mc, gabi, rook):
    mc.do("write-note", {"text": "Old words. "})
    one = Editor(rook).type("Teh ")
    one.replace("Old", "New")
    one.sync()
    Editor(gabi).type("end.")
    one.replace("Teh", "The")
    one.sync()
    assert (stored(mc), len(edits(game))) == ("New words. The end.", 1)


def test_versions_are_read_and_restored_after_export_and_import(game, mc):
    written = [LONG, LONG.replace("Day 7 was wet", "Day 7 was dry"), f"Preface.\n{LONG}"]
    editor = Editor(mc)
    for text in written:
        editor.replace(editor.text, text)
        editor.done()
    arrived = restored(Visitor(mc.seat).open("export.json").getvalue().decode()).mc
    assert texts(arrived) == written[::-1]

    dry = history(arrived)[1].entry.number
    page = Visitor(arrived.seat).open("versions/", place="note:shared", entry=dry)
    assert "Day 7 was dry" in page.text
    assert "Preface" not in page.text
    arrived.do("restore-text", place="note:shared", entry=dry)
    assert Editor(arrived).text == written[1]
    assert texts(arrived) == [written[1], *written[::-1]]
    arrived.undo()
    assert stored(arrived) == written[2]


def test_older_versions_are_on_further_pages(mc):
    for n in range(14):
        mc.do("write-note", {"base": stored(mc), "text": f"Draft number {n}."})
    visitor, oldest = Visitor(mc.seat), history(mc)[-2].entry.number
    assert f"from={oldest}" in visitor.open("versions/", place="note:shared").text
    page = visitor.open("versions/", **{"place": "note:shared", "from": oldest})
    assert "Draft number 1." in page.text


def test_a_version_of_another_text_cannot_be_read_or_restored(game, mc, rook):
    mc.do("write-note", {"text": "Open"})
    mc.do("write-note", {"text": "Zqsecret"}, book="mc")
    secret, player = game.entries.last().number, Visitor(rook.seat)
    assert player.open("versions/", place="note:shared", entry=secret).status_code == 404
    assert "no such version" in player.tap("restore-text", place="note:shared", entry=secret).text
    assert "Only the MC" in player.open("versions/", place="note:mc").text
