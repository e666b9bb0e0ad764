"""Lines and veils, and the first session's worksheet."""

import json

import pytest

from rules.engine.running import boundaries
from rules.engine.state.pieces import Boundary, Jotting, Threat
from rules.engine.state.refusal import Refusal
from tests.memory import MemoryGame
from tests.table import EPU, Game
from tests.visitors import OpenPages, Visitor
from tests.worlds import exported


def test_nothing_kept_or_sent_tells_who_added_a_line_or_when(db):
    game = Game()
    rook, wren = game.player("Rook", "gunlugger"), game.join("Wren")
    screen = OpenPages(game.screen().seat)
    game.mc.do("x-card")
    before = game.entries.last()
    screen.frames()

    Visitor(wren.seat).tap("add-boundary", {"line": "spiders", "as": "veil"}, tap_key="wrens-key")

    entry = game.entries.last()
    assert (entry.seat, entry.actor, entry.key, entry.created) == ("", "", "", before.created)
    kept = json.dumps(json.loads(exported(game))["journal"][-1])
    assert "Spiders" in kept
    assert wren.seat.key not in kept
    assert [entry.undoable_by(person.seat) for person in (wren, rook)] == [False, False]
    (frame,) = screen.frames()
    assert "Spiders" in frame
    assert "Ron Edwards" in frame


def test_asking_again_can_make_a_veil_a_line_but_never_weakens_one():
    game = MemoryGame()
    wren = game.join("Wren")
    for text, kind in (
        ("Wasps", "line"),
        ("Spiders", "veil"),
        ("spiders", "line"),
        ("WASPS", "veil"),
    ):
        wren.do("add-boundary", {"line": text, "as": kind})
    assert [each.text for each in boundaries.listed(game.table, veils=False)] == [
        "Spiders",
        "Wasps",
    ]
    assert len(game.table.all(Boundary)) == 2
    assert game.mc.waiting == ["There is something new under Lines and veils"]


def jot(game, line):
    game.mc.do("jot", {"line": line})
    return game.table.all(Jotting)[-1]


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("thirst: Dremmer, has the well", ("entry", "Dremmer", "Has the well", ["Thirst"])),
        ("Fear and Envy: The choir", ("entry", "The choir", "", ["Fear", "Envy"])),
        ("Gullet: sells eels", ("entry", "Gullet", "Sells eels", [])),
        ("who cut the wire?", ("question", "Who cut the wire?", "", [])),
    ],
)
def test_one_typed_line_is_an_entry_or_a_question(line, read):
    made = jot(MemoryGame(), line)
    assert (made.part, made.name, made.text, made.places) == read


def test_a_game_that_gives_no_worksheet_has_none():
    with pytest.raises(Refusal, match="no worksheet"):
        jot(MemoryGame(EPU), "Fear: The vault")


def test_an_entry_becomes_one_threat_and_someone_known_is_not_made_twice():
    game = MemoryGame()
    game.mc.do("add-person", {"line": "Dremmer, holds the causeway"})
    entry = jot(game, "Ambition: dremmer, forty guns")
    for _ in range(2):
        game.mc.do("threat-from-worksheet", {"impulse": "dictator"}, entry=entry.id)
    (dremmer,) = game.table.all(Threat)
    assert (dremmer.fields, dremmer.text) == ({"impulse": "dictator"}, "Forty guns")
    assert dremmer.visibility == "shown"


def test_a_scarcity_becomes_a_hidden_front_with_its_entries_and_stakes():
    game = MemoryGame()
    entries = [jot(game, line).id for line in ("Thirst: The barges", "Thirst/Decay: The filters")]
    jot(game, "Fear: The lights")
    asked = jot(game, "Who poisoned the well?")
    assert game.mc.question("front-from-worksheet", place="Thirst").fields[1].value == entries

    answers = {"name": "Dry season", "entries": entries, "questions": asked.id}
    game.mc.do("front-from-worksheet", answers, place="Thirst")

    front, *members = game.table.all(Threat)
    assert front.fields == {"scarcity": "Thirst", "stakes": "Who poisoned the well?"}
    assert [(m.name, m.front) for m in members] == [
        ("The barges", front.id),
        ("The filters", front.id),
    ]
    assert not any(each.is_known for each in game.table.all(Threat))
    with pytest.raises(Refusal, match="Nothing under Thirst"):
        game.mc.do("front-from-worksheet", answers, place="Thirst")


def test_undo_lifts_no_line_or_veil_without_telling_everyone(db, game, mc, rook):
    added = []
    for kind in ("veil", "line"):
        rook.do("add-boundary", {"line": "Spiders", "as": kind})
        added.append(game.entries.last())
    for entry in reversed(added):
        mc.undo(entry)
    told = game.entries.seen_by(rook.seat).filter(quiet=False).order_by("number")
    assert [entry.title for entry in told][-2:] == [
        "No longer a line, only a veil: Spiders",
        "No longer a veil: Spiders",
    ]
    assert not game.table.all(Boundary)
