"""Options that rest on others or are picked several times, tags from play, and the kit's card."""

import pytest

from rules.engine.belongings import kit_form
from rules.engine.core import derived
from sheets.panels.belongings import kit_cards
from tests.memory import MemoryGame
from tests.packs.helpers import checked
from tests.rules.helpers import refused

RIGS = """
format: 2
key: rigs
name: Rigs
stats: {wit: {name: Wit}}
results: {7+: {text: Good.}, 6-: {text: Bad.}}
flags: {tuned: {name: Tuned, adjusts: [{stat: speed, add: 2}]}}
moves:
  ford: {name: Ford, common: true, effects: [{retag: rig, adds: rusted, drops: new}]}
  scour: {name: Scour, common: true, effects: [{retag: rig, drops: rusted}]}
  strip: {name: Strip, common: true, effects: [{extend: rig, group: points, by: -1}]}
  spare: {name: Spare, common: true, effects: [{equip: sled}]}
kits:
  sled: {name: Sled, numbers: {speed: 1}}
  rig:
    name: Rig
    numbers: {speed: 0}
    tags: new
    groups:
      drive: {name: Choose one, options: {sail: A sail, mules: Mules}}
      canvas: {name: Canvas, only_with: sail, pick: 2, options: {dyed: Dyed, waxed: Waxed}}
      extra: {name: Extra, pick: [0, 1], options: {bells: {name: Bells, only_with: mules}}}
      points:
        name: Points
        pick: 3
        options:
          speed: {name: Speed, up_to: 2, numbers: {speed: 1}}
          charts: {name: Charts, up_to: 2, adjusts: [{stat: wit, add: 1}]}
      flaw:
        name: Flaw
        only_with: rusted
        options: {slow: {name: Slow, numbers: {speed: -1}}}
playbooks:
  carter: {name: Carter, kits: [rig]}
"""


def carter(**picks):
    return MemoryGame(packs=[RIGS]).player("Ysa", "carter", **picks)


def card(person):
    return kit_cards(person.profile, set())[0]


def test_the_pack_has_no_idle_field():
    assert checked(RIGS) == []


def test_a_group_counts_only_with_what_it_rests_on():
    assert carter(drive="sail").kit("rig").picks["canvas"] == ["dyed", "waxed"]
    assert set(carter(drive="mules", extra="bells").kit("rig").picks) == {
        "drive",
        "extra",
        "points",
    }
    with refused("wrong-count", "“Canvas”: choose 2"):
        carter(drive="sail", canvas=[])
    with refused("bad-combination", "“Bells” goes only with “Mules”"):
        carter(drive="sail", extra="bells")


def test_the_form_says_what_shows_each_part():
    ysa = carter()
    drive, canvas, extra, *_ = kit_form.question(ysa.table, ysa.kit("rig")).fields
    assert [option.brings for option in drive.options] == [["sail"], ["mules"]]
    assert (canvas.only_with, extra.options[0].only_with) == (["sail"], ["mules"])


@pytest.mark.parametrize(
    ("points", "speed", "wit"),
    [(["speed", "speed~2", "charts"], 2, 1), (["speed~2", "charts", "charts~2"], 1, 2)],
)
def test_an_option_counts_each_time_that_it_is_picked(points, speed, wit):
    ysa = carter(points=points)
    assert (ysa["speed"], ysa["wit"]) == (speed, wit)


def test_points_keep_within_both_limits():
    with refused("not-on-offer"):
        carter(points=["speed", "speed~2", "speed~3"])
    with refused("wrong-count"):
        carter(points=["speed", "speed~2", "charts", "charts~2"])


def test_a_kit_that_shrinks_loses_one_copy():
    ysa = carter()
    ysa.roll("strip")
    ysa.answer(**{"drop:points": "speed"})
    assert ysa.kit("rig").picks["points"] == ["speed", "charts"]


def test_a_tag_from_play_opens_a_group_which_goes_with_it():
    ysa = carter()
    ysa.roll("ford")
    assert "Ysa · Rig gains: rusted" in ysa.game.said
    ysa.answer()
    assert card(ysa)["facts"] == ["speed: 1", "rusted"]
    ysa.roll("scour")
    assert (card(ysa)["facts"], ysa.waiting) == (["speed: 2"], [])


def test_tags_from_play_are_taken_back_by_hand_or_by_undo():
    ysa = carter()
    ysa.roll("ford")
    gear = ysa.kit("rig")
    ysa.do("edit-kit", gear.picks | {":tags": []}, gear=gear.id)
    assert derived.kit_tags(ysa.table.rules, ysa.kit("rig")) == ["new"]
    ysa.game.take_back_newest()
    assert derived.kit_tags(ysa.table.rules, ysa.kit("rig")) == ["rusted"]


def test_the_cards_add_up_to_what_is_rolled():
    ysa = carter()
    ysa.set(tuned=1)
    ysa.roll("spare")
    assert [each["facts"][0] for each in kit_cards(ysa.profile, set())] == ["speed: 4", "speed: 1"]
    assert ysa["speed"] == 5


def test_the_card_counts_copies_and_leaves_out_an_instruction():
    lines = [name for name, _ in card(carter())["options"]]
    assert lines == ["A sail", "Canvas: Dyed, Waxed", "Points: Speed ×2, Charts"]
