"""No page or dialog mentions what a game lacks, or shows a blank that was not filled in."""

import pytest

from rules import library
from rules.engine.state.pieces import Threat
from tests.packs.crawling import mentions
from tests.table import Game

BARE = """\
format: 2
key: bare
name: Tea at Four
words: {mc: Host, playbook: station}
stats: {poise: {name: Poise}}
results: {10+: {text: Splendid.}, 7-9: {text: Passable.}, 6-: {text: Dreadful.}}
moves:
  pour:
    name: Pour
    common: true
    roll: poise
    results: {7+: {text: Not a drop.}, 6-: {text: On the cloth.}}
playbooks: {guest: {name: Guest}, aunt: {name: Aunt}}
"""
OF_OTHER_GAMES = (
    r"(?i)\b(highlight|go-round|battle|harm|unharmed|hx\b|armou?r|weapon|(walking)?suit\b|mission"
    r"|barter|debilit|improve|mc\b|playbook|apocalypse|impulse|worksheet)"
)
# Each # stands for a text that quotes a number.
QUOTING = """\
format: 2
key: bare
name: Quoting
stats: {poise: {name: Poise, text: #}}
results: {7+: {text: #}, 6-: {text: #}}
hx: {name: Trust, text: How far you would rely on them.}
numbers: {rank: {name: Rank, text: #}}
everyone: {name: All, text: #, switches: [wet], reminders: [{text: #}]}
table: {name: Crew, text: #}
tracks: {level: {name: Level, common: true, shape: counter, text: #}}
flags: {wet: {name: Wet, text: #, starts: #}}
lists: {pockets: {name: Pockets, common: true, text: #}}
kits: {hat: {name: Hat, text: #, groups: {g: {name: G, text: #, options: {a: {name: A, text: #}}}}}}
moves:
  pour:
    name: Pour
    text: #
    common: true
    roll: poise
    results: {7+: {text: #}, 6-: {text: #, effects: [{ask: spill}, {hold: 1, buys: spill}]}}
  knack: {name: Knack, text: #}
choices: {spill: {name: #, text: #, options: {a: {name: #, text: #}}}}
playbooks:
  guest: {name: Guest, text: #, gear: #, kits: [hat], special: knack, starts_with: {level: 4}}
  aunt: {name: Aunt, hx: {tell: {rest: 1, questions: {a: {name: Who is kin?, hx: 2}}}}}
""".replace("#", '"At level {level}"')


@pytest.fixture
def playing(db):
    def start(pack):
        library.checked(pack).save()
        library.forget()
        return Game("bare")

    yield start
    library.forget()


def test_no_seat_is_told_of_what_the_game_lacks(playing):
    game = playing(BARE)
    ada, _, late = game.player("Ada", "guest"), game.player("Bea", "aunt"), game.join("Cy")
    game.start_session()
    game.mc.do("add-person", {"line": "Mrs Pell, the cook"})
    for form in game.table.rules.forms:
        game.threat(f"Thing {len(game.table.all(Threat))}", form)
    ada.roll("pour", "1 1")

    found, places = mentions(OF_OTHER_GAMES, game.mc, ada, late, game.screen())
    assert {"rules/", "packs/", "ask/end-session/", "ask/edit-character/"} <= places
    assert found == {}


def test_numbers_are_filled_in_and_hx_goes_by_its_own_name_without_highlights(playing):
    game = playing(QUOTING)
    ada, bea = game.player("Ada", "guest"), game.player("Bea", "aunt")
    assert mentions(r"(?i:highlight)|\bHx\b", game.mc)[0] == {}
    game.mc.do("go-round")
    bea.answer()
    ada.set(wet=True)
    assert game.said == "At level 4"
    ada.roll("pour", "1 1")

    found, places = mentions(r"\{level\}|\bHx\b|(?i:highlight|or kit)", game.mc, ada)
    assert {"rules/", "ask/edit-kit/", "ask/add-item/", "ask/answer/"} <= places
    assert found == {}
