"""What editors send: twice, out of order, too much, damaged, or to where they may not write."""

import random
from base64 import b64decode

import pytest
from pycrdt import Doc, Map, Text, write_var_uint

from bench.chaos.replicas import encoded
from campaign.models import SharedText
from campaign.texts import documents, updates
from campaign.texts.documents import Document
from rules.engine.state.refusal import Refusal
from tests.guards.taps import forgotten
from tests.texts.editors import Editor, stored


def test_an_update_sent_twice_or_as_a_leftover_lands_once(rook):
    editor = Editor(rook).type("Salt")
    editor.append(" and rope")
    form = editor.outgoing()
    editor.post(form)
    editor.sync()
    leftover = form | {"base": "Salt", "text": "Salt and rope"}
    assert editor.visitor.tap("edit-text", leftover, place="note:shared").status_code == 204
    assert stored(rook) == "Salt and rope"


def test_a_leftover_whose_document_is_gone_lands_as_plain_text_once(mc, rook):
    editor = Editor(rook).type("Salt")
    editor.append(" and rope")
    SharedText.objects.all().delete()
    mc.do("write-note", {"base": "Salt", "text": "Buy: Salt"})
    leftover = editor.outgoing() | {"base": "Salt", "text": "Salt and rope"}
    for _ in range(2):
        editor.visitor.tap("edit-text", leftover, tap_key="k", place="note:shared")
    assert stored(rook) == "Buy: Salt and rope"


@pytest.mark.parametrize("edited_before", [True, False])
def test_an_open_editor_gives_back_what_a_restored_server_has_lost(mc, rook, edited_before):
    mc.do("write-note", {"text": "Old wrong words."})
    if edited_before:
        Editor(mc).type(" Backed up.")
    backup = stored(mc)
    with forgotten():
        editor = Editor(rook).type(" Lost 🐬.")
        editor.replace(" wrong", "")
        editor.sync()
    assert stored(mc) == backup
    editor.type(" Typed on.")
    assert stored(mc) == backup, "an update that follows a gap must wait for the rest"
    editor.sync()
    assert stored(mc) == editor.text == backup.replace(" wrong", "") + " Lost 🐬. Typed on."


def test_other_changes_reach_an_editor_at_the_right_places_among_wide_characters(mc, rook):
    editor = Editor(rook).type("🐬 é 海 one 🐬 two 𝄞")
    editor.replace("two", "two and")
    mc.do("write-note", {"base": stored(mc), "text": "🐬 é 海 1 🐳 two 𝄞!"})
    editor.sync()
    assert editor.text == stored(mc) == "🐬 é 海 1 🐳 two and 𝄞!"
    meanwhile = editor.post({"opened_on": "🐬 é 海 1 🐳 and 𝄞!"}).json()["meanwhile"]
    assert meanwhile == [{"retain": 12}, {"insert": "two "}]


def test_what_cannot_be_stored_is_taken_out_for_everyone(rook):
    editor = Editor(rook).type("\ufeffa\0b\r\nc")
    assert editor.text == stored(rook) == "ab\nc"


def test_the_limit_holds_a_writer_to_what_they_could_see(mc, rook):
    one, two = Editor(mc), Editor(rook)
    one.type("a" * 40_000)
    two.type("b" * 40_000)
    assert len(stored(mc)) == 80_000
    two.append("c")
    assert "at most 50,000 characters, and this is 80,001" in two.post(two.outgoing()).text
    two.replace("bbb", "")
    two.sync()
    mc.do("write-note", {"base": stored(mc), "text": stored(mc).replace("c", "")})
    assert sorted(stored(mc)) == sorted("a" * 40_000 + "b" * 39_997)


def test_no_claim_to_have_seen_nothing_passes_twice_the_limit(rook):
    editor = Editor(rook)
    editor.append("a" * 100_001)
    assert "at most 50,000" in editor.post(editor.outgoing() | {"have": ""}).text
    editor.append("a" * 3_000_000)
    assert "too large" in editor.post(editor.outgoing()).text
    assert stored(rook) == ""


def made_with(change):
    doc = Doc()
    change(doc)
    return doc.get_update()


def numbers(*values):
    return b"".join(map(write_var_uint, values))


def bad_updates(seed):
    """`seed` is the client that wrote "🐬 salt"."""
    letter = b"\x01x"
    return {
        "cut short": made_with(lambda doc: doc.get("text", type=Text).insert(0, "abc"))[:-3],
        "another root": made_with(lambda doc: doc.get("other", type=Text).insert(0, "a")),
        "a map": made_with(lambda doc: doc.get("text", type=Map).update({"a": 1})),
        "formatting": made_with(lambda doc: doc.get("text", type=Text).insert(0, "a", {"b": 1})),
        "an embed": made_with(lambda doc: doc.get("text", type=Text).insert_embed(0, {"a": 1})),
        "not UTF-8": numbers(1, 1, 5, 0) + b"\x84" + numbers(seed, 2) + b"\x01\xff\0",
        "a billion clients": numbers(2**29),
        "a billion runs": numbers(1, 2**29, 5, 0),
        "its own neighbour": numbers(1, 1, 5, 0) + b"\x84" + numbers(5, 0) + letter + b"\0",
        "inside an emoji": numbers(1, 1, 5, 0) + b"\x84" + numbers(seed, 0) + letter + b"\0",
        "half an emoji deleted": numbers(0, 1, seed, 1, 1, 1),
        "the other half": numbers(0, 1, seed, 1, 0, 1),
    }


def test_a_damaged_update_is_refused_and_changes_nothing(mc):
    mc.do("write-note", {"text": "🐬 salt"})
    editor = Editor(mc)
    (seed,) = updates.vector(editor.known)
    forms = {name: {"update": encoded(update)} for name, update in bad_updates(seed).items()}
    editor.append("y")
    forms |= {"not base64": {"update": "é!"}, "a bad vector": {"have": encoded(b"\xff\xff")}}
    answers = {name: editor.post(editor.outgoing() | form).text for name, form in forms.items()}
    assert [name for name, text in answers.items() if "could not read" not in text] == []
    assert stored(mc) == Editor(mc).text == "🐬 salt"


def test_no_mangled_update_leaves_a_document_that_cannot_be_edited():
    rng, document = random.Random(3), Document.seeded("a🐬é b")
    later = document.reading("🐳 a🐬é, b c").reading("🐳🐳 é, b d")
    taken = 0
    for _ in range(3000):
        update = bytearray(later.state)
        for _ in range(rng.randint(1, 2)):
            update[rng.randrange(len(update))] = rng.choice([rng.randrange(8), rng.randrange(256)])
        try:
            result = document.with_update(bytes(update))
        except Refusal:
            continue
        if result:
            taken += 1
            assert result.reading("Mended 🐬").text == "Mended 🐬"
    assert taken > 50


def test_a_worn_document_starts_again_from_its_text(rook, monkeypatch):
    monkeypatch.setattr(documents, "MOST_RUNS", 20)
    editor = Editor(rook)
    for letter in "abcdefghijkl":
        editor.shared.insert(0, letter)
    editor.sync()
    fresh = Editor(rook)
    assert fresh.lineage != editor.lineage
    assert (fresh.text, updates.outline(fresh.doc.get_update()).runs) == ("lkjihgfedcba", 1)
    editor.append("!")
    assert editor.post(editor.outgoing()).json()["lineage"] == fresh.lineage
    assert stored(rook) == "lkjihgfedcba"


def test_a_document_reaches_only_seats_that_may_write_in_it(game, mc, rook, marlow):
    Editor(mc, "mc").type("Zqplot")
    Editor(rook, rook.id).type("Zqsheet")
    private = Editor(rook, "private").type("Zqmine")
    for person in (mc, marlow):
        other = Editor(person, "private")
        answer = other.post({"lineage": private.lineage, "opened_on": ""}).json()
        assert (other.text, answer["meanwhile"]) == ("", [])
    intruder = Editor(marlow)
    for place in ("note:mc", f"note:{rook.id}", f"note:only:{rook.seat.key}", "x", ""):
        intruder.place = place
        response = intruder.post({"opened_on": ""})
        assert (response.status_code, "Zq" in response.text) == (422, False), place


def test_deleted_words_are_not_in_the_document_that_a_newcomer_gets(mc, rook):
    editor = Editor(mc).type("Zqslip and more")
    editor.replace("Zqslip", "")
    editor.sync()
    assert b"Zqslip" not in b64decode(Editor(rook).post({}).json()["update"])
