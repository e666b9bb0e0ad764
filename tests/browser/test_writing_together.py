"""Shared texts as people meet them: real keys, in real browsers, on a line that fails."""

import json
from urllib.parse import urlencode

import pytest
from django.db import transaction
from playwright.sync_api import expect

from campaign.models import Campaign, SharedText
from campaign.models.pieces import Note
from campaign.pages import notes
from campaign.storage import store
from tests.servers import wait_until
from tests.texts.editors import Editor

SYNC, TAPS, LIBRARY = "**/sync/**", "**/do/**", "**/yjs*"
FIVE_LINES = "one\ntwo\nthree\nfour\nfive"


class Writer:
    """Someone at the shared notes."""

    def __init__(self, screen):
        self.screen, self.page = screen, screen.page
        self.keys = self.page.keyboard
        self.card = self.page.locator(".note", has_text="Shared notes")
        self.field = self.card.get_by_role("textbox", name="Shared notes")
        self.status = self.card.locator(".text-status")
        self.find_notes()

    def find_notes(self):
        self.screen.world("Journal")

    def edit(self):
        self.screen.tap("Edit Shared notes")
        return self

    def join(self):
        """Open the editor, and wait until it holds the server's document."""
        with self.page.expect_response(SYNC):
            self.edit()
        for address in (
            self.card.locator("[data-libraries]").get_attribute("data-libraries").split()
        ):
            self.page.evaluate("async address => void await import(address)", address)
        return self

    def done(self):
        self.screen.tap("Done", self.card)
        expect(self.card.locator(".text-editor")).to_be_hidden()

    def select(self, start, end=None):
        self.field.evaluate("(f, at) => f.setSelectionRange(...at)", [start, end or start])

    def caret_after(self, words):
        text = self.field.input_value()
        self.select(len(text[: text.index(words) + len(words)].encode("utf-16-le")) // 2)

    @property
    def selected(self):
        return self.field.evaluate("f => f.value.slice(f.selectionStart, f.selectionEnd)")

    def type(self, text):
        self.keys.type(text)
        self.saved()

    def saved(self):
        expect(self.status).to_have_text("Saved")

    def reads(self, text):
        expect(self.field).to_have_value(text)

    def cut_off(self):
        for pattern in (SYNC, TAPS):
            self.page.route(pattern, lambda route: route.abort())

    def reconnect(self):
        self.page.unroute_all()


@pytest.fixture
def stored(game):
    return lambda: notes.find(game.table, game.mc.seat, "shared").text


@pytest.fixture
def pair(screens, game, gabi, rook):
    """Two players with the editor open on this text."""

    def open_on(text):
        game.mc.do("write-note", {"text": text})
        return [Writer(screens.seat(person)).join() for person in (gabi, rook)]

    return open_on


def meanwhile(game, old, new):
    text = notes.find(game.table, game.mc.seat, "shared").text
    game.mc.do("write-note", {"base": text, "text": text.replace(old, new)})


def test_a_note_shows_once_and_loads_the_library_only_for_editing(screens, game, gabi, stored):
    game.mc.do("write-note", {"text": "**North** is safe: https://example.org/map"})
    asked = []
    phone = screens.seat(gabi, prepare=lambda page: page.on("request", lambda r: asked.append(r)))
    writer = Writer(phone)
    expect(writer.card.locator("strong")).to_have_text("North")
    expect(writer.card.get_by_role("link", name="https://example.org/map")).to_be_visible()
    expect(writer.field).to_have_count(0)
    assert not any("yjs" in request.url for request in asked)

    writer.edit().type(" *Mostly.*")
    expect(writer.card.locator(".prose")).to_be_hidden()
    writer.caret_after("is")
    game.threat("The Salt Choir")
    gabi.set(harm=1)
    expect(phone.log).to_contain_text("Harm")
    writer.type(" not")
    writer.done()
    expect(writer.card.locator("em")).to_have_text("Mostly.")
    assert stored() == "**North** is not safe: https://example.org/map *Mostly.*"
    assert game.entries.filter(action="edit-text").count() == 1


def test_text_caret_focus_and_scroll_survive_other_peoples_changes(screens, game, gabi, rook):
    phone = screens.seat(gabi)
    phone.tap("Edit Gabi's notes")
    note = phone.page.get_by_role("textbox", name="Gabi's notes")
    note.press_sequentially("salt water")
    note.evaluate("field => field.setSelectionRange(4, 4)")
    top = note.bounding_box()["y"]
    gabi.set(harm=1)
    rook.roll("act-under-fire", "3 3")
    game.start_session()
    expect(phone.log).to_contain_text("Session 1 begins")
    phone.page.keyboard.type("y")
    expect(note).to_have_value("salty water")
    assert abs(note.bounding_box()["y"] - top) < 2


def test_edits_above_and_below_leave_the_caret_the_selection_and_undo_alone(pair, stored):
    one, two = pair(FIVE_LINES)
    one.caret_after("three")
    one.type(" is where 🐬 swims")
    two.reads("one\ntwo\nthree is where 🐬 swims\nfour\nfive")
    two.cut_off()
    for line, word in (("one", " 🐳"), ("five", " 𝄞é")):
        two.caret_after(line)
        two.keys.type(word)
    two.reconnect()
    one.reads("one 🐳\ntwo\nthree is where 🐬 swims\nfour\nfive 𝄞é")
    one.type(" home")
    assert stored() == "one 🐳\ntwo\nthree is where 🐬 swims home\nfour\nfive 𝄞é"

    one.select(7, 10)
    # These two emoji differ only in their second half.
    two.select(4, 6)
    two.keys.insert_text("🐋")
    two.type("!")
    one.reads("one 🐋!\ntwo\nthree is where 🐬 swims home\nfour\nfive 𝄞é")
    assert one.selected == "two"

    for _ in range(10):
        one.keys.press("Control+z")
    two.reads("one 🐋!\ntwo\nthree\nfour\nfive 𝄞é")
    for _ in range(10):
        one.keys.press("Control+Shift+z")
    two.reads("one 🐋!\ntwo\nthree is where 🐬 swims home\nfour\nfive 𝄞é")


def test_two_people_typing_at_the_end_keep_their_sentences_whole(pair, game, stored):
    one, two = pair("Notes:")
    text = "Notes:"
    # Each way round, since a tie between them could otherwise be won by luck.
    for first, second in ((one, two), (two, one)):
        first.keys.press("Control+End")
        first.type(" The ri")
        second.reads(text + " The ri")
        second.keys.press("Control+End")
        # The second starts after half a word, and does not see the rest until later.
        second.cut_off()
        second.keys.type(" Rook ow")
        first.type("ders come")
        second.reconnect()
        first.reads(text + " The riders come Rook ow")
        second.reads(text + " The riders come Rook ow")
        for mine, theirs in zip(" at dusk.", "es a fish", strict=True):
            first.keys.type(mine)
            second.keys.type(theirs)
        text += " The riders come at dusk. Rook owes a fish"
        for writer in (first, second):
            writer.reads(text)
    assert stored() == text
    assert game.entries.filter(action="edit-text").count() == 1

    # A caret that waits at the end is not left behind inside the other's sentence.
    one.type(" and")
    two.reads(text + " and")
    two.keys.press("Control+End")
    one.type(" rope.")
    two.reads(text + " and rope.")
    two.type(" Run.")
    one.reads(text + " and rope. Run.")


def test_a_phone_keyboards_composition_is_saved_and_not_disturbed(screens, game, gabi, stored):
    game.mc.do("write-note", {"text": "North\n"})
    writer = Writer(screens.seat(gabi)).join()
    keyboard = writer.page.context.new_cdp_session(writer.page)

    def compose(text):
        end = {"selectionStart": len(text), "selectionEnd": len(text)}
        keyboard.send("Input.imeSetComposition", {"text": text, **end})

    compose("い")
    compose("いる")
    writer.saved()
    assert stored() == "North\nいる"
    with writer.page.expect_response(SYNC):
        meanwhile(game, "North", "Far North")
    compose("いるか")
    writer.saved()
    keyboard.send("Input.insertText", {"text": "海豚"})
    writer.reads("Far North\n海豚")
    writer.type("!")
    assert stored() == "Far North\n海豚!"


def test_the_first_edit_can_be_made_offline(screens, game, gabi, stored):
    game.mc.do("write-note", {"text": FIVE_LINES})
    writer = Writer(screens.seat(gabi))
    writer.page.context.set_offline(True)
    writer.edit()
    for line, word in (("five", " ends"), ("one", " starts 🐬")):
        writer.caret_after(line)
        writer.keys.type(word)
    expect(writer.status).to_contain_text("Kept on this device")
    meanwhile(game, "one\ntwo\nthree", "🐳 one\ntwo\nTHREE")
    writer.page.context.set_offline(False)
    writer.reads("🐳 one starts 🐬\ntwo\nTHREE\nfour\nfive ends")
    writer.type(" here")
    assert stored() == "🐳 one starts 🐬 here\ntwo\nTHREE\nfour\nfive ends"


@pytest.mark.parametrize("joined", [True, False], ids=["joined", "without the library"])
def test_unsent_words_survive_a_reload_and_a_second_tab(screens, game, gabi, stored, joined):
    game.mc.do("write-note", {"text": "North"})
    writer = Writer(screens.seat(gabi))
    if joined:
        writer.join()
    writer.cut_off()
    if not joined:
        writer.edit()
    writer.keys.type(" is safe")
    meanwhile(game, "North", "Far North")

    # Another tab cannot tell this one's draft from a dead page's, and sends it.
    other = writer.page.context.new_page()
    other.goto(writer.page.url)
    wait_until(lambda: other.title() and stored() == "Far North is safe")
    other.close()
    writer.keys.type(" for now")
    writer.page.reload()
    writer.find_notes()
    expect(writer.card.locator(".as-typed")).to_have_text("North is safe for now")
    writer.edit().keys.type(", we think")
    writer.reconnect()
    writer.reads("Far North is safe for now, we think")
    writer.saved()
    assert stored() == "Far North is safe for now, we think"


def test_a_note_is_saved_when_the_browser_closes_in_mid_sentence(screens, gabi, stored):
    writer = Writer(screens.seat(gabi)).edit()
    writer.keys.type("They come at low")
    writer.page.close(run_before_unload=True)
    wait_until(lambda: stored() == "They come at low")


def test_back_and_reload_delete_nobodys_paragraph(screens, game, gabi, stored):
    writer = Writer(screens.seat(gabi)).edit()
    writer.keys.type("Mine.")
    writer.page.goto(f"/at/{gabi.seat.slug}/log/")
    wait_until(lambda: writer.page.title() and stored() == "Mine.")
    meanwhile(game, "Mine.", "Mine.\n\nTheirs.")
    writer.page.go_back()
    writer.page.reload()
    writer.find_notes()
    writer.edit().type(" More.")
    assert stored() == "Mine.\n\nTheirs. More."


def test_two_tabs_of_one_seat_write_together_by_polling(screens, game, gabi, stored):
    first = screens.seat(gabi)
    first.page.context.route_web_socket("**/live/**", lambda socket: socket.close())
    first.page.reload()
    page = first.page.context.new_page()
    page.goto(first.page.url)
    one, two = Writer(first).edit(), Writer(type(first)(page)).edit()
    one.type("Salt")
    two.reads("Salt")
    two.type(" and rope")
    one.reads("Salt and rope")
    assert stored() == "Salt and rope"


def test_a_note_pushed_over_its_limit_can_be_shortened(screens, game, gabi, stored):
    text = "salt " * 9998
    game.mc.do("write-note", {"text": text})
    one = Writer(screens.seat(gabi)).join()
    one.cut_off()
    one.keys.insert_text("12345678")
    Editor(game.mc).type("abcdefgh")
    one.reconnect()
    one.saved()
    assert len(stored()) == 50_006
    one.keys.type("9")
    expect(one.card.get_by_role("alert")).to_contain_text("at most 50,000 characters")
    # The refused words come back after a reload, which stays on the Journal.
    one.page.reload()
    expect(one.card.get_by_role("alert")).to_contain_text("this is 50,007")
    one.field.focus()
    one.select(0, 5)
    one.keys.press("Delete")
    one.saved()
    assert len(stored()) == 50_002
    assert "123456789" in stored()
    assert "abcdefgh" in stored()


def test_an_editor_outlives_a_restored_backup_and_a_new_document(screens, game, gabi, stored):
    writer = Writer(screens.seat(gabi)).join()
    writer.type("Not ")
    backup = [model.objects.get() for model in (Campaign, SharedText, Note)]
    backup.append(game.entries.last())
    writer.field.fill("North")
    writer.saved()
    with transaction.atomic():
        for row in backup:
            row.save()
        store.notify(game.campaign_id, "restored")
        assert stored() == "Not "
    wait_until(lambda: writer.page.title() and stored() == "North")

    writer.cut_off()
    writer.keys.type(" is safe")
    meanwhile(game, "North", "Far North")
    SharedText.objects.all().delete()
    writer.reconnect()
    writer.reads("Far North is safe")
    writer.type(" now")
    assert stored() == "Far North is safe now"


def test_what_the_release_left_in_a_browser_lands(screens, game, gabi, stored):
    game.mc.do("write-note", {"text": "Far North is safe."})
    phone, seat = screens.seat(gabi), f"/at/{gabi.seat.slug}/"

    def tap(key, book, base, text):
        body = urlencode({"base": base, "text": text})
        return {"key": key, "target": f"write-note/?book={book}", "body": body, "book": book}

    left = {
        f"outbox:{seat}1-a": tap("1-a", "shared", "North is safe.", "North is safe. Sou"),
        f"outbox:{seat}2-a": tap("2-a", "private", "", "x" * 50_001),
        f"note:{seat}shared": {"base": "North is safe. Sou", "text": "North is safe. South too."},
    }
    for key, value in left.items():
        phone.page.evaluate("pair => localStorage.setItem(...pair)", [key, json.dumps(value)])
    phone.page.reload()
    wait_until(lambda: phone.page.title() and stored() == "Far North is safe. South too.")
    expect(phone.page.locator("textarea[aria-label='Private notes']")).to_have_value("x" * 50_001)


def test_boxes_are_ticked_and_an_earlier_version_is_restored(screens, game, gabi, stored):
    game.mc.do("write-note", {"text": "- [ ] Rope\n- [ ] Salt"})
    writer = Writer(screens.seat(gabi))
    salt = writer.card.get_by_role("checkbox", name="Salt")
    salt.check()
    wait_until(lambda: writer.page.title() and stored() == "- [ ] Rope\n- [x] Salt")
    meanwhile(game, "[x]", "[ ]")
    expect(salt).not_to_be_checked()

    writer.edit().field.fill("Gone")
    writer.saved()
    writer.screen.tab("Earlier versions")
    writer.page.get_by_role("link", name="Ticked a box").click()
    expect(writer.page.get_by_role("checkbox", name="Salt")).to_be_checked()
    writer.page.wait_for_load_state()
    writer.screen.tap("Restore this version")
    wait_until(lambda: writer.page.title() and stored() == "- [ ] Rope\n- [x] Salt")
    writer.screen.sees("As it reads now")
