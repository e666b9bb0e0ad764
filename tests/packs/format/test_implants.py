"""Several kits of a kind, typed armor, a relation with everyone, and a clock that rises."""

import pytest

from rules.engine.characters import characters
from rules.engine.combat import arsenal
from rules.engine.core import clocks, relations, tracks
from rules.engine.figures import forms
from rules.engine.state.pieces import Kit
from rules.engine.state.table import GAME
from tests.memory import MemoryGame
from tests.packs.helpers import add, refusal_of
from tests.rules.helpers import add_item, asked, deal, names, refused, state
from tests.visitors import OpenPages
from tests.worlds import exported, restored

CHROME = """
format: 2
key: chrome
name: Chrome
stats: {guts: {name: Guts}}
results: {7+: {text: Good.}, 6-: {text: Bad.}}
harm: {track: harm}
tracks:
  harm: {name: Harm, shape: boxes, max: 9, common: true}
  debt: {name: Debt, shape: counter, max: 9, common: true}
  heat:
    name: Heat
    holder: table
    labels: [Warm, Hot, Burning]
    unmarked: Cold
    triggers:
      - {event: heat rises, when: heat >= 2, effects: [{mark: debt, who: everyone}]}
      - {event: heat falls, effects: [{mark: harm, who: everyone}]}
lists: {gear: {name: Gear, common: true, acts_as: gear}}
weapons: {claws: {name: Claws, harm: 2}}
relations: {links: {name: Links}, helped: {name: Helped, max: 1}}
requirements: {clear: {when: debt = 0, refusal: Pay up first.}}
forms:
  npc: {name: Person, listed_as: person}
  firm: {name: Firm, listed_as: group, countdown: always, clock: {labels: [A, B], unmarked: Idle}}
kits:
  implant:
    name: Implant
    several: true
    off_with: broken
    only_in_creation: true
    groups:
      piece:
        name: Piece
        names_it: true
        options:
          eyes: {name: Eyes, adjusts: [{stat: guts, add: 1}], on_taking: [{mark: debt}]}
          claws: {name: Claws, weapons: [claws]}
          port: {name: Port, numbers: {slots: 1}, blanks: {maker: {name: Maker}}}
      programs: {name: Programs, as_many_as: slots, or_fewer: true, options: {a: Sift, b: Eject}}
moves:
  fit: {name: Fit, common: true, effects: [{equip: implant}]}
  crack:
    name: Crack
    common: true
    asks: &which {which: {name: Which, kind: kit, kit: implant}}
    effects: [{retag: implant, of: which, adds: broken}]
  tell-tale:
    name: Tell a tale
    common: true
    asks: {firm: {name: Against, kind: anyone}}
    effects: [{ask: join, who: others}]
  rebuild:
    name: Rebuild
    common: true
    asks: *which
    effects: [{refit: implant, of: which, group: piece, to: eyes}]
  mend:
    name: Mend
    common: true
    asks: {which: {name: Which, kind: kit, kit: implant, having: [broken, port]}}
    effects: [{retag: implant, of: which, drops: broken}]
  pawn: {name: Pawn, common: true, asks: *which, effects: [{spend: which}]}
  help:
    name: Help
    common: true
    needs: clear
    asks: {whom: {name: Whom, kind: anyone}}
    effects: [{relate: helped}]
  wrap-up:
    name: Wrap up
    holder: table
    common: true
    by: mc
    effects:
      - {relate: links, by: helped, toward: characters, who: everyone}
      - {relate: helped, by: 0, exactly: true, toward: all, who: everyone}
choices:
  join: {name: Join in, options: {in: {name: In, effects: [{countdown: 1, of: firm}]}}}
playbooks:
  drifter: {name: Drifter}
  hacker: {name: Hacker, kits: implant, starting_options: {implant: {piece: [eyes]}}}
  pilot: {name: Pilot, kits: implant, starting_options: {implant: {piece: port}}}
"""


@pytest.fixture
def rook():
    return MemoryGame(packs=[CHROME]).player("Rook", "drifter")


def fit(person, piece, **more):
    person.roll("fit")
    person.answer("kit", piece=piece, **more)
    return person.profile.kits[-1]


def test_creation_offers_only_the_playbooks_own_and_play_offers_all(rook):
    wren = rook.game.player("Wren", "hacker")
    assert (names(wren.profile.kits), wren["debt"]) == (["Eyes"], 1)
    with refused("not-on-offer"):
        rook.game.player("Ash", "hacker", piece="port")
    wren.roll("fit")
    assert [o.key for o in asked(wren, "kit").fields[0].options] == ["eyes", "claws", "port"]


def test_an_option_acts_once_when_it_is_picked(rook):
    eyes = fit(rook, "eyes")
    rook.do("edit-kit", {"piece": "eyes", ":name": "Red eyes"}, gear=eyes.id)
    assert rook["debt"] == 1


def test_the_one_that_is_picked_breaks_and_stops_counting(rook):
    eyes, claws = fit(rook, "eyes"), fit(rook, "claws")
    rook.roll("crack", which=eyes.id)
    assert (rook["guts"], names(arsenal.of(rook.profile).weapons)) == (0, ["Claws"])
    rook.roll("crack", which=claws.id)
    assert arsenal.of(rook.profile).weapons == []


def test_the_one_that_is_picked_is_spent(rook):
    eyes, _ = fit(rook, "eyes"), fit(rook, "port")
    rook.roll("pawn", which=eyes.id)
    assert names(rook.profile.kits) == ["Port"]


def test_with_no_armor_track_the_best_typed_armor_counts(rook):
    add_item(rook, "gear", "Jacket (1-armor)")
    add_item(rook, "gear", "Vest (2-armour)")
    deal(rook.game, rook, harm=5)
    assert rook["harm"] == 3
    assert [piece.idle for piece in arsenal.of(rook.profile).armor] == ["", "does not add"]


def test_a_relation_moves_toward_each_by_its_own_amount(rook):
    game = rook.game
    wren, ash = (game.player(name, "drifter") for name in ("Wren", "Ash"))
    fixer = game.threat("Fixer", visibility="shown")
    for helper, helped in ((rook, wren), (ash, rook), (rook, fixer)):
        helper.roll("help", whom=helped.id)
    game.mc.do("table-move", move="wrap-up")
    pairs = [(rook, wren), (ash, rook), (rook, ash), (wren, rook), (rook, fixer)]
    links, helped = (
        [relations.number(game.table, key, one.id, other.id) for one, other in pairs]
        for key in ("links", "helped")
    )
    assert (links, helped) == ([1, 1, 0, 0, 0], [0] * 5)


def test_rising_and_falling_are_events_of_their_own(rook):
    for value in (1, 3, 2):
        rook.do("mark", holder=GAME, track="heat", to=value)
    assert (rook["debt"], rook["harm"]) == (1, 1)
    heat = rook.table.rules.tracks["heat"]
    assert [clocks.reading(heat, marked) for marked in (0, 1)] == ["Cold", "Warm"]


def test_a_player_is_refused_before_being_asked_anything(rook):
    rook.set(debt=1)
    with refused("needs-unmet", "Pay up first."):
        rook.question("roll", character=rook.id, move="help")


def test_a_free_countdown_is_not_a_group_that_always_has_one(rook):
    assert forms.for_countdown(rook.table.rules) == "countdown"


def test_a_group_may_hold_fewer_than_its_number_and_no_more(rook):
    assert fit(rook, "port").picks == {"piece": ["port"]}
    with refused("wrong-count", "choose 0 to 1"):
        fit(rook, "port", programs=["a", "b"])


def test_each_kit_has_its_own_blank_on_its_card_and_in_an_export(game):
    add(game, CHROME)
    rook = game.player("Rook", "drifter")
    for maker in ("Okuda", "Vance"):
        port = fit(rook, "port")
        rook.answer("blanks", **{f"blank:{port.id}:maker": maker})
    assert [each.blanks for each in rook.profile.kits] == [{"maker": "Okuda"}, {"maker": "Vance"}]
    assert all(f"Maker: {each}" in OpenPages(rook.seat).html for each in ("Okuda", "Vance"))
    assert state(restored(exported(game))) == state(game)


def test_others_wind_the_countdown_of_whoever_was_picked_at_first(rook):
    game = rook.game
    wren, firm = game.player("Wren", "drifter"), game.threat("Vance", "firm", visibility="shown")
    assert clocks.reading(tracks.spec_of(game.table, firm, "countdown"), 0) == "Idle"
    rook.roll("tell-tale", firm=firm.id)
    wren.answer("join", picks="in")
    assert game.track(firm, "countdown") == 1


def test_creation_asks_for_the_blank_of_such_a_kit(rook):
    answers = {f"blank:kit-{serial}:maker": "Okuda" for serial in range(9)}
    assert rook.game.player("Wren", "pilot", **answers).kit("implant").blanks == {"maker": "Okuda"}


def test_a_refit_replaces_the_pick_of_the_one_that_is_picked_once(rook):
    claws, _ = fit(rook, "claws"), fit(rook, "port")
    for _ in range(2):
        rook.roll("rebuild", which=claws.id)
    assert [each.picks["piece"] for each in rook.profile.kits] == [["eyes"], ["port"]]
    assert names(rook.profile.kits) == ["Eyes", "Port"]
    assert (rook["guts"], rook["debt"], arsenal.of(rook.profile).weapons) == (1, 1, [])
    assert "no option called “ears”" in refusal_of(CHROME.replace("to: eyes", "to: ears"))


def test_a_question_offers_only_the_kits_with_one_of_some_tags_or_options(rook):
    eyes, _, _ = (fit(rook, piece) for piece in ("eyes", "claws", "port"))
    rook.roll("crack", which=eyes.id)
    which = rook.question("roll", character=rook.id, move="mend").fields[0]
    assert names(which.options) == ["Eyes", "Port"]


def test_an_expression_counts_kits_by_tag_or_option(rook):
    eyes, _, _ = (fit(rook, piece) for piece in ("eyes", "eyes", "claws"))
    rook.roll("crack", which=eyes.id)
    asked_of = ["count(implant)", "count(implant, 'eyes')", "count(implant, 'Broken')"]
    assert [rook.profile.amount(each) for each in asked_of] == [3, 2, 1]


def test_a_change_of_playbook_does_not_give_what_is_only_for_creation(rook):
    table = rook.table.trial()
    characters.change_playbook(table, table.get(type(rook.sheet), rook.id), "hacker")
    assert table.of(Kit, rook.id) == []
