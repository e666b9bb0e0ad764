"""The greeting after a gap."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from campaign.models import Campaign, Seat
from campaign.models.table import new_stamp
from campaign.recaps import gaps
from play.demo import campaigns
from tests.recaps.helpers import WRITTEN, end, evening, shown, wait
from tests.table import AW, EPU
from tests.visitors import OpenPages, game_of, view_for

pytestmark = pytest.mark.usefixtures("db")


def gap_of(someone):
    return gaps.ungreeted(view_for(someone.seat))


def dismiss(someone):
    someone.do("dismiss-last-time", entry=gap_of(someone).entry)


def test_it_tells_truly_where_things_stood(game, mc, rook):
    evening(game, rook)
    rook.set(experience=5)
    zed = next(each for each in game.table.pieces()["threat"].values() if each.name == "Zed")
    rook.roll("read-a-person", "6 6", target=zed.id)
    end(game, **WRITTEN)
    wait(game, weeks=3)
    told = shown(rook, f"last-time:{rook.id}")
    assert "Session 1: Dry tanks" in told
    assert "The pumps failed . Cliffhanger: Engines! Met Zed Lost Keeler You are at: Harm" in told
    assert "debility instead? · Choose an improvement" in told
    assert "Hold: 3 on Zed for " in told
    assert "Unsettled: Owes Zed 3 barter" in told
    assert "Met Zed Lost Keeler" in shown(mc, "last-time")
    assert "Zq" not in told + shown(mc, "last-time")


def test_it_comes_once_to_each_seat_and_leaves_no_line(game, mc, rook, marlow):
    game.start_session()
    end(game)
    wait(game, hours=11)
    assert gap_of(rook) is None
    wait(game, hours=2)
    marlow.set(barter=5)
    entries, other_device, others = game.entries.count(), OpenPages(rook.seat), OpenPages(mc.seat)
    assert "Last time" in other_device.html
    assert "Last time" in others.html
    dismiss(rook)
    frames = other_device.frames()
    assert frames
    assert "Last time" not in "".join(frames)
    assert (game.entries.count(), others.frames()) == (entries, [])
    game.start_session()
    assert (gap_of(rook), gap_of(marlow).session) == (None, 1)
    end(game)
    assert gap_of(marlow) is None
    wait(game, days=7)
    assert [gap_of(each).session for each in (rook, marlow)] == [2, 2]


def test_a_game_session_that_nobody_ended_has_a_gap_too(game, rook):
    game.start_session()
    wait(game, days=7)
    rook.set(barter=5)
    dismiss(rook)
    end(game)
    game.start_session()
    assert gap_of(rook) is None


def test_the_start_of_the_next_game_session_greets_however_soon_it_comes(game, mc, rook):
    game.start_session()
    end(game)
    game.start_session()
    assert gap_of(rook).session == 1
    mc.undo()
    assert gap_of(rook) is None


def test_a_late_or_made_up_dismissal_hides_no_later_greeting(game, rook):
    game.start_session()
    wait(game, days=7)
    first = gap_of(rook)
    rook.set(barter=5)
    wait(game, days=7)
    for entry in (first.entry, 9999):
        rook.do("dismiss-last-time", entry=entry)
    assert gap_of(rook).entry > first.entry


@pytest.mark.parametrize(
    ("key", "name", "told"),
    [(AW, "Gabi", "Session 1: Dry tanks"), (EPU, "Ione", "Session 1: The quiet approach")],
)
def test_a_demo_opens_weeks_after_its_first_game_session(key, name, told):
    game = game_of(campaigns.build(key).seats.first())
    assert (game.table.game.session, game.table.game.playing) == (2, True)
    assert (timezone.now() - gap_of(game.mc).began).days == 21
    assert told in shown(game.people[name], "character")


def test_someone_who_looked_in_next_morning_is_greeted_again_on_game_night(game, rook):
    game.start_session()
    game.end_session()
    wait(game, days=1)
    entry = gaps.ungreeted(view_for(rook.seat)).entry
    for week in range(2):
        rook.do("dismiss-last-time", entry=entry)
        assert gaps.ungreeted(view_for(rook.seat)) is None
        Seat.objects.update(greeted_on=timezone.now() - timedelta(days=6))
        # This has the seats read again.
        game.mc.do("rename-seat", {"name": f"Sam{week}"}, seat=rook.seat.key)
        assert gaps.ungreeted(view_for(rook.seat)).entry == entry


def test_a_page_left_open_loses_it_when_a_fresh_one_would(game, rook):
    game.start_session()
    wait(game, days=7)
    rook.set(barter=5)
    left_open = OpenPages(rook.seat)
    assert "Last time" in left_open.html
    Campaign.objects.filter(pk=game.campaign_id).update(
        version=F("version") + gaps.LATELY, stamp=new_stamp()
    )
    assert gap_of(rook) is None
    assert f'<div id="last-time:{rook.id}" data-panel></div>' in left_open.frames()


def test_a_page_left_open_for_a_week_gets_it_with_the_next_tap(game, rook):
    game.start_session()
    rook.set(barter=4)
    left_open = OpenPages(rook.seat)
    assert "Last time" not in left_open.html
    wait(game, days=7)
    left_open.frames()
    rook.set(barter=5)
    assert "Last time" in "".join(left_open.frames())
