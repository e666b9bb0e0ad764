"""Clocks that the MC keeps in the open, the MC's move for the table, and advances with a price."""

import pytest

from rules.engine.state.pieces import Threat
from rules.engine.state.table import GAME
from tests.memory import MemoryGame
from tests.packs.helpers import add, extension, refusal_in_game
from tests.rules.helpers import asked, names, overheard, refused, seen_by, state
from tests.visitors import OpenPages

HEIST = extension(
    "heist",
    """tracks:
  alarm: {name: Alarm, holder: table, changed_by: mc}
  notoriety: {name: Notoriety, shape: counter, max: 9, common: true, changed_by: mc}
flags:
  rich: {name: A rich job, holder: table, changed_by: mc}
lists:
  aims: {name: Aims, holder: table, changed_by: mc}
requirements:
  flush: {when: barter >= 3, refusal: "{name} needs 3 barter."}
everyone:
  name: Everyone
  swaps: [{to: go-aggro, roll: weird, toggle: offered}]
moves:
  trip:
    name: Trip a wire
    common: true
    effects: [{mark: alarm}, {gain: rich}, {add: aims, name: Get out}]
  wrap-up:
    name: Wrap up
    holder: table
    common: true
    by: mc
    asks: {pay: {name: Pay, kind: number}}
    effects: [{erase: alarm, by: all}, {mark: barter, by: pay, who: everyone}]
  needle:
    name: Needle
    common: true
    asks: {whom: {name: Whom, kind: anyone}}
    roll: 0
    results:
      7+: {text: They relax., effects: [{countdown: -1, who: target}]}
      6-: {text: They notice., effects: [{countdown: 2, who: target}]}
  declare:
    name: Declare a friend
    common: true
    asks: {friend: {name: Their name}}
    effects: [{npc: "{friend}", shown: true}]
improvements:
  buy-out: {name: Buy out, needs: flush, effects: [{erase: barter, by: 3}]}
playbooks:
  gunlugger: {improvements: [buy-out]}""",
)
BY_HAND = [
    ("mark", {}, {"holder": GAME, "track": "alarm"}),
    ("count", {"amount": 1, "way": "add"}, {"holder": GAME, "track": "alarm"}),
    ("switch", {}, {"holder": GAME, "flag": "rich", "on": 1}),
    ("add-item", {"name": "Loot"}, {"character": GAME, "group": "aims"}),
]


@pytest.fixture
def runner():
    return MemoryGame(packs=[HEIST]).player("Rook", "gunlugger")


@pytest.mark.parametrize(("action", "answers", "args"), BY_HAND)
def test_only_the_mc_changes_them_by_hand(runner, action, answers, args):
    before = runner.table.pieces()
    with refused("mc-only", "Only the MC changes"):
        runner.do(action, answers, **args)
    runner.game.mc.do(action, answers, **args)
    assert runner.table.pieces() != before


def test_a_players_move_still_changes_them(runner):
    runner.roll("trip")
    [aim] = runner.profile.of(runner.table.game).items
    assert (runner["alarm"], runner["rich"], aim.name) == (1, True, "Get out")
    with refused("mc-only"):
        runner.do("remove-item", item=aim.id)


def test_only_the_mc_is_shown_their_buttons(game, rook):
    add(game, HEIST)
    player, mc = OpenPages(rook.seat).html, OpenPages(game.mc.seat).html
    buttons = ["Mark Alarm", "Mark Rook: Notoriety", "flag=rich", "group=aims", "table-move/"]
    assert [each for each in buttons if each in player] == []
    assert [each for each in buttons if each in mc] == buttons
    assert 'data-track="alarm"' in player
    assert "&amp;move=wrap-up" not in mc


def test_the_mc_makes_a_move_of_the_tables_for_nobody(runner):
    runner.roll("trip")
    runner.set(barter=0)
    runner.game.mc.do("table-move", {"pay": 2}, move="wrap-up")
    assert (runner["alarm"], runner["barter"]) == (0, 2)
    with refused("move-unavailable"):
        runner.game.mc.do("table-move", move="trip")


def test_that_move_cannot_reach_one_sheet():
    assert "this needs a character" in refusal_in_game(HEIST.replace(", who: everyone", ""))


def test_an_improvement_is_refused_until_its_price_is_there(runner):
    runner.set(barter=2, experience=5)
    [line] = [o for o in asked(runner, "improvement").fields[0].options if o.name == "Buy out"]
    assert line.refusal == "Rook needs 3 barter."
    runner.set(barter=3)
    runner.answer("improvement", line=line.key)
    assert runner["barter"] == 0


@pytest.mark.parametrize("beforehand", [True, False])
def test_a_swap_that_is_a_toggle_ends_the_same_before_or_after_the_dice(beforehand):
    rook = MemoryGame(packs=[HEIST]).blank("Rook", hard=-1, weird=2)
    roll = rook.roll("go-aggro", 7, toggles=["for weird instead"] if beforehand else [])
    if not beforehand:
        assert roll.total == 6
        rook.do("toggle", roll=roll.id, name="for weird instead", on=1)
    assert rook.last_roll.total == 9


def test_a_move_winds_a_secret_countdown_in_secret_and_help_and_undo_wind_it_back(game, rook):
    add(game, HEIST)
    boss = game.threat(
        "Boss", visibility="shown", has_countdown="yes", countdown_seen="hidden", segment0="Zq"
    )
    before, since = state(game), game.last_live_entry.number
    roll = rook.roll("needle", 5, whom=boss.id, modifier=-1)
    assert game.track(boss, "countdown") == 2
    assert not any(words in overheard(game, rook, since) for words in ("Zq", "6:00"))
    assert "countdown" not in str(vars(seen_by(rook).get(type(roll), roll.id)))
    game.mc.undo()
    assert state(game) == before
    roll = rook.roll("needle", 7, whom=boss.id, modifier=-1)
    rook.do("toggle", roll=roll.id, name="one-off", on=0)
    assert game.track(boss, "countdown") == 0


def test_nobody_but_the_mc_hears_that_a_target_has_no_countdown(game, rook):
    add(game, HEIST)
    rook.roll("needle", 2, whom=game.threat("Boss", visibility="shown").id)
    assert "no countdown" in overheard(game, game.mc)
    assert "no countdown" not in overheard(game, rook)


def test_a_friend_whom_a_player_names_is_known_at_once(runner):
    runner.roll("declare", friend="Wren")
    assert names(seen_by(runner).all(Threat)) == ["Wren"]
    assert runner.game.mc.waiting == []
