"""Tracks and lists that belong to the table, and relations that the pack defines."""

import pytest

from campaign.drawing.panels import Page
from rules.engine.state.pieces import Item, Pack, Tie
from rules.engine.state.table import GAME
from tests.memory import MemoryGame
from tests.packs.helpers import FERRY, add, extension, refusal_of
from tests.rules.helpers import refused, state
from tests.table import Game
from tests.visitors import OpenPages, view_for
from tests.worlds import exported, restored

CREW = extension(
    "crew",
    """tracks:
  team:
    name: Team
    holder: table
    shape: counter
    max: 3
    triggers:
      - {event: session starts, effects: [{mark: team}]}
      - {event: team fills, effects: [{add: stash, name: A banner}]}
    boosts: [{name: Teamwork, add: 1, cost: [{erase: team}]}]
lists:
  stash: {name: Stash, holder: table}
relations:
  strings: {name: Strings, toward: "on", max: 3}
moves:
  rally:
    name: Rally
    common: true
    effects: [{mark: team, by: 2}, {mark: barter, when: team = 3}]
  hook:
    name: Hook
    common: true
    asks: {whom: {kind: character, name: Whom}}
    effects: [{relate: strings, by: 2}]
  pull:
    name: Pull
    common: true
    asks: {whom: {kind: character, name: Whom}}
    roll: strings
    results:
      7+: {text: "You had {strings}.", effects: [{relate: strings, by: -1, when: strings >= 1}]}
      6-: {text: It snaps., effects: [{relate: strings, by: -9}]}""",
)


@pytest.fixture
def crew():
    game = MemoryGame(packs=[CREW])
    return game, game.blank("Rook"), game.blank("Ash")


def test_a_table_track_is_one_for_all_and_its_own_triggers_run_once(crew):
    game, rook, ash = crew
    game.start_session()
    assert (rook["team"], ash["team"]) == (1, 1)
    rook.roll("rally")
    assert (ash["team"], rook["barter"], ash["barter"]) == (3, 1, 0)
    assert [(item.owner, item.name) for item in game.table.all(Item)] == [(GAME, "A banner")]


def test_anyone_spends_the_tables_track_on_their_own_roll(crew):
    game, rook, ash = crew
    rook.do("mark", holder=GAME, track="team", to=2)
    assert game.said == "Team 0 → 2"
    (boost,) = [
        f
        for f in ash.question("roll", character=ash.id, move="go-aggro").fields
        if f.name == "boosts"
    ]
    assert ash.roll("go-aggro", 6, boosts=boost.options[0].key).total == 7
    assert rook["team"] == 1


def test_the_table_takes_nothing_that_belongs_on_a_sheet(crew):
    game, rook, _ = crew
    before = game.table.game
    rook.do("switch", holder=GAME, flag="dead", on=1)
    with refused("no-such-track"):
        rook.do("mark", holder=GAME, track="harm")
    for owner, group in ((GAME, "gear"), (rook.id, "stash")):
        with refused("no-such-list"):
            rook.do("add-item", {"name": "Rope"}, character=owner, group=group)
    assert game.table.game == before
    trigger = "{event: session starts, effects: [{mark: dark}]}"
    pack = FERRY.replace(
        "tracks:\n", f"tracks:\n  tide: {{name: Tide, holder: table, triggers: [{trigger}]}}\n"
    )
    assert "this needs a character" in refusal_of(pack)


def test_a_relation_is_counted_rolled_and_spent_on_that_very_character(crew):
    game, rook, ash = crew
    lark = game.blank("Lark")
    rook.roll("hook", whom=ash.id)
    assert "Rook: Strings on Ash 0 → 2" in game.said
    assert rook.roll("pull", 7, whom=lark.id).total == 7
    assert ash.roll("pull", 7, whom=rook.id).total == 7
    pulled = rook.roll("pull", 7, whom=ash.id)
    assert (pulled.total, pulled.text) == (9, "You had 2.")
    assert [(tie.owner, tie.other, tie.value) for tie in game.table.all(Tie)] == [
        (rook.id, ash.id, 1)
    ]
    rook.roll("pull", 2, whom=ash.id)
    assert game.table.all(Tie) == []


def test_a_relation_that_only_the_mc_knows_of_stays_out_of_rolls(crew):
    game, rook, ash = crew
    ends = {"owner": rook.id, "other": ash.id, "relation": "strings"}
    game.mc.do("add-tie", ends | {"value": 3, "readers": "mc"})
    assert rook.roll("pull", 7, whom=ash.id).total == 7
    rook.do("add-tie", ends)
    with refused("tie-exists"):
        rook.do("add-tie", ends)
    with refused("not-yours"):
        ash.do("add-tie", ends)


def test_they_are_drawn_live_exported_and_undone(game, mc, rook, marlow):
    add(game, CREW)
    before, watching = state(game), OpenPages(marlow.seat)
    rook.do("add-item", {"name": "Fuel can"}, character=GAME, group="stash")
    rook.roll("hook", whom=marlow.id)
    rook.do("mark", holder=GAME, track="team")
    pushed = "".join(watching.frames())
    assert all(words in pushed for words in ("Fuel can", "Strings 2", 'data-track="team"'))
    copy = restored(exported(game))
    assert state(copy) == state(game)
    for _ in range(3):
        copy.mc.undo()
    assert state(copy) == before


def test_what_was_in_a_list_of_the_tables_stays_when_its_pack_goes(db):
    game = Game()
    pack = extension("stash", "lists: {stash: {name: Stash, holder: table}}")
    game.mc.do("upload-pack", {"text": pack})
    game.mc.do("add-item", {"name": "Rope"}, character="game-0", group="stash")
    game.mc.do("remove-pack", pack=game.table.all(Pack)[0].id)
    shown = Page("shared-things").whole(view_for(game.mc.seat))
    assert "Rope" in shown
    assert "Stash (retired)" in shown
