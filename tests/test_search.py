"""Searching a campaign, with words as people type them."""

import re
from html import unescape

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaign.models import Entry
from campaign.search import in_the_log
from rules.engine.state.pieces import CustomMove
from rules.engine.state.values import MC
from rules.searching import Query, fold
from tests.visitors import Visitor, view_for

# What is written, and what is typed to find it.
SPELLINGS = [
    ("Réalta", "realta"),
    ("Realta", "RÉALTA"),
    ("Re\u0301alta", "réalta"),
    ("O’Brien", "O'Brien"),
    ("O'Brien", "o’brien"),
    ("O’Brien", "obrien"),
    ("O’Brien", "o brien"),
    ("Dremmer's Gang", "gang dremmer"),
    ("Dremmer's Gang", "gang, dremmer!"),
    ("The gang of Dremmer", "“dremmer’s-gang”"),
    ("**Drem**mer", "dremmer"),
    ("the A.T.V.", "atv"),
    ("an ATV", "A.T.V."),
    ("X card", "x-card"),
    ('"X"\ncard', "x-card"),
    ("Straße", "STRASSE"),
    ("Strasse", "straße"),
    ("Bjørn Łukasz Æsa", "aesa bjorn lukasz"),
    ("İSTANBUL", "istanbul"),
    ("ΟΔΥΣΣΕΎΣ", "οδυσσευς"),
    ("ﬁre ＧＡＮＧ", "gang fire"),
    ("Ёлка", "елка"),
    ("Ψ-harm", "psi harm"),
    ("शिकारी दल", "शिकारी"),
    ("塩の聖歌隊", "聖歌"),
    ("소금 합창단", "합창"),
    ("the 🔥 pit", "🔥"),
]
OTHER_WORDS = [("Dremmer's Gang", "dremmer choir"), ("किला", "काला"), ("Her attack", "rat")]
OTHER_WORDS += [("9 of 100", "9:00"), ("Anything", "?!"), ("Anything", ".*"), ("Anything", "%")]


def results(person, typed):
    """Each as its place, title and excerpt."""
    html = Visitor(person.seat).open("search/", q=typed).text
    found = re.findall(r'class="result".*?>(.*?)</(?:a|div)>', html, re.DOTALL)
    return [[unescape(part) for part in re.findall(">([^<>]+)</", each)] for each in found]


def titles(person, typed, where=""):
    return [found[1] for found in results(person, typed) if found[0].startswith(where)]


def write_in_log(game, *entries):
    Entry.objects.bulk_create(
        Entry(campaign_id=game.campaign_id, number=1000 + number, **{"title": "Said", **entry})
        for number, entry in enumerate(entries)
    )


def line(text, audience=""):
    return {"lines": [{"text": text, "audience": audience}]}


def in_log(person, typed):
    return [e.number - 1000 for e in in_the_log.entries_with(view_for(person.seat), Query(typed))]


@pytest.mark.parametrize(("written", "typed"), SPELLINGS)
def test_words_match_however_they_are_typed(written, typed):
    assert Query(typed).matches(fold(written))


@pytest.mark.parametrize(("written", "typed"), OTHER_WORDS)
def test_other_words_do_not(written, typed):
    assert not Query(typed).matches(fold(written))


def test_gear_is_found_by_its_owners_name_too(game, mc):
    game.player("Dremmer", "chopper")
    for typed in ("gang dremmer", "Dremmer’s gang"):
        assert titles(mc, typed, "Dremmer · Gear") == ["Gang"]
    assert titles(mc, "dremmer", "Dremmer · Gear") == []


def test_the_log_is_searched_in_the_same_way(game, mc):
    pairs = SPELLINGS + OTHER_WORDS
    write_in_log(game, *({"title": written} for written, _ in pairs), *(line(w) for w, _ in pairs))
    for number, pair in enumerate(pairs):
        found = {number, len(pairs) + number} & set(in_log(mc, pair[1]))
        assert len(found) == (2 if pair in SPELLINGS else 0), pair


@settings(
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.text('asßSæEéİıǆ™½1 -’"\\\n.*[]^𝐚', min_size=1, max_size=12), st.data())
def test_the_database_passes_over_no_entry_that_matches(game, mc, written, data):
    folded = fold(written)
    start = data.draw(st.integers(0, len(folded)))
    typed = data.draw(st.sampled_from([written, folded[start:], folded[start : start + 2]]))
    game.entries.delete()
    write_in_log(game, line(written))
    assert bool(in_log(mc, typed)) == Query(typed).matches(fold(f"Said  {written}"))


def test_people_and_notes_are_found_with_the_name_first_and_the_words_in_the_excerpt(game, mc):
    game.threat("The Pit", text="Far away. " * 30 + "A gang that Dremmer once ran.")
    game.threat("Dremmer's Gang")
    game.blank("Réalta")
    assert titles(mc, "gang dremmer", "Person") == ["Dremmer's Gang", "The Pit"]
    assert results(mc, "once RAN")[0][2].endswith("A gang that Dremmer once ran.")
    assert titles(mc, "realta", "Character") == ["Réalta"]


def test_a_note_is_found_and_quoted_as_it_reads(game, mc):
    text = "# Debts\n\nWe owe **O’Bri**en [a truck](https://example.com/zq)."
    mc.do("write-note", {"base": "", "text": text}, book="shared")
    assert results(mc, "truck o'brien") == [
        ["Notes", "Shared notes", "Debts We owe O’Brien a truck."]
    ]


def test_gear_and_custom_moves_are_found(game, mc, gabi):
    driver = game.player("Marlow", "driver")
    gabi.do("add-item", {"name": "Pearl-handled knife"}, character=gabi.id, group="gear")
    move = {"name": "Drink the brine", "roll": "weird", "7-9:text": "You hear the choir."}
    mc.do("write-move", move)
    assert results(driver, "knife pearl")[0] == ["Gabi · Gear", "Pearl-handled knife"]
    assert titles(driver, "jumpjets", "Gabi") == ["Walkingsuit"]
    car = driver.profile.kits[0]
    assert car.name in titles(gabi, car.name.upper(), "Marlow")
    assert results(gabi, "choir hear")[0] == ["Custom move", move["name"], move["7-9:text"]]


def test_the_rules_are_found_by_their_names(mc):
    tables = {"Harm to an NPC", "Harm to a gang", "Harm to a vehicle", "Harm to a building"}
    assert set(titles(mc, "harm table", "Rules")) == tables
    visitor = Visitor(mc.seat)
    link = re.search('href="(.*?)#', visitor.open("search/", q="go aggro").text)[1]
    assert 'id="move-go-aggro"' in visitor.open(link).text


def test_a_player_finds_nothing_by_secret_words(game, mc, rook, marlow):
    choir = game.threat("The Salt Choir", text="drowned")
    move = {"name": "Hymn", "owner": choir.id, "roll": "weird", "6-:text": "drowned"}
    mc.do("write-move", move)
    mc.do("ask-roll", {"move": game.table.all(CustomMove)[0].id, "who": [rook.id]})
    mc.do("message", {"to": marlow.id, "text": "drowned"})
    write_in_log(game, {"title": "Open words", **line("drowned", MC)})
    assert len(results(mc, "drowned")) == 4
    assert len(results(marlow, "drowned")) == 1
    assert results(rook, "drowned") == results(rook, "open drowned") == []
    assert results(rook, "open words") == [["Log, before the first session", "Open words"]]


def test_an_old_entry_is_found_behind_any_number_of_secret_and_near_matches(game, rook):
    near = [line("r狼ude")] * (2 * in_the_log.BATCH + 1)
    write_in_log(game, line("a rüde wave"), *[line("rude", MC)] * 2100, *near)
    assert in_log(rook, "rude") == [0]


def test_a_long_list_says_that_there_are_more(game, mc):
    write_in_log(game, *[line("zebra")] * 31)
    assert len(results(mc, "zebra")) == 30
    assert "There are more" in Visitor(mc.seat).open("search/", q="zebra").text
