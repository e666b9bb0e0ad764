"""A field that would do nothing is refused with its line, or in format 1 gets a warning."""

import re

import pytest

from rules.engine.state.pieces import Pack
from rules.packs import idle, reviewing, writing
from rules.packs.composing import compose
from rules.packs.files.reading import read
from rules.packs.idle.pairings import RULES
from tests.memory import MemoryGame
from tests.packs.helpers import bundled_documents, checked, refusal_of, upload, words_of
from tests.packs.idle_cases import CASES, PLAIN
from tests.rules.helpers import refused
from tests.table import AW
from tests.visitors import Visitor


def addition(body, number=2, game="plain"):
    """Its body starts on line 5."""
    return f"format: {number}\nkey: more\nname: More\nextends: {game}\n{body}\n"


def unmarked(case):
    """The marked field gets a line of its own."""
    return case.replace("!", "\n  ")


@pytest.mark.parametrize("case", CASES)
def test_an_idle_field_is_refused_with_its_line_and_in_format_1_gets_a_warning(case):
    before, _, after = case.partition("!")
    line, field = 6 + before.count("\n"), after.partition(":")[0]
    place = rf"Line {line} of “More” \(.* › {field}\): "
    with refused("bad-pack", place):
        checked(PLAIN, addition(unmarked(case)))
    assert re.search(place, "\n".join(checked(PLAIN, addition(unmarked(case), 1))))


def test_every_pairing_of_fields_has_a_case():
    found = set()
    for case in CASES:
        rules = compose([read(PLAIN), read(addition(unmarked(case)))])
        found |= {(path[-1], cause.partition("unless ")[2]) for path, cause in idle.found_in(rules)}
    assert [r for r in RULES if all((f, r.unless) not in found for f in r.fields.split())] == []


@pytest.mark.parametrize(
    "body",
    [
        "tracks: {t: {name: T, min: 0, signed: false}}",
        "moves:\n  m: {name: M, common: true, asks: {q: {name: Q, kind: anyone}}, "
        "effects: [{ask: c}]}\n"
        "  n: {name: N, effects: [{relate: debt}]}\n"
        "choices: {c: {name: C, effects: [{roll: n}]}}",
        "moves: {m: {name: M, common: true, effects: [{ask: c, who: others}]}}\n"
        "choices: {c: {name: C, effects: [{relate: debt}]}}",
        "everyone: {name: All, triggers: [{event: miss, effects: [{relate: debt}]}]}",
        "choices: {c: {name: For a later pack, effects: [{spend: q}]}}",
        "moves:\n  m: {name: M, asks: {target: {name: T, kind: anyone}}, effects: [{mark: coin}]}\n"
        "  n: {name: N, assists: true, effects: [{assist: target.wit}]}\n"
        "playbooks: {rover: {starting_moves: [m], optional_moves: [n]}}",
        "moves: {try: {results: {7+: {text: A, effects: [{ask: c}]}, 6-: {text: B}}}}\n"
        "choices: {c: {name: C, effects: [{mark: coin, by: total}]}}",
        "moves: {m: {name: M}, n: {name: N, by: rule, effects: [{grant: m}, {add: l, name: A}]}}\n"
        "lists: {l: {name: L}}",
    ],
    ids=[
        "defaults",
        "a target handed on",
        "others",
        "a roll's event",
        "an unasked choice",
        "a key",
        "a total handed on",
        "what effects give",
    ],
)
def test_what_works_is_let_be(body):
    assert checked(PLAIN, addition(body)) == []


def test_a_pack_is_not_refused_for_the_faults_of_an_older_one():
    old = addition("tracks: {t: {name: T, common: true, min: -3}}", 1).replace("more", "old")
    assert checked(PLAIN, old, addition("tracks: {t: {name: Renamed}}")) == []


@pytest.mark.parametrize("key", list(bundled_documents()))
def test_the_bundled_games_are_in_format_2_and_have_no_idle_field(key):
    documents = bundled_documents()[key]
    assert idle.found_in(compose(documents)) == []
    assert {document.format for document in documents} == {2}


def test_a_download_with_an_old_pack_in_it_uploads_again_and_means_the_same():
    old = addition("tracks: {t: {name: T, common: true, min: -3, when: battle}}", 1, AW)
    documents = [*bundled_documents()[AW], read(old)]
    again = read(writing.whole_game(documents))
    assert compose([again]) == compose(documents)
    [warning] = reviewing.admit(again, [again], compose([again]))
    assert "(tracks › t › min)" in warning


def test_an_upload_is_refused_or_its_warnings_stay_on_the_page(db, game):
    mc, body = Visitor(game.mc.seat), "tracks:\n  t: {name: T, common: true, min: -3}"
    cause = "Line 6 of “More” (tracks › t › min): this does nothing unless it has shape: counter"
    page = upload(mc, addition(body, 2, AW))
    assert f"Nothing was changed. {cause}" in words_of(page)
    assert "<code>shape: counter</code>" in page.text
    assert game.table.all(Pack) == []
    upload(mc, addition(f"{body}\ntext: Our winter rules.", 1, AW))
    page = words_of(mc.open("packs/"))
    assert (cause in page, "Our winter rules." in page) == (True, True)


def test_a_stored_pack_in_format_2_still_plays_if_a_later_sitch_finds_an_idle_field():
    stored = addition("tracks: {t: {name: T, common: true, min: -3}}", 2, AW)
    game = MemoryGame(packs=[stored])
    assert "t" in game.table.rules.tracks


HIDING = """\
tracks:
  curse:
    name: Curse
    common: true
    HIDDEN
    bonuses: [{name: cursed, add: -1}]
    triggers: [{event: session starts, effects: [{mark: curse}]}]"""


@pytest.mark.parametrize(
    ("number", "hidden", "counts"),
    [
        (2, "when: curse > 1", True),
        (2, "hidden: true", True),
        (2, "active_when: curse > 1", False),
        (1, "when: curse > 1", False),
    ],
)
def test_a_hidden_track_keeps_its_passive_rules_unless_the_pack_says_otherwise(
    number, hidden, counts
):
    pack = addition(HIDING.replace("HIDDEN", hidden), number)
    rover = MemoryGame(packs=[PLAIN, pack]).player("Ash", "rover", wit=0)
    rover.game.start_session()
    assert "curse" not in rover.profile.tracks
    assert (rover["curse"], rover.roll("try", "4 3").total) == ((1, 6) if counts else (0, 7))
    assert len(checked(PLAIN, pack)) == (number == 1)


@pytest.mark.parametrize("what", ["improvement", "stat"])
def test_a_pick_of_two_leaves_two(what):
    body = f"moves: {{m: {{name: M, common: true, effects: [{{pick: {what}, count: 2}}]}}}}"
    rover = MemoryGame(packs=[PLAIN, addition(body)]).player("Ash", "rover")
    rover.roll("m")
    assert len(rover.waiting) == 2


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("tracks: {coin: {mn: -3}}", "did you mean “min”?"),
        (
            "tracks: {doom: {mn: -3}}",
            "The nearest is “min”, but this does nothing unless it has `shape: counter`.",
        ),
        (
            "moves: {try: {asks: {q: {name: Q, spend: coin}}}}",
            "The nearest is “spends”, but this does nothing unless `kind` is number.",
        ),
        (
            "moves: {try: {hold: 2}}",
            "this is an effect; write it in a list, as `effects: [{hold: …}]`.",
        ),
        ("tracks: {doom: {boxes: 5}}", "write `shape: boxes`, and its length as `max`."),
    ],
)
def test_a_wrong_field_is_pointed_only_to_what_works_in_its_place(body, said):
    assert refusal_of(PLAIN, addition(body)).endswith(said)
