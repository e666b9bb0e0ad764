"""What becomes of the story once its game session is over."""

import io
import zipfile
from datetime import UTC, datetime

import pytest

from campaign.recaps import markdown
from tests.pages.helpers import new_page
from tests.recaps.helpers import end, person, shown, wait
from tests.visitors import Visitor, view_for
from tests.world.test_vault import properties, vault

pytestmark = pytest.mark.usefixtures("db")


def recap(someone):
    return markdown.recap(view_for(someone.seat), 1)


def test_play_between_sessions_is_in_last_time_and_the_download(game, mc, rook):
    mc.do("say", {"line": "It is a dry year."})
    game.start_session()
    foster = person(game, "Foster")
    end(game)
    mc.do("say", {"line": "He is found in a ditch."})
    mc.do("set-dead", threat=foster.id, dead=1)
    wait(game, weeks=3)
    assert shown(rook, "what-happened:1") == "Lost Foster"
    files = vault(rook)
    assert "## Between sessions\n\n> He is found in a ditch." in files["Session 1"]
    assert "It is a dry year." in files["Before the first session"]


@pytest.mark.parametrize("deleted", [False, True])
def test_the_archived_and_deleted_stay_told_as_they_were_seen(game, mc, rook, deleted):
    game.start_session()
    cast = [person(game, line) for line in ("Dremmer", "Zqagain", "//Zqlurker")]
    for each in cast:
        mc.do("set-dead", threat=each.id, dead=1)
    end(game)
    for each in cast:
        mc.do("archive-threat", threat=each.id, archived=1)
    dremmer, again, lurker = cast
    mc.do("edit-person", {"name": "Zqrenamed"}, person=dremmer.id)
    mc.do("show-threat", threat=again.id, visibility="hidden")
    mc.do("show-threat", threat=lurker.id, visibility="shown")
    for each in cast if deleted else []:
        mc.do("delete-threat", threat=each.id)
    assert "- Met Dremmer\n- Dremmer is dead\n" in recap(rook)
    assert "Zq" not in recap(rook)
    assert shown(rook, "what-happened:1") == shown(mc, "what-happened:1") == "Lost Dremmer"
    assert "(Secret) Zqlurker is dead" in recap(mc)
    assert "<strong>Dremmer</strong> is dead" in Visitor(rook.seat).open("log/").text


@pytest.mark.parametrize(("minutes", "stays"), [(1, False), (3, True)])
def test_a_page_revealed_by_a_slip_leaves_the_log(game, mc, rook, minutes, stays):
    page = new_page(mc, "The plot", readers="mc")
    mc.do("reveal-page", page=page)
    wait(game, minutes=minutes)
    mc.do("share-page", {"readers": "mc"}, page=page)
    assert ("The plot" in Visitor(rook.seat).open("log.md").text) == stays


@pytest.mark.parametrize(("zone", "day"), [("America/Los_Angeles", 9), ("Nowhere", 10), ("", 10)])
def test_copies_are_dated_in_the_readers_zone_and_hold_no_links(game, rook, zone, day):
    game.start_session()
    end(game, summary="We met [[Foster]].")
    game.entries.update(created=datetime(2026, 10, 10, 2, 30, tzinfo=UTC))
    reader = Visitor(rook.seat)
    reader.cookies["zone"] = zone
    for address in ("log/", "log.md"):
        text = reader.open(address).text
        assert f"*{day} October 2026*" in text
        assert "We met Foster." in text
    packed = zipfile.ZipFile(io.BytesIO(reader.open("journal.zip").content))
    (path,) = (each for each in packed.namelist() if each.endswith("Session 1.md"))
    assert properties(packed.read(path).decode())["date"] == f"2026-10-{day:02}"
