"""Sheets and the MC's rows show how things stand now."""

import pytest

from tests.playbooks.helpers import CORE, MISS, STRONG, WEAK, improve, learn, rebuild, roll_total
from tests.rules.helpers import refused
from tests.sheets.reading import seen, tap
from tests.visitors import Visitor


def sheet_of(person, reader=None):
    return seen(reader or person, "sheet", person.id)


def row_of(person):
    return seen(person.game.mc, "member", person.id)


def chips(element):
    return [chip.text for chip in element.all(".chip")]


def named_tags(person):
    buttons = [b for b in sheet_of(person).all("button") if b.action[0] == "name-tag"]
    return [button.text for button in buttons if button["aria-pressed"] == "true"]


def test_weapons_and_armor_from_a_kit_a_list_and_a_move_stand_in_one_list(game):
    rook = game.player("Rook", "gunlugger", serious=["magnum", "smg"])
    rook.do("add-item", {"name": "Pipe", "number": 2}, character=rook.id, group="weapons")
    learn(rook, "divine-protection")
    sheet = sheet_of(rook)
    arms = sheet.one(".arms").text
    for line in ("Magnum 3 harm", "Pipe 2 harm", "Arsenal 2 armor", "1 armor, does not add"):
        assert line in arms
    elsewhere = sheet.text.replace(arms, "")
    assert not [word for word in ("Magnum", "Pipe", "Weapons", "Armor") if word in elsewhere]


def test_one_gun_can_be_lost_without_the_rest_of_the_arsenal(game):
    rook = game.player("Rook", "gunlugger", serious=["magnum", "smg"])
    button = sheet_of(rook).one("button", "Remove Magnum")
    tap(rook, button)
    arms = sheet_of(rook).one(".arms").text
    assert ("Magnum" in arms, "SMG 2 harm" in arms, rook["armor"]) == (False, True, 2)
    with refused("gone"):
        tap(rook, button)
    rook.undo()
    assert "Magnum 3 harm" in sheet_of(rook).one(".arms").text


def test_a_kits_card_says_each_thing_once_and_what_a_bare_word_stands_for(game):
    ash = game.player("Ash", "chopper")
    rebuild(ash, "gang", strengths=["medium", "rich"])
    gang, bike = (sheet_of(ash).one(f"#card-{ash.kit(key).id}") for key in ("gang", "bike"))
    assert [chip for chip in chips(gang) if "medium" in chip] == ["size: medium"]
    assert "Weakness: " in bike.text


def test_a_wrecked_suit_offers_no_roll_that_needs_it_to_work(gabi):
    def rolled():
        return [b.action[1].get("move") for b in seen(gabi, "suit", gabi.id).all(".dice")]

    assert {"charge-up", "force-an-entrance"} <= set(rolled())
    gabi.set(damage=6)
    assert not {"charge-up", "force-an-entrance"} & set(rolled())


def test_paper_has_charge_up_even_if_the_suit_is_charged(gabi):
    gabi.set(charged=True)
    assert "It charges up at no cost" in seen(gabi, "suit", gabi.id).one(".on-paper").text


@pytest.mark.parametrize("playbook", CORE)
def test_every_kit_can_still_be_edited_and_removed_from_the_sheet(game, playbook):
    person = game.player("Pat", playbook)
    offered = [button.action for button in sheet_of(person).all("button")]
    for gear in person.profile.kits:
        assert ("edit-kit", {"gear": gear.id}) in offered, gear.name
        assert ("remove-kit", {"gear": gear.id}) in offered, gear.name


def test_a_bombardment_stands_with_the_suits_weapons(gabi):
    gabi.set(bombardment=True)
    for tab in ("sheet", "suit"):
        arms = seen(gabi, tab, gabi.id).one(".arms").text
        assert "Bombardment 8 harm" in arms
        assert "Magnefusion projector 6 harm" in arms


def test_a_holding_shows_the_wants_that_bite_until_wealth_is_next_rolled(game, rook):
    options = ["raiding", "large-gang", "disciplined", "good-armory"]
    voss = game.player("Voss", "hardholder", advantages=options, problems=["filthy", "tribute"])
    assert named_tags(voss) == []
    roll_total(voss, "wealth", MISS)
    assert named_tags(voss) == ["Hunger · bites", "Reprisals · bites", "Disease · bites"]
    roll_total(voss, "wealth", WEAK)
    assert named_tags(voss) == []
    voss.answer("tag", tag="disease")
    assert named_tags(voss) == ["Disease · bites"]
    assert "Disease · bites" in chips(sheet_of(voss, rook))
    assert "Want: disease" in chips(row_of(voss))
    roll_total(voss, "wealth", STRONG)
    assert named_tags(voss) == []
    voss.undo()
    assert named_tags(voss) == ["Disease · bites"]


def test_followers_show_their_surplus_or_their_want_and_help_changes_which(game, rook):
    picks = {"strengths": ["festive", "business"], "problems": ["few", "owners"]}
    vox = game.player("Vox", "hocus", **picks)
    roll = roll_total(vox, "fortunes", 9)
    assert named_tags(vox) == ["Party · in force", "Judgment · bites"]
    rook.roll("help", "6 6", on=roll.id)
    assert named_tags(vox) == ["Party · in force"]
    roll_total(vox, "fortunes", MISS)
    assert named_tags(vox) == ["Judgment · bites"]


def test_a_want_is_set_and_cleared_by_hand(game):
    voss = game.player("Voss", "hardholder")
    for expected in (["Hunger · bites"], []):
        tap(voss, sheet_of(voss).one("button", "Hunger"))
        assert named_tags(voss) == expected


def test_gigs_show_their_pay(game):
    sheet = sheet_of(game.player("Opal", "operator", paying=["raiding", "defence", "murders"])).text
    assert "Raiding Pays 1." in sheet
    assert "Murders Pays 3." in sheet


def test_the_mcs_row_shows_hold_gangs_vehicles_and_a_destroyed_suit(game, mc, gabi):
    dog = game.player("Dog", "chopper")
    rebuild(dog, "gang", strengths=["medium", "rich"])
    mc.do("mark", holder=dog.kit("gang").id, track="damage", to=2)
    mc.do("mark", holder=dog.kit("bike").id, track="damage", to=3)
    dog.roll("read-a-person", "6 6")
    shown = chips(row_of(dog))
    assert {"Hold 3: Read a person", "Gang: medium, many hurt", "Bike: serious"} <= set(shown)
    for damage, expected in ((3, []), (4, ["Suit broken down"]), (5, ["Suit destroyed"])):
        gabi.set(damage=damage)
        assert [text for text in chips(row_of(gabi)) if "Suit" in text] == expected


def test_improvements_from_an_earlier_playbook_stay_listed(game, mc):
    rook = game.player("Rook", "gunlugger")
    improve(rook, "+1 cool (max +2)")
    rook.set(experience=5)
    waiting = rook.prompt("improvement")
    answers = {"line": "/change-playbook/1", "playbook": "angel"}
    mc.do("answer", answers, prompt=waiting.id, anyway=1)
    rook.answer("playbook", playbook="angel")
    listed = sheet_of(rook).one("#improvements").text
    assert "2 taken" in listed
    assert "✓ +1 cool (max +2) Gunlugger" in listed


def test_a_missions_refusal_and_its_resupply_show_on_its_own_card(mc, gabi):
    def card(key):
        return seen(gabi, "missions", gabi.id).one(f"#mission-{key}")

    tap(gabi, card("scout").one("button", "Report done"))
    tap(mc, seen(mc, "waiting").one("button", "Not yet"))
    assert "Not yet, says the MC" in card("scout").text
    mc.undo()
    assert "Waiting on the MC" in card("scout").text
    assert "Not yet" not in card("scout").text
    tap(mc, seen(mc, "waiting").one("button", "Not yet"))
    tap(gabi, card("scout").one("button", "Report done"))
    mc.answer("mission")
    assert [prompt.one("strong").text for prompt in card("scout").all(".prompt")] == ["Resupply"]
    assert not card("relief").all(".prompt")


def test_players_see_every_segment_reached_and_no_other(game, mc, gabi):
    texts = {"segment0": "Seepage", "segment1": "Fields go", "segment3": "Breach"}
    flood = game.threat("The flood", "countdown", visibility="shown", segment4="Drowned", **texts)
    mc.do("mark", holder=flood.id, track="countdown", to=4)
    for page in (seen(gabi, "character"), seen(game.screen(), "screen")):
        assert page.one(".reached").text == "3:00 Seepage 6:00 Fields go 10:00 Breach"
        assert "Drowned" not in page.text


@pytest.mark.parametrize("how", ["dead", "retired"])
def test_someone_out_of_play_is_offered_nothing_to_do(game, mc, gabi, rook, how):
    def offered(reader):
        page = seen(reader, "character", gabi.id)
        return {each.action[0] for each in page.all("button") if each.action[1].get("character")}

    doing = {"roll", "attack", "spend-hold", "report-mission"}
    gabi.roll("read-a-person", "6 6")
    rook.roll("act-under-fire", "3 3")
    assert doing <= offered(gabi)
    if how == "dead":
        gabi.set(dead=True)
    else:
        mc.do("retire", character=gabi.id, retired=1)
    assert not doing & offered(gabi)
    assert seen(rook, "character", gabi.id).one(".gone").text.startswith("Gabi ")
    mc.undo()
    assert doing <= offered(gabi)


def test_the_dead_look_dead_and_their_player_starts_again(game, rook):
    rook.set(dead=True)
    assert row_of(rook).all(".dead")
    assert "Ask them to roll" not in row_of(rook).text
    tap(rook, seen(rook, "character").one(".gone").one("button", "Create a character"))
    page = seen(rook, "character")
    assert "Choose a playbook" in page.text
    assert page.one("a", "Rook").text == "Rook (dead)"


def test_a_player_who_is_still_creating_has_the_rules_import_their_link_and_the_x_card(game, gabi):
    pat = game.join("Pat")
    page, browser = seen(pat, "character"), Visitor(pat.seat)
    assert "Space Marine Mammal (taken by Gabi)" in page.text
    assert pat.seat.token in page.one("#own-link")["value"]
    assert browser.open(page.one("a", "Rules")["href"]).status_code == 200
    tap(pat, page.one("button", "X-card"))
    assert game.table.game.x_card
    saved = browser.open(f"characters/{gabi.id}.json")
    address = browser.address(page.one("a", "Import a character")["href"])
    assert browser.upload(address, saved.getvalue(), name="Luis").status_code == 302
    assert seen(pat, "character").one("h1").text == "Luis"


def test_a_move_says_what_it_rolls_whoever_reads_it(game, rook):
    dune = game.player("Dune", "battlebabe", moves=["ice-cold", "merciless"])
    moves = seen(rook, "moves", dune.id)
    for key, expected in {
        "act-under-fire": "Roll + cool",
        "go-aggro": "Roll + cool, or + Hx against a player's character",
        "help": "Roll + Hx",
        "spread-word": "Roll + barter paid",
    }.items():
        assert moves.one(f"#row-{key}").one("strong").text == expected


def test_starting_a_game_session_puts_the_last_ones_rolls_away(game):
    rook = game.player("Rook", "gunlugger")

    def shown():
        places = seen(rook, "tray", rook.id), seen(game.mc, "latest-rolls")
        return [[total.text for total in place.all(".total")] for place in places]

    game.start_session()
    rook.roll("open-your-brain", "1 1")
    game.end_session()
    before = shown()
    assert all(before)
    game.start_session()
    assert shown() == [[], []]
    game.mc.undo()
    assert shown() == before
    game.start_session()
    rook.roll("open-your-brain", "6 6")
    assert shown() == [[str(rook.last_roll.total)]] * 2


@pytest.mark.parametrize(("dice", "colour"), [("6 6", "miss"), ("4 3", "weak"), ("1 1", "strong")])
def test_a_high_roll_to_suffer_harm_looks_as_bad_as_it_is(game, dice, colour):
    rook = game.player("Rook", "gunlugger")
    rook.roll("suffer-harm", dice, taken=1)
    assert seen(rook, "tray", rook.id).one(".roll")["class"] == f"roll {colour}"
    assert not seen(game.mc, "mc-moves").all(".missed")
