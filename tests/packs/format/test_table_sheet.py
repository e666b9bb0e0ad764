"""A whole sheet that belongs to the table, with flags and moves of its own."""

import pytest

from rules.engine.core.profile import Profile
from rules.engine.state.pieces import Prompt
from rules.engine.state.table import GAME
from tests.memory import MemoryGame
from tests.packs.helpers import add, extension, refusal_in_game, words_of
from tests.rules.helpers import refused, state
from tests.visitors import OpenPages, Visitor
from tests.worlds import exported, restored

CREW = extension(
    "crew",
    """table:
  name: The crew
  details: {lair: {name: Lair}}
tracks:
  reach: {name: Reach, holder: table, shape: counter, signed: true, max: 3}
  renown:
    name: Renown
    holder: table
    shape: boxes
    max: 2
    triggers: [{event: renown fills, effects: [{erase: renown, by: all}, {pick: table-move}]}]
  heat:
    name: Heat
    holder: table
    max: 2
    triggers: [{event: heat fills, effects: [{gain: wanted}]}]
flags:
  wanted:
    name: Wanted
    holder: table
    tone: danger
    bonuses: [{name: wanted, add: -1}]
    triggers: [{event: wanted starts, effects: [{mark: renown}]}]
moves:
  call-in:
    name: Call in a favour
    holder: table
    common: true
    text: When the crew leans on its friends, roll + reach.
    roll: reach
    results: {7+: {text: They come through.}, 6-: {text: Word gets out.}}
    triggers: [{event: miss, to: call-in, effects: [{mark: heat}]}]
  cache:
    name: Cache
    holder: table
    text: Everyone starts each session with 1 more barter.
    triggers: [{event: session starts, effects: [{mark: barter, who: everyone}]}]
  vests: {name: Vests, holder: table, adjusts: [{stat: armor, add: 1}]}
  plates: {name: Plates, holder: table, replaces: vests, adjusts: [{stat: armor, add: 2}]}""",
)


@pytest.fixture
def crew():
    game = MemoryGame(packs=[CREW])
    return game, game.blank("Rook"), game.blank("Ash")


def armor(person):
    return Profile(person.table, person.sheet).number("armor")


def test_anyone_rolls_the_tables_move_with_the_tables_number(crew):
    _, rook, ash = crew
    ash.do("mark", holder=GAME, track="reach", to=2)
    assert (rook.roll("call-in", 5).total, ash.roll("call-in", 6).total) == (7, 8)
    with refused("move-unavailable"):
        rook.roll("cache")


def test_the_tables_flag_bears_on_everyone_and_its_triggers_run_once(crew):
    game, rook, ash = crew
    for person in (rook, ash):
        person.roll("call-in", 2)
    assert "The crew: Wanted" in game.said
    assert (game.table.game.flags, rook.sheet.flags, rook["renown"]) == ({"wanted": True}, {}, 1)
    assert ash.roll("stat:cool", 8).total == 7
    rook.do("switch", holder=GAME, flag="wanted", on=0)
    assert ash.roll("stat:cool", 8).total == 8


def test_the_table_earns_a_move_which_then_works_for_all(crew):
    game, rook, ash = crew
    rook.do("mark", holder=GAME, track="renown", to=2)
    (earned,) = game.table.all(Prompt)
    with refused("option-refused"):
        game.mc.do("answer", {"moves": "plates"}, prompt=earned.id)
    game.mc.do("answer", {"moves": "cache"}, prompt=earned.id)
    game.start_session()
    assert (rook["barter"], ash["barter"], rook.sheet.moves) == (1, 1, [])


def test_any_player_edits_its_name_its_description_and_its_moves(crew):
    game, rook, ash = crew
    rook.do("edit-table", {"name": "The Wasps", "detail:lair": "A silo", "new": "vests"})
    assert "The Wasps gains the move Vests." in game.said
    ash.do("edit-table", {"kept": ["vests"], "new": "plates"})
    assert (game.table.game.moves, armor(rook), armor(ash)) == (["plates"], 2, 2)
    assert (game.table.game.name, game.table.game.details) == ("The Wasps", {"lair": "A silo"})
    with refused("not-in-this-game"):
        MemoryGame().mc.do("edit-table", {})


def test_a_trigger_of_the_tables_cannot_reach_one_sheet():
    assert "this needs a character" in refusal_in_game(CREW.replace(", who: everyone", ""))


def test_it_is_drawn_live_found_exported_and_undone(game, rook, marlow):
    add(game, CREW)
    before, watching = state(game), OpenPages(marlow.seat)
    rook.do("edit-table", {"name": "The Wasps", "detail:lair": "A dry silo", "new": "cache"})
    rook.do("switch", holder=GAME, flag="wanted", on=1)
    pushed = "".join(watching.frames())
    assert all(words in pushed for words in ("A dry silo", "shared-cache", "group-The%20Wasps"))
    visitor = Visitor(marlow.seat)
    assert "The Wasps" in words_of(visitor.get(visitor.address("search/?q=silo")))
    reference = words_of(visitor.get(visitor.address("rules/")))
    assert all(words in reference for words in ("Belongs to The crew", "Replaces Vests"))
    copy = restored(exported(game))
    assert state(copy) == state(game)
    for _ in range(2):
        copy.mc.undo()
    assert state(copy) == before
