"""A stored value past a bound that a pack has since lowered counts as that bound."""

import json
import random

import pytest

from rules.engine.combat import wounds
from rules.engine.state.pieces import Pack, Prompt
from tests.packs.helpers import add, extension
from tests.packs.test_replacing import whole
from tests.random_play import random_tap, seat_a_party
from tests.rules.helpers import clock, deal, refused, start_battle, tick
from tests.table import AW, EPU, Game
from tests.visitors import OpenPages, Visitor
from tests.worlds import exported, restored

DOOM = """tracks:
  doom: {name: Doom, holder: table, shape: %s, max: %d, captions: {1: "{left} to go"}}
everyone: {triggers: [{event: doom fills, effects: [{mark: barter}]}]}"""


@pytest.mark.parametrize("shape", ["countdown", "boxes", "counter"])
def test_erasing_a_shortened_track_lowers_it_and_sets_nothing_off(game, rook, shape):
    add(game, extension("doom", DOOM % (shape, 8)))
    rook.set(doom=5)
    add(game, extension("doom", DOOM % (shape, 4)))
    assert rook["doom"] == 4
    rook.do("mark", holder="game-0", track="doom", step=1)
    rook.do("mark", holder="game-0", track="doom", step=-1)
    assert (rook["doom"], rook["barter"]) == (3, 0)
    rook.undo()
    add(game, extension("doom", DOOM % (shape, 8)))
    assert rook["doom"] == 5


def test_nobody_dies_of_having_their_shortened_harm_erased(game, rook):
    rook.set(harm=5)
    add(game, extension("frail", "tracks: {harm: {max: 4}}\nharm: {dies_at: 4}"))
    rook.do("mark", holder=rook.id, track="harm", step=-1)
    assert (game.said, rook["dead"]) == ("Rook: Harm 4/4 → 3/4", False)
    deal(game, rook, harm=1)
    assert rook["dead"]


def test_lowering_hx_from_past_where_it_now_resets_earns_nothing(game, rook, marlow):
    rook.set_hx(marlow, 3)
    add(game, extension("close", "hx: {resets_at: 2}"))
    rook.set_hx(marlow, 2)
    assert (rook.hx(marlow), rook["experience"]) == (2, 0)


def test_a_battle_past_the_end_of_its_clock_is_at_the_end(game, mc, rook):
    add(game, extension("long", "battle: {clock: {max: 8}}"))
    start_battle(game, 7)
    mc.do("remove-pack", pack=game.table.all(Pack)[0].id)
    assert 'aria-valuenow="6" aria-valuetext="12:00"' in Visitor(rook.seat).open().text
    with refused("battle-over"):
        mc.do("next-tick", seen=6)
    mc.do("mark", holder=game.table.battle.id, track="countdown", step=-1)
    tick(game)
    assert clock(game) == 6


def narrowed(key):
    """The game, with every bound as low as it goes."""
    game = whole(key)
    for track in game["tracks"].values():
        track |= {"max": 1, "min": 0}
    for ladder in game.get("ladders", {}).values():
        ladder.pop("two_slots_with", None)
    if key == AW:
        game["battle"]["clock"] = {"labels": ["Contact", "Rout"]}
        game["harm"]["sizes"] = ["a few"]
        game["hx"] |= {"min": -1, "max": 1, "resets_at": 2}
        for configuration in game["suit"]["configurations"].values():
            del configuration["slots"][1:]
    # Some captions and starting values are now out of reach, which format 2 would refuse.
    return json.dumps(game | {"format": 1})


def near_every_bound(game, players):
    rules = game.table.rules
    for player in players:
        player.set(**{key: track.max - 1 for key, track in player.profile.tracks.items()})
    for key, ladder in rules.ladders.items():
        game.mc.do("setting", key=ladder.two_slots_with, on=1)
        level = next(iter(ladder.levels))
        players[0].do("wound", character=players[0].id, ladder=key, level=level, to=2, step=2)
        assert wounds.count(players[0].sheet, key, level) == 2
    if rules.battle:
        start_battle(game, 4, [game.threat("Horde", "gang", size=3, harm=3)])
        tick(game)
        deal(game, players[1], harm=3)


@pytest.mark.parametrize("key", [AW, EPU])
def test_with_every_bound_lowered_a_campaign_draws_exports_and_plays(db, key):
    game, rng = Game(key), random.Random(1)
    people = seat_a_party(game)
    near_every_bound(game, people[1:])
    add(game, narrowed(key))

    for person in (game.mc, people[1], game.screen()):
        assert people[1].sheet.name in OpenPages(person.seat).html
    visitor = Visitor(game.mc.seat)
    assert {visitor.open(path).status_code for path in ("", "log/", "packs/", "rules/")} == {200}
    for prompt in game.table.all(Prompt):
        assert visitor.ask("answer", prompt=prompt.id).status_code == 200
    assert restored(exported(game)).table.pieces() == game.table.pieces()

    taps = [random_tap(game, people, rng, without=["undo"]) for _ in range(60)]
    assert sum(tap.refusal is None for tap in taps) >= 20
    assert people[1].sheet.name in OpenPages(game.mc.seat).html
