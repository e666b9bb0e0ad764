"""The guide's examples are read from its pages, and do what the pages say."""

import re

import pytest

from rules.engine.state.pieces import Item, Threat, Tie
from rules.engine.state.table import GAME
from rules.expressions.parsing import FUNCTIONS
from rules.manual import fields
from rules.schema import references
from rules.schema.effects import VERBS
from tests.dungeon.helpers import one_tap
from tests.packs.guide import EXAMPLES, PAGES, SAMPLES, playing, with_its_game
from tests.packs.helpers import checked, load_dice
from tests.rules.helpers import asked, names, offered, refused


def scouts(key):
    """Each has grit +1, wits +2, charm −1, 3 water, 2 coin, and +1 to press on."""
    game = playing(key)
    return game.player("Ash", "scout"), game.player("Bea", "scout")


@pytest.mark.parametrize("key", EXAMPLES)
def test_an_example_is_a_whole_pack_with_no_warning(key):
    assert checked(*with_its_game(key)) == []


def test_no_two_examples_share_a_key():
    assert len(EXAMPLES) == len(SAMPLES)


def test_the_pages_name_every_effect_event_function_and_built_in_number():
    written = "".join(text for path, text in PAGES.items() if path != fields.FILE)
    built_in = references.BUILT_IN_EVENTS | references.BUILT_IN_FACTS | references.BUILT_IN_NUMBERS
    wanted = [*VERBS, *FUNCTIONS, *references.GRADE_EVENTS, *built_in]
    assert [name for name in wanted if not re.search(f"`{name}[`:(]", written)] == []


def test_every_link_leads_somewhere_and_every_page_is_on_the_first():
    broken, first = [], next(iter(PAGES.values()))
    for path, text in PAGES.items():
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            target = path.parent / (file or path.name)
            headings = re.findall("(?m)^#+ (.*)", target.read_text("utf-8")) if anchor else []
            anchors = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            if not target.exists() or (anchor and anchor not in anchors):
                broken.append(f"{path.name}: {file}#{anchor}")
    assert broken == []
    assert [path.name for path in list(PAGES)[1:] if f"(packs/{path.name})" not in first] == []


def test_the_first_game():
    ash, _ = scouts("salt-road")
    assert (ash.roll("press-on", "3 2").total, ash["water"], ash["coin"]) == (7, 2, 2)


def test_an_addition_to_a_bundled_game():
    courier = playing("our-table").player("Dash", "courier")
    assert (courier.roll("deliver", "4 4").total, courier["barter"]) == (10, 2)


def test_creation_shares_out_an_array_and_asks_for_a_kit():
    game, stats = playing("trader"), {"grit": -1, "wits": 1, "charm": 2}
    oro = game.player("Oro", "trader", moves="silver-tongue", origin="mines", **stats)
    assert [oro[key] for key in ("grit", "wits", "charm", "coin")] == [0, 1, 3, 5]
    with refused("array-unused"):
        game.player("Tamsin", "trader", grit=2, wits=2, charm=2)


def test_a_choice_asked_as_theirs_is_the_targets_own_and_the_mc_answers_for_an_npc():
    ash, bea = scouts("sparring")
    ash.roll("spar", whom=bea.id)
    assert (ash.waiting, bea.waiting) == (["Ash against Bea"], ["Bea against Ash"])
    ash.answer(picks="purse")
    bea.answer(picks="skin")
    assert [(each["coin"], each["water"]) for each in (ash, bea)] == [(3, 2), (2, 3)]
    ash.game.mc.do("add-person", {"line": "Oro"})
    ash.roll("spar", whom=ash.table.all(Threat)[-1].id)
    assert ash.game.mc.waiting == ["Oro answers Ash"]


def test_experience_buys_an_improvement():
    ash, _ = scouts("seasoned")
    ash.set(xp=5)
    assert asked(ash).fields[0].options[-1].refusal == "This list opens after 2 improvements."
    ash.answer("improvement")
    assert (ash["xp"], ash["grit"]) == (0, 2)


def test_creation_adds_1_to_a_stat_and_leaves_no_kit():
    ash = playing("gifted").player("Ash", "scout", raised="charm")
    assert (ash["grit"], ash["charm"], ash.profile.kits) == (1, 0, [])


@pytest.mark.parametrize("order", [("coast", "hills"), ("hills", "coast")])
def test_the_last_mark_clears_them_all_and_raises_one_of_those_stats(order):
    ash, _ = scouts("two-peoples")
    ash.roll(f"stat:{order[0]}", 7)
    assert ash.waiting == []
    ash.roll(f"stat:{order[1]}", 7)
    assert [option.key for option in asked(ash).fields[0].options] == ["coast", "hills"]
    with refused("not-on-offer"):
        ash.answer("stat", stat="grit")
    ash.answer("stat", stat="hills")
    assert (ash["hills"], ash["met-coast"], ash["met-hills"], ash.waiting) == (1, 0, 0, [])


def test_a_second_list_of_advances_grants_a_move():
    ash, _ = scouts("two-peoples")
    ash.set(salt=5)
    ash.answer("salt-gift")
    assert (ash["salt"], "dry-heart" in ash.sheet.moves) == (0, True)


def test_a_move_replaces_one_and_is_required_by_another():
    game = playing("drover")
    drover = game.player("Hob", "drover", moves="tireless")
    assert (drover.sheet.moves, drover.roll("press-on", 5).total) == (["tireless"], 7)
    with refused("option-refused"):
        game.player("Nan", "drover", moves="night-march")


def test_stats_shift_within_their_range():
    ash, _ = scouts("shifting")
    for _ in range(2):
        ash.roll("take-it-to-heart", up="wits", down="grit")
    ash.answer("strain")
    assert (ash["wits"], ash["grit"], ash["water"]) == (3, 0, 2)
    ash.roll("sunstroke")
    assert ash["wits"] == 2


def test_a_score_gives_a_modifier_and_a_maximum():
    ash, _ = scouts("scores")
    roll = ash.roll("haul", 6)
    assert (roll.total, roll.text) == (7, "It shifts. You have 4 of 13 stamina.")


def test_a_named_countdown_marks_itself_and_weighs_on_rolls():
    ash, _ = scouts("thirst")
    ash.set(thirst=2)
    assert ash.roll("press-on", 7).total == 8
    ash.game.start_session()
    assert "Ash sees a lake. What is really there?" in ash.game.mc.waiting


def test_a_condition_and_a_list():
    ash, _ = scouts("burdens")
    ash.set(afraid=True)
    assert ash.roll("press-on", 7).total == 7
    ash.roll("load-salt")
    ash.roll("sell", what=ash.items("cargo")[0].id)
    assert (ash.items("cargo"), ash["coin"], ash["afraid"]) == ([], 5, False)


def test_a_kit_adds_up_its_options():
    ash = playing("wagons").player("Ash", "scout", build=["sail", "cistern"])
    assert (ash.roll("outrun", 6).total, ash["water"]) == (7, 5)


def test_questions_choices_and_hold():
    ash, bea = scouts("dealing")
    warden = ash.game.threat("Warden", visibility="shown")
    assert ash.roll("bribe", 8, whom=warden.id, paid=2).text == "Warden talks. Hold 2."
    assert list(ash.sheet.holds.values()) == [2]
    with refused("needs-unmet"):
        ash.roll("bribe", 8, whom=warden.id, paid=1)
    bea.roll("bribe", 6, whom=warden.id, paid=2)
    assert offered(bea) == (["drink", "word"], 2)


def test_help_changes_a_tier_and_forward_is_spent():
    ash, bea = scouts("helping")
    roll = ash.roll("press-on", 4)
    assert ash["water"] == 1
    bea.roll("lend-a-hand", 11, on=roll.id)
    assert (ash.last_roll.total, ash["water"]) == (7, 2)
    assert (bea.roll("press-on", 7).total, bea["forward"]) == (10, 0)


def test_own_dice_a_cap_advantage_and_luck():
    ash, bea = scouts("fortune")
    assert (ash.roll("omen", "15").total, ash["luck"]) == (18, 1)
    ash.do("boost", roll=ash.roll("press-on", "1 1").id, boost="Luck")
    assert (ash.last_roll.total, ash["luck"], ash["water"]) == (12, 0, 3)
    ash.set(rested=True)
    bea.set(dazed=True)
    assert [each.roll("press-on", "1 3 6").total for each in (ash, bea)] == [11, 6]


def test_a_miss_and_a_hit_set_off_triggers():
    ash, _ = scouts("hard-lessons")
    ash.roll("press-on", 4)
    assert (ash["xp"], ash["coin"]) == (1, 2)
    ash.roll("press-on", 5)
    assert (ash["xp"], ash["coin"]) == (1, 3)


def test_effects_for_everyone():
    ash, bea = scouts("oasis")
    ash.game.start_session()
    ash.roll("find-a-well")
    assert (ash["water"], bea["water"]) == (5, 5)
    assert (ash.waiting, bea.waiting) == ([], ["Ash has found a well."])
    ash.game.end_session()
    assert bea["coin"] == 3


def test_expressions_and_dice(monkeypatch):
    load_dice(monkeypatch, d6=[5])
    ash, _ = scouts("salvage")
    ash.roll("dig")
    assert "Ash digs up 7 coin." in ash.game.said
    assert (ash["coin"], ash["water"], names(ash.items("finds"))) == (9, 2, ["A relic"])


def test_a_relation_is_counted_rolled_and_spent_on_an_npc():
    ash, bea = scouts("favours")
    warden = ash.game.threat("Warden", visibility="shown")
    for _ in range(2):
        ash.roll("do-a-favour", whom=warden.id)
    with refused("needs-unmet"):
        ash.roll("call-it-in", 7, whom=bea.id)
    assert [ash.roll("call-it-in", 7, whom=warden.id).total for _ in range(2)] == [9, 8]


def test_a_tie_is_written_and_resolved():
    ash, bea = scouts("oaths")
    ash.roll("swear", whom=bea.id)
    [tie] = ash.table.all(Tie)
    assert tie.text == "I will see Bea home."
    ash.roll("fulfil", which=tie.id)
    assert (ash.table.all(Tie), ash["coin"]) == ([], 3)


def test_the_tables_sheet():
    ash, bea = scouts("caravan")
    ash.game.start_session()
    bea.do("boost", roll=bea.roll("press-on", 7).id, boost="Pull together")
    assert (bea.last_roll.total, ash["morale"]) == (10, 0)
    for each in (ash, bea, ash):
        each.roll("arrive")
    assert (ash["coin"], bea["coin"], len(ash.table.of(Item, GAME))) == (3, 3, 3)
    ash.game.mc.answer("table-move")
    assert bea.roll("press-on", 7).total == 10


def test_harm_less_armor_on_a_track_of_seven():
    ash, _ = scouts("wounds")
    thug = ash.game.threat("Thug", visibility="shown")
    ash.roll("brawl", 7, whom=thug.id)
    assert (ash["harm"], ash.game.track(thug)) == (1, 2)
    for _ in range(2):
        ash.roll("brawl", 2, whom=thug.id)
    assert (ash["harm"], ash["dead"]) == (7, False)
    ash.roll("brawl", 2, whom=thug.id)
    assert ash["dead"]


def test_hit_points_and_rolled_damage(monkeypatch):
    load_dice(monkeypatch, d6=[6])
    ash, _ = scouts("blades")
    ash.game.mc.do("add-person", {"line": "Jackal, bite d6, 6 HP, 1 armor"})
    [jackal] = ash.table.all(Threat)
    assert (jackal.name, jackal.form, ash["hp"]) == ("Jackal", "beast", 13)
    ash.roll("fight", 9, target=jackal.id)
    one_tap(ash, "", 4, 2)
    assert ash.game.track(jackal, "hp") == 1
    ash.roll("fight", 2, target=jackal.id)
    assert ash["hp"] == 8
    ash.roll("camp")
    assert ash["hp"] == 13


def test_equipment_weighs_and_runs_out():
    ash, _ = scouts("saddlebags")
    assert (ash["weight"], ash.roll("press-on", 9).total) == (5, 10)
    for _ in range(3):
        ash.roll("eat")
    assert (names(ash.items("bags")), ash.roll("press-on", 9).total) == (["Tent"], 11)


def test_a_form_with_a_named_countdown():
    rumour = playing("rumours").threat("The wells are poisoned", "rumour", has_countdown="yes")
    assert (rumour.length, rumour.labels) == (3, ["Whispered", "Repeated", "Believed"])


def test_a_witch_prepares_casts_and_forgets():
    picks = ["dowse", "shade"]
    yara = playing("salt-witch").player("Yara", "witch", cord=picks, spells=picks)
    yara.roll("loose", "4 4", knot="shade")
    yara.roll("loose", "3 3", knot="dowse")
    assert (yara["water"], yara.roll("press-on", "5 5").total) == (2, 10)
    with refused("not-on-offer"):
        yara.roll("loose", "3 3", knot="dowse")
