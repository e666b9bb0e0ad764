"""Dungeon World is data alone, carries its credit, and shows nothing of the other games."""

import re
from pathlib import Path

from campaign.drawing import panels
from play.demo import campaigns
from play.demo.sitter import Sitter
from rules import library
from tests.dungeon.helpers import DW
from tests.sheets.reading import parsed
from tests.visitors import Visitor, later_for, roots_for, view_for

ROOT = Path(__file__).parents[2]
CODE = (
    "sitch",
    "webhooks",
    "play",
    "world",
    "sheets",
    "campaign",
    "rules",
    "templates",
    "static/js",
)
OF_OTHER_GAMES = re.compile(
    r"\b(?:MC|Hx|harm(?!'s)|barter|playbooks?|highlight\w*|gangs?|vehicles?|walkingsuit|go-round"
    r"|improvements?|apocalypse|eclipse phase|morph|maelstrom)\b",
    re.IGNORECASE,
)


def test_no_code_names_the_game_its_classes_or_their_moves(game):
    rules = game.table.rules
    names = [rules.name, *(move.name for move in rules.moves.values() if move.results)]
    phrases = [name.replace(" ", "[ _-]?") for name in names if " " in name]
    classes = ["bard", "cleric", "druid", "paladin", "ranger"]
    named = re.compile(rf"\b(?:{'|'.join([*phrases, *classes])})\b", re.IGNORECASE)
    files = [f for folder in CODE for f in (ROOT / folder).rglob("*")]
    code = [f for f in files if f.suffix in (".py", ".html", ".js")]
    assert len(code) > 500
    assert {f.name: found for f in code if (found := named.findall(f.read_text()))} == {}


def test_the_reference_gives_the_credit_and_the_notice(client, db):
    page = parsed(client.get(f"/rules/{DW}/").text).text
    assert "Classes" in page
    for words in (
        "Adapted and reworded from Dungeon World",
        "Sage LaTorra and Adam Koebel",
        "creativecommons.org/licenses/by/3.0/",
        "This work includes material taken from the System Reference Document 5.1",
    ):
        assert words in page


def test_the_demo_is_in_mid_fight_and_no_page_of_it_speaks_of_another_game(db):
    campaign = campaigns.build(DW)
    seats = list(campaign.seats.all())
    party = Sitter(seats[0]).table.party()
    assert (campaign.name, [seat.name for seat in seats]) == (
        "The Sunken Bell",
        ["GM", "Brann", "Ysolde"],
    )
    assert [(sheet.playbook, sheet.tracks["hp"]) for sheet in party] == [
        ("fighter", 21),
        ("wizard", 16),
    ]
    pages = [
        panels.Page(root).whole(view_for(seat))
        for seat in seats
        for root in (*roots_for(seat), *later_for(seat))
        if not root.startswith("hx")
    ]
    desk = Visitor(seats[0])
    dialogs = ("deal-damage", "ask-roll", "end-session", "set-scene", "write-move")
    pages += [desk.ask(name).text for name in dialogs]
    pages += [desk.ask("add-threat", form=form).text for form in library.games()[DW].forms]
    pages += [desk.ask("edit-character", character=party[0].id).text, desk.open("rules/").text]
    said = [parsed(page).text for page in pages]
    found = {
        t[max(0, m.start() - 30) : m.end() + 20] for t in said for m in OF_OTHER_GAMES.finditer(t)
    }
    assert not found, "\n".join(found)
