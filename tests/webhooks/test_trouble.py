"""A Discord that refuses, redirects, stalls and limits."""

import asyncio
import threading
from contextlib import contextmanager

import pytest
from django.db.models.functions import Now

from campaign.live.hub import Hub
from tests.discord import ADDRESS, ID, TOKEN, catch_up
from tests.servers import wait_until
from tests.table import Game
from tests.visitors import OpenPages
from webhooks import api, outcomes, queueing, sender, status, turns
from webhooks.models import Message, Webhook


def roll(person, *comments):
    for comment in comments:
        person.do("dice", {"formula": f"2d6 {comment}"})


def comments(discord):
    return [text.split()[-1] for text in discord.texts]


def trouble(game):
    return status.of(game.snapshot.campaign).trouble


def wait_left():
    (seconds,) = turns.waits().values()
    return seconds


def time_passes():
    Webhook.objects.update(not_before=Now(), held_until=Now())
    catch_up()


@pytest.mark.parametrize(
    ("body", "headers"),
    [({"retry_after": 64.57}, {"Retry_After": 99}), (None, {"Retry_After": 64})],
)
def test_a_rate_limit_is_waited_out_and_order_is_kept(channel, game, mc, body, headers):
    channel.next(429, body, **headers)
    roll(mc, "first", "second")
    catch_up()
    assert (len(channel.heard), trouble(game)) == (1, "limited")
    assert 55 < wait_left() <= 64.57
    time_passes()
    assert (comments(channel), trouble(game)) == (["first", "second"], "")


def test_a_spent_bucket_is_waited_out_before_discord_has_to_say_so(channel, mc):
    channel.next(200, X_RateLimit_Remaining=0, X_RateLimit_Reset_After=30)
    roll(mc, "first", "second")
    catch_up()
    assert comments(channel) == ["first"]
    assert 20 < wait_left() <= 30


@pytest.mark.parametrize("is_global", [True, False])
def test_only_a_global_limit_holds_other_campaigns(channel, mc, is_global):
    channel.next(429, {"retry_after": 60, "global": is_global})
    other = Game()
    other.mc.do("connect-discord", {"address": ADDRESS})
    roll(mc, "first")
    catch_up()
    assert len(channel.heard) == (1 if is_global else 2)


@pytest.mark.parametrize(
    ("answer", "expected", "words"),
    [
        ((404, {"code": 10015}), "deleted", "has been deleted"),
        ((401, {"code": 50027}), "forbidden", "does not accept"),
        ((400, {"code": 220001}), "forum", "is a forum"),
        ((400, {"code": 10003}), "thread", "gone or locked"),
    ],
)
def test_a_dead_webhook_stops_and_tells_the_mc(channel, game, mc, rook, answer, expected, words):
    mcs, rooks = OpenPages(mc.seat), OpenPages(rook.seat)
    channel.next(*answer)
    roll(mc, "first", "second")
    rooks.frames()
    catch_up()
    told = [html for html in mcs.frames() if words in html]
    assert any('id="discord-stopped"' in html for html in told)
    assert rooks.frames() == []
    roll(mc, "third")
    time_passes()
    assert (len(channel.heard), trouble(game), Webhook.objects.count()) == (1, expected, 0)
    mc.do("disconnect-discord")
    assert trouble(game) == ""


def test_a_redirect_is_not_followed(discord, game, mc):
    discord.next(307, Location=f"{discord.url}/elsewhere")
    mc.do("connect-discord", {"address": ADDRESS})
    catch_up()
    assert ([each.webhook for each in discord.heard], trouble(game)) == ([ID], "redirected")


def test_failures_are_retried_ever_later_and_told_from_the_third(channel, game, mc, monkeypatch):
    monkeypatch.setattr(outcomes, "FIRST_PAUSE", 20)
    roll(mc, "first", "second")
    for pause, told in ((20, ""), (40, ""), (80, "unreachable")):
        channel.next(502)
        time_passes()
        assert (pause - 10 < wait_left() <= pause, trouble(game)) == (True, told)
    time_passes()
    assert (comments(channel), trouble(game)) == (["first", "second"], "")


def test_pasting_the_address_again_cuts_a_long_pause_short(channel, mc):
    roll(mc, "first")
    for _ in range(4):
        channel.next(502)
        time_passes()
    mc.do("connect-discord", {"address": ADDRESS})
    catch_up()
    assert comments(channel) == ["first"]


def test_a_stall_is_given_up_on(discord, game, mc, monkeypatch):
    monkeypatch.setattr(api, "PATIENCE_SECONDS", 0.1)
    monkeypatch.setattr(outcomes, "FIRST_PAUSE", 20)
    discord.stalled.add(ID)
    mc.do("connect-discord", {"address": ADDRESS})
    catch_up()
    assert (trouble(game), Message.objects.filter(settled=0).count()) == ("unreachable", 1)


def test_one_refused_message_holds_up_no_other(channel, game, mc):
    channel.next(400, {"code": 200000})
    roll(mc, "first", "second")
    catch_up()
    assert (comments(channel), trouble(game)) == (["second"], "")
    assert (game.entries.last().audience, "refused a message" in game.said) == ("mc", True)


def test_a_message_deleted_in_discord_is_not_a_deleted_webhook(channel, game, mc):
    roll(mc, "first")
    catch_up()
    channel.channel.clear()
    mc.undo(game.entries.filter(action="dice").get())
    roll(mc, "second")
    catch_up()
    assert (channel.methods, comments(channel)) == (["POST", "PATCH", "POST"], ["second"])


def test_a_message_whose_edit_is_refused_is_taken_down(channel, game, mc):
    roll(mc, "first")
    catch_up()
    channel.next(400, {"code": 200000})
    mc.undo()
    catch_up()
    assert (channel.methods, channel.texts) == (["POST", "PATCH", "DELETE"], [])


def test_the_queue_is_bounded(channel, mc, monkeypatch):
    monkeypatch.setattr(queueing, "MOST_WAITING", 2)
    roll(mc, "first", "second", "third")
    catch_up()
    roll(mc, "fourth")
    catch_up()
    assert comments(channel) == ["first", "second", "fourth"]


def test_a_process_that_dies_in_mid_send_loses_nothing(channel, mc):
    roll(mc, "first", "second")
    assert turns.take(Webhook.objects.get().pk)
    catch_up()
    assert channel.heard == []
    time_passes()
    assert comments(channel) == ["first", "second"]


@contextmanager
def process():
    """A sender and its hub, on a loop of their own."""
    done = threading.Event()

    async def run():
        sending = sender.Sender()
        hub = Hub(sending.hear)
        await asyncio.to_thread(done.wait)
        await asyncio.gather(hub.stop(), sending.stop())

    thread = threading.Thread(target=asyncio.run, args=[run()])
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def test_two_processes_send_once_and_in_order_past_a_stall_and_a_restart(
    transactional_db, discord, monkeypatch
):
    monkeypatch.setattr(sender, "GRACE_SECONDS", 0.05)
    stuck, lively = Game(name="Stuck"), Game(name="Lively")
    words = [f"word{n}" for n in range(20)]
    discord.stalled.add("1")
    with process(), process():
        stuck.mc.do("connect-discord", {"address": f"https://discord.com/api/webhooks/1/{TOKEN}"})
        wait_until(lambda: discord.heard)
        roll(stuck.mc, "late")
        discord.next(429, {"retry_after": 0.1})
        lively.mc.do("connect-discord", {"address": ADDRESS})
        roll(lively.mc, *words)
        wait_until(lambda: len(turns.waits()) == 1)
        assert comments(discord)[1:] == words
        assert discord.heard[2].at - discord.heard[1].at >= 0.1
    discord.resume.set()
    with process():
        wait_until(lambda: not turns.waits())
    assert comments(discord)[21:] == ["Sitch.", "late"]
