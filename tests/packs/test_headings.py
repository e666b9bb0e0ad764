"""The sheet and the reference put things under the headings that a pack gives them."""

import re

from rules.engine.characters.creation import Creation
from rules.reference.book import pages
from tests.packs.guide import EXAMPLES, playing
from tests.packs.helpers import add, extension, loaded
from tests.visitors import Visitor

SALT_ROAD = EXAMPLES["salt-road"]


def test_stats_and_switches_stand_under_their_groups(db, game):
    add(game, SALT_ROAD)
    add(game, EXAMPLES["two-peoples"])
    page = Visitor(game.player("Ash", "scout").seat).open("").text
    found = re.findall(r"\b(Charm|Standing|Coast|Dealt with|The coast|Conditions)\s*<", page)
    assert found[:5] == ["Charm", "Standing", "Coast", "Dealt with", "The coast"]


def test_the_reference_heads_basic_moves_as_the_sheet_does():
    sections = pages(loaded(SALT_ROAD))[""].sections
    assert [e.name for s in sections if s.title == "Basic moves" for e in s.entries] == ["Press on"]


def test_the_reference_names_only_the_events_that_ask_a_choice():
    body = """\
choices: {tale: {name: What did you learn?}}
everyone:
  name: Evenings
  triggers:
    - {event: session starts, effects: [{mark: coin}]}
    - {event: session ends, effects: [{ask: tale}]}"""
    basics = pages(loaded(SALT_ROAD, extension("evenings", body, "salt-road")))[""].sections[0]
    assert [e.text for e in basics.entries if e.name == "Evenings"] == ["When a session ends:"]


def test_a_last_step_with_nothing_to_settle_says_so():
    ash = playing("salt-road").join("Ash")
    while ash.sheet.step != "finish":
        answers = {"playbook": "scout", "name": "Ash", "line": "0"}
        ash.do("create", answers, character=ash.id, step=ash.sheet.step)
    assert Creation(ash.table, ash.sheet).question().given == ["Ash is ready to play."]
