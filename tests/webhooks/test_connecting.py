import logging
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaign.models import Campaign
from campaign.models.table import new_stamp
from rules.engine.state.refusal import Refusal
from sitch.logs import RedactingFormatter
from tests.discord import ADDRESS, ID, TOKEN, catch_up
from tests.visitors import OpenPages, Visitor
from tests.worlds import exported, restored
from webhooks import addresses, status
from webhooks.models import Message, Webhook

PATH = f"webhooks/{ID}/{TOKEN}"


def refusal_of(person, address):
    with pytest.raises(Refusal) as refused:
        person.do("connect-discord", {"address": address})
    return refused.value


@pytest.mark.parametrize(
    ("pasted", "thread"),
    [
        (f"https://discord.com/api/{PATH}", ""),
        (f"  <https://discordapp.com/api/v9/{PATH}/> \n", ""),
        (f"https://canary.discord.com/api/v10/{PATH}?wait=true&thread_id=77", "77"),
        (f"< HTTPS://PTB.Discordapp.com/api/{PATH}?thread_id=8 >", "8"),
    ],
)
def test_only_the_id_token_and_thread_are_taken_from_an_address(pasted, thread):
    assert addresses.read(pasted) == addresses.Address(ID, TOKEN, thread)
    assert TOKEN not in repr(addresses.read(pasted))


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("", "not-an-address"),
        (TOKEN, "not-an-address"),
        (f"http://discord.com/api/{PATH}", "not-an-address"),
        (f"{ADDRESS} {ADDRESS}", "not-an-address"),
        (f"https://discord.com.example/api/{PATH}", "not-discord"),
        (f"https://discord.com@other.example/api/{PATH}", "not-discord"),
        (f"https://discord.com:444/api/{PATH}", "not-discord"),
        (f"https://[discord.com/api/{PATH}", "not-discord"),
        ("https://discord.com/channels/1/2", "not-a-webhook"),
        (f"https://discord.com/api/webhooks/{ID}/", "cut-short"),
        (f"{ADDRESS}/../../x", "garbled"),
        (f"{ADDRESS}/slack", "garbled"),
        (f"{ADDRESS}?thread_id=general", "bad-thread"),
    ],
)
def test_any_other_address_is_refused_for_its_cause_and_not_repeated(pasted, cause):
    with pytest.raises(Refusal) as refused:
        addresses.read(pasted)
    assert refused.value.code == f"webhook-{cause}"
    assert TOKEN[:8] not in refused.value.message


def test_the_mc_sees_it_checked_and_then_working(discord, game, mc):
    pages = OpenPages(mc.seat)
    mc.do("connect-discord", {"address": f"{ADDRESS}?thread_id=77"})
    assert "Checking" in "".join(pages.frames())
    assert discord.heard == []
    catch_up()
    assert "It works" in "".join(pages.frames())
    assert discord.texts == ["**Test campaign** is connected through Sitch."]
    assert discord.heard[0].query == {"wait": "true", "thread_id": "77"}
    assert status.of(game.snapshot.campaign).sends == ["talk", "rolls", "recaps", "nudges"]


def test_the_same_address_again_changes_nothing(channel, game, mc):
    version = game.snapshot.campaign.version
    mc.do("connect-discord", {"address": ADDRESS})
    catch_up()
    assert (channel.heard, game.snapshot.campaign.version) == ([], version)


def test_disconnecting_forgets_the_token_and_what_waits(channel, mc):
    mc.do("dice", {"formula": "2d6"})
    mc.do("disconnect-discord")
    mc.do("dice", {"formula": "2d6"})
    catch_up()
    assert (channel.heard, Webhook.objects.count(), Message.objects.count()) == ([], 0, 0)


def test_a_deleted_campaign_takes_its_webhook_along(channel, mc):
    mc.do("dice", {"formula": "2d6"})
    mc.do("delete-campaign", {"name": "Test campaign"})
    assert (Webhook.objects.count(), Message.objects.count()) == (0, 0)


def test_the_token_is_on_no_page_and_in_no_journal_or_export(channel, game, mc, rook):
    shown = [OpenPages(person.seat).html for person in (mc, rook, game.screen())]
    shown += [str(list(game.entries.values())), str(list(Campaign.objects.values()))]
    shown += [Visitor(mc.seat).open(path).text for path in ("", "log.md", "export.json")]
    assert "Discord webhook" in shown[0]
    assert [text for text in shown if TOKEN[:8] in text or ID in text] == []
    assert status.of(restored(exported(game)).snapshot.campaign) == status.Status()
    assert Webhook.objects.count() == 1


def test_the_token_is_in_no_log_however_wordy(discord, mc, caplog):
    caplog.set_level(logging.DEBUG)
    caplog.handler.setFormatter(RedactingFormatter())
    mc.do("connect-discord", {"address": ADDRESS})
    catch_up()
    logging.getLogger("any").error("Failed", exc_info=ValueError(ADDRESS))
    assert caplog.text.count(f"webhooks/{ID}/[hidden]") >= 2
    assert TOKEN[:8] not in caplog.text


def test_a_tap_pays_one_query_for_a_message_and_none_without(discord, game, mc, rook):
    def queries():
        taps = {
            "mark": lambda: rook.do("mark", holder=rook.id, track="harm"),
            "dice": lambda: rook.do("dice", {"formula": "2d6"}),
        }
        found = {}
        for name, tap in taps.items():
            Campaign.objects.update(stamp=new_stamp())
            with CaptureQueriesContext(connection) as made:
                tap()
            found[name] = (len(made), sum("webhooks_" in query["sql"] for query in made))
        return found

    without = queries()
    mc.do("connect-discord", {"address": ADDRESS})
    assert without["mark"][1] == without["dice"][1] == 0
    assert queries() == {"mark": without["mark"], "dice": (without["dice"][0] + 1, 1)}


def test_a_demo_takes_three_webhooks_of_thirty_requests_each(discord, game, mc):
    Campaign.objects.update(expires=timezone.now() + timedelta(days=1), stamp=new_stamp())
    mc.do("connect-discord", {"address": ADDRESS})
    for _ in range(35):
        mc.do("dice", {"formula": "2d6"})
    catch_up()
    assert len(discord.heard) == 30
    assert status.of(game.snapshot.campaign).trouble == "demo-spent"
    for thread in (1, 2):
        mc.do("connect-discord", {"address": f"{ADDRESS}?thread_id={thread}"})
    assert refusal_of(mc, ADDRESS).code == "at-limit"


def test_a_campaign_takes_twenty_webhooks_an_hour(discord, mc):
    for thread in range(20):
        mc.do("connect-discord", {"address": f"{ADDRESS}?thread_id={thread}"})
    assert refusal_of(mc, ADDRESS).code == "at-limit"


def test_a_host_can_switch_discord_off_as_these_tests_do(mc):
    assert refusal_of(mc, ADDRESS).code == "discord-off"
    assert "Discord" not in OpenPages(mc.seat).html
