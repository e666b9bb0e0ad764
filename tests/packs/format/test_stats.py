"""Stats with a range, which effects raise and lower, and an array that is shared out."""

import pytest

from rules.engine.characters.creation import Creation
from tests.memory import MemoryGame
from tests.packs.format.test_expressions import DELVE, delvers, with_move
from tests.packs.helpers import refusal_of
from tests.rules.helpers import asked, refused

# How others see a young hero: one label rises as another falls.
CAPES = """\
format: 1
key: capes
name: Capes
stats:
  menace: {name: Menace, min: -2, max: 3}
  oddity: {name: Oddity, min: -2, max: 3}
  guardian: {name: Guardian, min: -2, max: 3}
results: {7+: {text: Yes.}, 6-: {text: No.}}
flags:
  rattled: {name: Rattled}
playbooks:
  rookie: {name: Rookie, stat_lines: [{menace: 2, oddity: -1, guardian: 1}]}
moves:
  shift:
    name: Shift
    common: true
    asks:
      up: {name: Up, kind: approach, approaches: &labels {menace: "", oddity: "", guardian: ""}}
      down: {name: Down, kind: approach, approaches: *labels}
    effects: [{increase: up, taking_from: down, else_ask: strain}]
  cow:
    name: Cow
    common: true
    asks: {whom: {name: Whom, kind: character}}
    effects: [{decrease: oddity, by: menace, who: target}]
  loom:
    name: Loom
    common: true
    roll: 0
    bonuses: [{name: dark, add: 3, toggle: offered}]
    results: {7+: {text: Yes., effects: [{increase: menace}]}, 6-: {text: No.}}
choices:
  strain: {name: It tells on you, options: {rattled: {name: Rattled, effects: [{gain: rattled}]}}}
"""
SHARED = DELVE.replace("{name: Wits}", "{name: Wits, min: 3, max: 18, signed: false}").replace(
    "{name: Sage,", "{name: Sage, stat_array: [16, 8],"
)


@pytest.fixture
def hero():
    return MemoryGame(packs=[CAPES]).player("Vex", "rookie")


def labels(person):
    return list(person.sheet.stats.values())


def test_one_stat_rises_as_another_falls(hero):
    hero.roll("shift", up="menace", down="oddity")
    assert labels(hero) == [3, -2, 1]
    assert "Vex: Menace +2 → +3" in hero.game.said


@pytest.mark.parametrize(("up", "down"), [("menace", "guardian"), ("guardian", "oddity")])
def test_at_either_end_neither_moves_and_a_choice_is_left(hero, up, down):
    hero.roll("shift", up="menace", down="oddity")
    hero.roll("shift", up=up, down=down)
    assert (labels(hero), asked(hero).title) == ([3, -2, 1], "It tells on you")


def test_a_stat_cannot_take_from_itself(hero):
    with refused("same-stat"):
        hero.roll("shift", up="menace", down="menace")


def test_a_stat_falls_as_far_as_its_range_allows(hero):
    other = hero.game.player("Moth", "rookie")
    hero.roll("cow", whom=other.id)
    assert (labels(hero), labels(other)) == ([2, -1, 1], [2, -2, 1])
    assert "Moth's Oddity cannot go below −2." in hero.game.said


def test_a_rise_comes_off_with_its_tier(hero):
    roll = hero.roll("loom", 5, toggles="dark")
    assert hero["menace"] == 3
    hero.do("toggle", roll=roll.id, name="dark", on=False)
    assert hero["menace"] == 2


def test_a_stat_is_set_by_hand_only_within_its_range(hero):
    with refused("bad-number", "from −2 to 3"):
        hero.do("edit-character", {"stat:menace": 4}, character=hero.id)


def test_an_improvement_stops_at_the_stats_own_maximum():
    brute, _ = delvers(with_move("effects: [{improve: might}]"))
    for _ in range(4):
        brute.roll("try")
    assert (brute["might"], brute["mig"]) == (18, 3)
    assert "Might is at 18, and this stops at 18." in brute.game.said


def test_a_track_shortens_with_the_stat_that_its_end_is_worked_out_from():
    brute, _ = delvers(with_move("effects: [{decrease: might, by: 5}]"))
    brute.set(hp=25)
    brute.roll("try")
    assert brute["hp"] == 20
    brute.do("mark", holder=brute.id, track="hp", step=-1)
    assert "HP 20 → 19" in brute.game.said


def test_a_countdown_is_as_long_as_its_expression():
    brute, _ = delvers(DELVE.replace("tracks:", "tracks:\n  doom: {name: Doom, max: level + 1}"))
    brute.set(doom=9)
    assert "Doom 0/4 → 4/4" in brute.game.said


def test_a_line_or_an_array_outside_the_range_is_refused():
    assert "Menace runs from -2 to 3" in refusal_of(CAPES.replace("menace: 2", "menace: 4"))
    assert "so it cannot be 2" in refusal_of(SHARED.replace("[16, 8]", "[16, 2]"))
    assert "no stat or approach question" in refusal_of(CAPES.replace("e: up,", "e: whom,"))


def test_each_number_of_an_array_says_the_modifier_that_it_gives():
    sage = MemoryGame(packs=[SHARED]).join("Ysolde")
    sage.do("create", {"playbook": "sage"}, character=sage.id, step="playbook")
    sage.do("create", {"name": "Ysolde"}, character=sage.id, step="name")
    might = Creation(sage.table, sage.sheet).question().fields[0]
    assert [(each.name, each.text) for each in might.options] == [("16", "+2"), ("8", "−1")]
    with refused("array-unused", "You have not used 8"):
        sage.create(might=16, wits=16)
    sage.create(might=8, wits=16)
    assert sage["max-hp"] == 12
