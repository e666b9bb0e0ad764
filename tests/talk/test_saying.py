"""Talk in the log: voices, private threads, corrections, links and earlier entries."""

import re

from campaign.drawing import panels
from campaign.storage.snapshots import LOG_LENGTH
from rules.engine.state.pieces import Threat
from tests.rules.helpers import refused
from tests.visitors import OpenPages, Visitor, view_for
from tests.worlds import exported, restored


def say(person, line, **more):
    person.do("say", {"line": line, **more})
    return person.game.entries.last()


def log_of(person):
    return panels.Page("log").whole(view_for(person.seat))


def links(person):
    words = re.findall(r'(?s)<div class="words">(.*?)</div>', log_of(person))[-1]
    return re.findall(r'<a href="\?person=([\w-]+)"[^>]*>(.*?)</a>', words)


def add(game, line, **more):
    game.mc.do("add-person", {"line": line, **more})
    return game.table.all(Threat)[-1]


def test_players_speak_as_their_character_or_themselves_and_the_mc_as_anyone(
    game, mc, rook, marlow
):
    foster, mice = add(game, "Foster"), add(game, "//Mice")
    rook.do("rename-seat", {"name": "Sam"}, seat=rook.seat.key)
    said = [say(rook, "Hi"), say(rook, "Brb", **{"as": "self"}), say(mc, "Dusk falls.")]
    said += [say(mc, "Hi", **{"as": person.id}) for person in (foster, mice)]
    assert [(entry.event, entry.voice, entry.about) for entry in said] == [
        ("said", "Rook", [rook.id]),
        ("said", "Sam", []),
        ("narrated", "", []),
        ("said", "Foster", [foster.id]),
        ("said", "A voice", []),
    ]
    for voice, code in (marlow.id, "not-yours"), (foster.id, "gone"), ("narrator", "gone"):
        with refused(code):
            say(rook, "Hi", **{"as": voice})


def test_a_command_rolls_within_its_thread_and_none_is_said_aloud_by_mistake(rook, marlow):
    rolled = say(rook, "/r 1d2+700 to sneak", to="mc")
    assert (rolled.roll["total"] in (701, 702), rolled.audience) == (True, rook.seat.key)
    whispers = [say(rook, line) for line in ("/GM psst", "/w gm psst", "/w “marlow” psst")]
    both = f"{rook.seat.key}+{marlow.seat.key}"
    assert [e.audience for e in whispers] == [rook.seat.key, rook.seat.key, both]
    assert {entry.title for entry in whispers} == {"psst"}
    for line, code in ("/msg Marlow psst", "no-such-command"), ("/w Mar psst", "nobody-to-pick"):
        with refused(code):
            say(rook, line)


def test_a_thread_reaches_its_members_and_the_mc_and_nobody_else(game, mc, gabi, rook, marlow):
    others = [OpenPages(person.seat) for person in (gabi, game.screen())]
    first = say(mc, "Zqplan", to=[rook.seat.key, marlow.seat.key])
    assert say(marlow, "Zqagreed", to=first.audience).audience == first.audience
    assert say(rook, "Zqalso", to=marlow.seat.key).audience == first.audience
    assert not [html for pages in others[1:] for html in pages.frames()]
    for person, sees in (mc, True), (rook, True), (marlow, True), (gabi, False):
        visitor = Visitor(person.seat)
        pages = [visitor.open(), visitor.open("earlier/"), visitor.open("search/", q="zqagree")]
        pages.append(visitor.open("earlier/", thread=first.audience))
        assert {"Zqagreed" in page.text for page in pages} == {sees}
    assert restored(exported(game)).entries.last().audience == first.audience


def test_a_message_to_two_waits_on_each_and_shows_its_words_as_corrected(mc, rook, marlow):
    mc.do("message", {"to": [rook.id, marlow.id], "text": "Zqtypo"})
    mc.do("edit-words", {"text": "Meet me"}, entry=mc.game.entries.last().number)
    for person in (rook, marlow):
        tray = panels.Page(f"tray:{person.id}").whole(view_for(person.seat))
        assert ("Meet me" in tray, "Zqtypo" in tray) == (True, False)


def test_only_an_author_corrects_and_what_is_removed_is_kept_nowhere(game, mc, rook, marlow):
    number = say(rook, "Zqoops").number
    for other in (marlow, mc):
        with refused("not-yours"):
            other.do("edit-words", {"text": "Mine"}, entry=number)
    rook.do("edit-words", {"text": "Zqbetter"}, entry=number)
    assert re.search(r"(?s)Zqbetter.*corrected", log_of(marlow))
    mc.do("remove-words", entry=number)
    assert "Zq" not in exported(game).decode()
    with refused("gone"):
        rook.do("edit-words", {"text": "Again"}, entry=number)


def test_names_become_links_for_those_who_may_see_them(game, mc, rook):
    tum, tum_tum, mice = (add(game, name) for name in ("Tum", "Tum Tum", "//Mice"))
    place = add(game, "Réalta’s Rest", **{"as": "place"})
    say(
        rook, "tum tum's mice are at **realta's rest**, Rook. `Tum` https://a.example/Tum <b>Tumble"
    )
    known = [(tum_tum.id, "tum tum"), (place.id, "realta&#39;s rest"), (rook.id, "Rook")]
    assert links(rook) == known
    assert links(mc) == [known[0], (mice.id, "mice"), *known[1:]]
    assert "&lt;b&gt;Tumble" in log_of(rook)
    mc.do("show-threat", threat=tum_tum.id, visibility="hidden")
    assert links(rook)[:2] == [(tum.id, "tum")] * 2


def test_no_amount_of_secret_play_pushes_a_private_message_out(game, mc, rook):
    say(mc, "Zqforrook", to=rook.seat.key)
    before = log_of(rook)
    for n in range(3 * LOG_LENGTH + 1):
        say(mc, f"Note {n}", to="mc")
    assert log_of(rook) == before
    mc.do("remove-words", entry=game.entries.last().number)
    assert log_of(rook) == before


def test_only_new_entries_are_pushed_and_a_change_further_back_is_told_of(game, rook, marlow):
    first = say(rook, "Zqfirst")
    pages = OpenPages(marlow.seat)
    say(rook, "Zqsecond")
    assert set(re.findall(r"Zq\w+", "".join(pages.frames()))) == {"Zqsecond"}
    for n in range(LOG_LENGTH):
        say(rook, f"Line {n}")
    assert "Zqfirst" not in log_of(marlow)
    rook.do("edit-words", {"text": "Zqchanged"}, entry=first.number)
    assert 'data-revision="1"' in log_of(marlow)
    assert "Zqchanged" in Visitor(marlow.seat).open("earlier/", before=first.number + 1).text


def test_play_after_a_session_has_ended_is_between_sessions_until_that_is_undone(game, mc, rook):
    game.start_session()
    game.end_session()
    ended = game.entries.last()
    after = say(rook, "Good game")
    assert (ended.between, after.between, after.session) == (False, True, 1)
    game.start_session()
    during = say(rook, "Again")
    mc.undo(game.entries.get(number=during.number - 1))
    assert game.entries.filter(number=during.number, session=1, between=True).exists()
    mc.undo(ended)
    assert not game.entries.filter(between=True).exists()
