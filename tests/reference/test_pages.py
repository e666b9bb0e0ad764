"""The public reference, as the server sends it."""

import re

import pytest
from django.test import Client

from rules import library
from rules.reference import book
from rules.schema.base import walk
from rules.schema.moves import Result
from rules.schema.parts import KitOption
from tests.dungeon.helpers import DW
from tests.packs.helpers import FERRY, extension, loaded, words_of
from tests.table import AW, EPU

pytestmark = pytest.mark.django_db


def page(path, **query):
    response = Client().get(f"/rules/{path}", query)
    assert response.status_code == 200
    return response


def card(path, anchor):
    response = page(path)
    response.content = re.search(f'id="{anchor}">(.*?)</article>', response.text, re.DOTALL)[1]
    return words_of(response)


def results(query):
    return re.findall(r'<h3><a href="/rules/(.*?)">', page("", q=query).text)


@pytest.mark.parametrize("key", [AW, EPU, DW])
def test_the_pages_linked_from_the_index_hold_everything_in_the_game(key):
    rules = library.games()[key]
    links = set(re.findall(f'href="/rules/({key}/.*?)"', page("").text))
    assert links == {f"{key}/", *(f"{key}/{playbook}/" for playbook in rules.playbooks)}
    said = " ".join(words_of(page(link)) for link in links).casefold()

    named = [rules.moves, rules.weapons, rules.kits, rules.ladders, rules.settings, rules.tracks]
    named += [rules.threats.types, *(kind.impulses for kind in rules.threats.types.values())]
    named += [choice.options for choice in rules.choices.values()]
    texts = [rules.credits, *(line.name for line in rules.improvements.values())]
    if key == AW:
        named += [rules.suit.systems, rules.missions.lines, rules.battle.stances]
        named += [table.levels for table in rules.harm.tables.values()]
        texts += [rules.battle.text, *(tag.text for tag in rules.harm.tags.values())]
    texts += [
        text for each in named for entry in each.values() for text in (entry.name, entry.text)
    ]
    texts += [spec.text for _, spec in walk(rules) if isinstance(spec, Result | KitOption)]
    stretches = [part for text in texts for part in re.split("“?{.*?}”?", " ".join(text.split()))]
    assert [part for part in stretches if part.casefold() not in said] == []
    assert not re.search(r"[{}\[\]_]|\ba [aeio]", said)
    tags = rules.harm.tags if rules.harm else {}
    assert [key for key, tag in tags.items() if tag.name and key in said.split()] == []


def test_a_move_shows_its_roll_its_tiers_and_which_choice_each_leads_to():
    said = card(f"{AW}/", "move-go-aggro")
    assert "Roll + hard" in said
    assert re.search(r"10\+ .* 7–9 .* 6− .* 12\+ Once advanced", said)
    assert re.search(r"On 10\+, they choose\. Give in .* On 7–9, they choose\. .*Hole up", said)


def test_a_blank_is_described_by_the_question_that_fills_it():
    assert "It is a deal, and you get what you want." in card(f"{EPU}/", "move-acquisition")
    assert "What does the character need for the project?" in words_of(page(f"{AW}/savvyhead/"))
    body = (
        "moves: {hail: {name: Hail, asks: {ship: {name: 'Which ship?'}, flag: {name: Its flag}},"
        " text: 'You hail {ship}. {flag} dips for {passenger|name}.'}}\n"
        "kits: {raft: {name: Raft, text: '{name} floats.'}}"
    )
    home = book.pages(loaded(FERRY, extension("more", body, "night-ferry")))[""]
    texts = {entry.name: entry.text for section in home.sections for entry in section.entries}
    assert texts["Hail"] == "You hail the answer to “Which ship?”. Its flag dips for the passenger."
    assert texts["Raft"] == "The character floats."


@pytest.mark.parametrize("query", ["harm table", "Harm tables", "table, harm"])
def test_harm_table_finds_the_tables_first(query):
    tables = {f"{AW}/#harm-{key}" for key in ("npc", "gang", "vehicle", "building")}
    assert set(results(query)[:4]) == tables


def test_what_a_move_needs_is_said_in_the_games_terms():
    said = card(f"{AW}/space-marine-mammal/", "move-charge-up")
    assert "Needs In the suit, damage under 10:00, not hard shutdown, charge under 12:00" in said


def test_a_harm_table_gives_its_ranges_and_what_reaches_inside():
    assert re.search(r"4–6 Severe cosmetic\..*Up to 2 can.* 9\+ ", card(f"{AW}/", "harm-building"))


def test_each_game_has_its_own_words_and_accent():
    response = page(f"{EPU}/")
    assert 'data-accent="green"' in response.text
    assert "the GM chooses" in words_of(response)
    assert not re.search(r"\b(MC|Hx|[Pp]laybooks?)\b", words_of(response))


@pytest.mark.parametrize(
    "query",
    [
        "go aggro",
        "  GO  Aggro ",
        "gó aggro",
        '"go aggro"',
        "aggro go",
        "go-aggro!",
        "**Go** aggro?",
    ],
)
def test_search_puts_the_move_of_that_name_first(query):
    assert results(query)[0] == f"{AW}/#move-go-aggro"


def test_search_covers_every_game_and_playbook():
    found = results("armor 1") + results("take damage") + results("reoceanification")
    assert f"{AW}/space-marine-mammal/#system-heavy-armor" in found
    assert f"{AW}/space-marine-mammal/#mission-reoceanification" in found
    assert f"{EPU}/#move-take-damage" in found
    assert results("Savvyhead")[0] == f"{AW}/savvyhead/"


@pytest.mark.parametrize("query", ["<b>zzz", "zzz\0", "(zzz[", "z" * 5000], ids=range(4))
def test_a_search_that_finds_nothing_says_so(query):
    html = page("", q=query).text
    assert "Nothing has" in html
    assert "<b>" not in html


@pytest.mark.parametrize("path", ["chess/", f"{AW}/bishop/", f"{EPU}/angel/"])
def test_an_unknown_game_or_playbook_is_not_found(client, path):
    assert client.get(f"/rules/{path}").status_code == 404


def test_what_no_playbook_or_move_leads_to_is_on_the_games_page():
    body = (
        "moves: {stray: {name: Stray}}\nkits: {raft: {name: Raft}}\n"
        "choices: {omen: {name: Omen, options: {a: {name: A, effects: [{ask: omen}]}}}}"
    )
    home = book.pages(loaded(FERRY, extension("more", body, "night-ferry")))[""]
    names = {entry.name for section in home.sections for entry in section.entries}
    assert {"Stray", "Raft", "Omen"} <= names
    assert "Old soundings" not in names
