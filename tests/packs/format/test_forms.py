"""What the MC keeps has the forms and fields that the pack defines."""

import io
import json

import pytest

from play.exports import writing
from rules.engine.state.pieces import Threat
from tests.memory import MemoryGame, rules_of
from tests.packs.helpers import FERRY, add, extension, loaded, refusal_of
from tests.rules.helpers import deal, refused, state
from tests.table import AW, EPU
from tests.visitors import OpenPages
from tests.worlds import exported, restored

PLAIN = ["countdown", "npc", "place", "gang", "vehicle", "building"]
CULTS = extension(
    "cults",
    """forms:
  cult:
    name: Cult
    harmed_as: gang
    countdown: usual
    clock: {labels: [Whispers, Rites, Ascension]}
    fields: {creed: {name: Creed}, reach: {name: Reach, options: [Local, Wide]}}""",
)


def test_only_apocalypse_world_has_fronts_and_threats():
    assert list(rules_of(AW).forms) == ["front", "threat", *PLAIN]
    assert not {"front", "threat"} & rules_of(EPU).forms.keys()
    with refused("no-such-form"):
        MemoryGame(EPU).threat("Drought", "front")


def test_a_pack_adds_a_form_with_its_fields_clock_and_way_of_being_harmed():
    game = MemoryGame(packs=[CULTS])
    choir = game.threat("Choir", "cult", creed="Salt saves", reach="Wide", has_countdown="yes")
    assert (choir.fields, choir.length) == ({"creed": "Salt saves", "reach": "Wide"}, 3)
    deal(game, choir, harm=3)
    assert game.track(choir) == 2, "a small gang takes 1 less from one attacker"


def test_packs_from_before_forms_keep_their_fronts_and_scarcities():
    old_game = loaded(FERRY + "threats: {scarcities: [Light, Coin]}\n")
    assert list(old_game.forms) == ["front", "threat", *PLAIN]
    assert old_game.forms["front"].fields["scarcity"].options == ["Light", "Coin"]
    extended = rules_of(AW, extension("dry", "threats: {scarcities: [Rain]}"))
    assert extended.forms["front"].fields["scarcity"].options == ["Rain"]


def test_a_field_cannot_take_the_name_of_one_of_sitchs_own():
    pack = FERRY + "forms: {ghost: {name: Ghost, fields: {armor: {name: Shroud}}}}\n"
    assert "Sitch uses the key “armor”" in refusal_of(pack)


def test_a_front_whose_form_is_dropped_keeps_its_fields_and_members(game, mc):
    front = game.threat("Drought", "front", scarcity="Thirst", dark_future="All is dust")
    game.threat("Choir", "threat", front=front.id)
    add(game, FERRY)
    page = OpenPages(mc.seat).html
    assert page.index("Drought") < page.index("All is dust") < page.rindex("Choir")
    mc.do("edit-threat", {"dark_future": "All is mud"}, threat=front.id)
    edited = game.table.get(Threat, front.id)
    assert edited.fields == {"scarcity": "Thirst", "dark_future": "All is mud"}


@pytest.mark.parametrize("stakes", ["Who drinks?", "Who drinks? " * 60 + "Who?"], ids=len)
def test_format_1_keeps_a_fronts_fields_where_they_were_released(game, mc, stakes):
    front = game.threat("Drought", "front", stakes=stakes)
    mc.do("edit-threat", {"stakes": stakes + " Me?", "dark_future": "Salt"}, threat=front.id)
    file = json.load(io.BytesIO(exported(game, writing.as_json)))
    (piece,) = [each for each in file["pieces"] if each["id"] == front.id]
    assert (piece["stakes"], piece["dark_future"], piece["cast"]) == (stakes + " Me?", "Salt", "")
    changed = {change["key"].partition("@")[0] for change in file["journal"][-1]["changes"]}
    assert changed == {"stakes", "dark_future"}

    copy = restored(json.dumps(file))
    assert state(copy) == state(game)
    copy.mc.undo()
    assert copy.table.get(Threat, front.id).fields == {"stakes": stakes}


MYSTERIES = """
format: 2
key: mysteries
name: Mysteries
extends: apocalypse-world
forms:
  mystery:
    name: Mystery
    listed_as: group
    fields: {depth: {name: Depth, number: true, public: true}}
moves:
  solve:
    name: Solve
    common: true
    asks: {which: {name: Which, kind: anyone, form: mystery}}
    roll: sharp - target.depth
    results: {7+: {text: Solved.}, 6-: {text: Not yet.}}
"""


@pytest.mark.parametrize(
    ("visibility", "typed", "total"),
    [("shown", "+3", 6), ("shown", "−1", 10), ("shown", "", 9), ("named", "3", 9)],
)
def test_a_roll_reads_a_number_of_a_form_only_where_players_see_it(visibility, typed, total):
    game = MemoryGame(packs=[MYSTERIES])
    mystery = game.threat("The bell", "mystery", visibility=visibility, depth=typed)
    assert game.blank("Rook", sharp=2).roll("solve", 7, which=mystery.id).total == total
