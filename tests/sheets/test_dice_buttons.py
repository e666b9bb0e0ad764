"""A dice button says what its roll will add, and hold is spent where it was won."""

import re

import pytest

from rules.engine.state.refusal import Refusal
from rules.typed import whole_number
from tests.playbooks.helpers import CORE, DOLPHIN, learn, what_if
from tests.sheets.reading import seen, tap
from tests.table import EPU, Game


def promised(button):
    """The last number on the button's face."""
    return whole_number(re.findall(r"[+−]?\d+", button.text)[-1])


def dice_buttons(page):
    found = [*page.all(".dice"), *page.all(".stat")]
    return [button for button in found if button.action[0] in ("roll", "answer")]


def check_every_button(person):
    """Gives how many rolls were made. The rules may refuse some, such as a suit's in baseline."""
    made = 0
    for button in dice_buttons(seen(person, "character")):
        experience = person.sheet.tracks.get("experience", 0)
        with what_if(person):
            try:
                tap(person, button)
            except Refusal as refusal:
                assert refusal.by_rule, button.text
                continue
            roll, made = person.last_roll, made + 1
            assert roll.total - sum(roll.dice) == promised(button), button.text
            earned = person.sheet.tracks.get("experience", 0) > experience
            assert earned == ("(highlighted)" in button.text), button.text
    return made


def test_forward_and_ongoing_are_in_the_total_and_a_spent_forward_is_not(gabi):
    gabi.set(forward=1, ongoing=1)
    row = seen(gabi, "moves", gabi.id).one("#row-act-under-fire")
    assert row.one(".dice").text == "Roll Do something under fire: cool +4"
    assert "Now: +2 cool, +1 forward, +1 ongoing" in row.text
    assert seen(gabi, "sheet", gabi.id).one(".stat").text == "Roll +2 Cool rolls +4"
    gabi.roll("act-under-fire", "3 3")
    assert seen(gabi, "moves", gabi.id).one(".dice", "under fire").text.endswith("cool +3")


def test_a_highlighted_stat_lights_the_buttons_that_roll_it(gabi):
    moves = seen(gabi, "moves", gabi.id)
    lit = [button.text.partition(":")[0] for button in moves.all(".highlighted")]
    assert lit == [
        "Roll Read a sitch",
        "Roll Read a person",
        "Roll Open your brain",
        "Roll Shop a busy market",
    ]


@pytest.mark.parametrize("playbook", [*CORE, DOLPHIN])
def test_every_dice_button_of_a_playbook_adds_what_it_says(game, mc, rook, playbook):
    person = game.dolphin("Pat") if playbook == DOLPHIN else game.player("Pat", playbook)
    optional = game.table.rules.playbooks[playbook].optional_moves
    learn(person, *(key for key in optional if key not in person.sheet.moves))
    person.set_hx(rook, 2)
    person.set(forward=2, ongoing=-1, barter=3)
    if playbook == DOLPHIN:
        person.set(hunger=2, charged=True)
    else:
        mc.do("edit-character", {"highlights": ["cool", "weird"]}, character=person.id)
    mc.do("start-battle", {"party": [person.id, rook.id]})
    rook.roll("act-under-fire", "3 3")
    mc.do("ask-roll", {"who": person.id, "move": "seize-by-force"})
    assert check_every_button(person) >= 25


def test_every_dice_button_in_uncharted_adds_what_it_says(db):
    game = Game(EPU)
    ione, vesh = (game.player(name, "transhuman") for name in ("Ione", "Vesh"))
    for group, entry in (
        ("morph-traits", {"name": "Plates", "stat": "armor", "number": 2}),
        ("morph-traits", {"name": "Slow", "stat": "coordination", "number": -2}),
        ("assets", {"name": "Scanner", "number": 2}),
    ):
        ione.do("add-item", entry, character=ione.id, group=group)
    vesh.roll("access", "3 3")
    game.mc.do("ask-roll", {"who": ione.id, "move": "face-adversity"})
    assert check_every_button(ione) >= 35


def test_hold_is_spent_from_the_rolls_card_even_after_others_have_rolled(gabi, rook):
    gabi.roll("read-a-person", "5 5")
    rook.roll("act-under-fire", "3 3")
    for left in (3, 2, 1):
        card = seen(gabi, "tray", gabi.id).one(".roll", "Read a person")
        assert f"spend hold ({left})" in card.one("summary").text
        tap(gabi, card.one("button", "Are they being honest?"))
    assert gabi.sheet.holds == {}
    assert not seen(gabi, "tray", gabi.id).all(".roll", "Read a person")


def test_a_card_offers_only_the_hold_that_its_roll_gave_and_only_to_its_holder(gabi, rook):
    gabi.roll("read-a-person", "5 5")
    assert "Spend" not in seen(rook, "tray", rook.id).text
    gabi.roll("act-under-fire", "5 5")
    assert "Spend" not in seen(gabi, "tray", gabi.id).text
    assert "Spend 1 hold" in seen(gabi, "earlier-rolls", gabi.id).text


@pytest.mark.parametrize("playbook", ["battlebabe", "brainer", "hocus", "savvyhead", "skinner"])
def test_every_hold_of_a_playbook_can_be_spent_from_its_card(game, rook, playbook):
    person, rules = game.player("Pat", playbook), game.table.rules
    book = rules.playbooks[playbook]
    learn(person, *(key for key in book.optional_moves if key not in person.sheet.moves))
    holding = [
        key
        for key in person.sheet.moves
        if (strong := rules.moves[key].results.get("10+")) and strong.text.startswith("Hold")
    ]
    assert holding
    for key in holding:
        button = seen(person, "moves", person.id).one(f"#row-{key}").one(".dice")
        tap(person, button, dice="6 6")
        before = sum(person.sheet.holds.values())
        tap(person, seen(person, "tray", person.id).one("form", "Spend 1 hold").one("button"))
        assert sum(person.sheet.holds.values()) == before - 1


@pytest.mark.usefixtures("db")
def test_nothing_to_add_is_written_one_way():
    ash = Game(EPU).blank("Ash")
    moves = seen(ash, "moves", ash.id).text
    assert "Minor 0" in moves and "+0" not in moves
