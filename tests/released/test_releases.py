"""What each release stored opens whole, can be played on, and undoes to its beginning."""

import gzip
import json
from pathlib import Path

import pytest
from django.conf import settings as live_settings
from django.core.management import call_command
from django.db import connection
from django.test import Client

from campaign.models import Entry, Seat
from play.demo.sitter import filled_in
from rules import library
from rules.engine.core import prompts
from rules.engine.state.pieces import Prompt, Roll
from sitch.postgres import backups
from tests.released import facts
from tests.rules.helpers import recapped
from tests.table import AW, EPU
from tests.visitors import OpenPages, Visitor, forget_rates, game_of

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/campaigns.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
each_game = pytest.mark.parametrize("key", [AW, EPU])


def recorded(release, name="campaigns.json"):
    return json.loads((release / name).read_text("utf-8"))


def saved_file(release, name):
    return gzip.decompress((release / f"{name}.json.gz").read_bytes())


@pytest.fixture
def restored(release, transactional_db, settings):
    """The release's database, upgraded as a start of Sitch would."""
    settings.SECRET_KEY = recorded(release)["secret_key"]
    connection.close()
    connection.close_pool()
    backups.load(release / "database.dump")
    call_command("migrate", interactive=False, verbosity=0)
    library.forget()
    call_command("loadrules", verbosity=0)
    yield
    library.forget()


def imported(release, key):
    forget_rates()
    response = Visitor().upload("/import/", saved_file(release, f"{key}.sitch"))
    assert response.status_code == 302, response.text
    return game_of(Seat.objects.get(slug=response.url.split("/")[2]))


@each_release
def test_a_released_database_opens_plays_and_undoes(release, restored):
    for key, was in recorded(release)["campaigns"].items():
        game = game_of(Seat.objects.get(campaign__name=was["name"], role="mc"))
        browser = Client()
        browser.cookies[live_settings.SESSION_COOKIE_NAME] = was["mc_cookie"]
        assert browser.get(f"/at/{game.mc.seat.slug}/").status_code == 200
        play_on(game, key, was)


@each_release
@each_game
def test_a_released_export_opens_plays_and_undoes(db, release, key):
    play_on(imported(release, key), key, recorded(release)["campaigns"][key])


@each_release
def test_a_released_game_session_has_a_recap(db, release):
    game = imported(release, AW)
    told = recapped(game.people["Gabi"])
    story = [
        "Dice is hurt",
        "Nova improves: +1 hot (max +2)",
        "Battle ends at 9:00",
        "Gabi completes a mission: Scout/survey",
        "Met The Sniper",
        "Gabi: Food 0:00 → 3:00",
    ]
    assert [line for line in told if line in story] == story
    # Everyone saw that before it was archived.
    assert "The Levee: It seeps" in told


@each_release
@each_game
def test_a_released_character_imports(db, release, key):
    game, file = imported(release, key), saved_file(release, f"{key}.character")
    original, mc = game.table.party()[0], Visitor(game.mc.seat)
    assert mc.upload(mc.address("import-character/"), file, name="Twin").status_code == 302
    twin = game.table.party()[-1]
    assert (twin.name, twin.stats, twin.moves) == ("Twin", original.stats, original.moves)


@each_release
def test_every_released_key_is_still_in_the_rules(db, release):
    for game, released in recorded(release, "fixture-keys.json").items():
        now = facts.keys_in(library.games()[game])
        for path, keys in released.items():
            assert set(keys.split()) <= set(now.get(path, "").split()), path


def play_on(game, key, was):
    assert facts.of_table(game.table) == was["now"]
    assert facts.waiting(game.table) == was["waiting"]
    open_every_page(game)
    version = game.snapshot.campaign.version
    (help_old_rolls if key == AW else get_involved)(game)
    undo_back_to(game, version)
    answer_what_waits(game)
    for number in sorted(map(int, was["moments"]), reverse=True):
        undo_back_to(game, number)
        assert named(facts.of_table(game.table)) == named(was["moments"][str(number)])
    undo_back_to(game, 0)
    assert game.table.party() == []


def named(found):
    """A join is for good, so the blank character that came with it outlasts every undo."""
    blank = {key for key, fact in found.items() if key.startswith("character") and not fact[0]}
    return {key: fact for key, fact in found.items() if key not in blank}


def open_every_page(game):
    for person in game.people.values():
        forget_rates()
        browser = Visitor(person.seat)
        pages = [browser.open(path) for path in ("", "log/", "log.md", "rules/")]
        assert [page.status_code for page in pages] == [200] * len(pages)
        shown = OpenPages(person.seat).html + "".join(page.getvalue().decode() for page in pages)
        assert ("Zqmcnote" in shown) == person.seat.is_mc
        assert person.seat.is_mc or "Zqsecret" not in shown


def help_old_rolls(game):
    """Two rolls of 9 were left open: Gabi's cost her 1 charge, and Lyric's offers two benefits."""
    gabi, lyric, rook = (game.people[name] for name in ("Gabi", "Lyric", "Rook"))
    assert gabi["charge"] == 2
    for helped in (gabi, lyric):
        rook.roll("help", "6 6", on=helped.last_roll.id, modifier=10)
        assert (helped.last_roll.total, helped.last_roll.tier) == (10, "10+")
    assert gabi["charge"] == 1
    seizing = prompts.opened(game.table, lyric.prompt("seize"))[1]
    assert seizing.fields[0].most == 3


def get_involved(game):
    """Vesh's Access was a 9, whose breach the GM was told of. One tier up, there is none."""
    vesh, ione = game.people["Vesh"], game.people["Ione"]
    roll = vesh.last_roll
    assert [p.asks for p in game.table.all(Prompt) if p.roll == roll.id] == ["notice"]
    ione.roll("get-involved", "6 6", on=roll.id, approach="savvy", modifier=10)
    ione.answer("involvement", picks="up")
    assert game.table.get(Roll, roll.id).tier == "10+"
    assert [p for p in game.table.all(Prompt) if p.roll == roll.id] == []


def answer_what_waits(game):
    for prompt_id in facts.waiting(game.table):
        # An earlier answer may have settled this one.
        if prompt := game.table.find(Prompt, prompt_id):
            answers = an_answer(prompt, prompts.opened(game.table, prompt)[1])
            game.mc.do("answer", answers, prompt=prompt_id, anyway=1)
            assert game.table.find(Prompt, prompt_id) is None


def an_answer(prompt, question):
    answers = filled_in(question, {})
    for field in question.fields:
        if field.section or any(answers[field.name]):
            continue
        if field.kind in ("text", "long"):
            answers[field.name] = "Ash"
        elif field.kind == "pick" and field.options and prompt.asks != "go-round":
            answers[field.name] = field.options[0].key
    return answers


def undo_back_to(game, number):
    live = game.entries.filter(number__gt=number, undone=False).exclude(undo=Entry.Undo.NEVER)
    while entry := live.last():
        next(p for p in game.people.values() if entry.undoable_by(p.seat)).undo(entry)
