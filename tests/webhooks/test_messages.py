"""What goes to the channel, and how it is kept true."""

from datetime import timedelta

from django.utils import timezone

from campaign.live import presence
from tests.discord import ADDRESS, catch_up
from tests.worlds import markers, world
from webhooks import nudges
from webhooks.models import Kind, Message, Webhook

NUDGE = "**Rook**, something waits for you in Sitch."


def shown(channel):
    catch_up()
    return channel.texts


def only(mc, *kinds):
    for kind in {"talk", "rolls", "recaps", "nudges"} - set(kinds):
        mc.do("discord-sends", kind=kind, on=0)


def test_a_roll_is_edited_as_it_is_helped_and_undone(channel, game, mc, rook, marlow):
    only(mc, "rolls")
    roll = rook.roll("act-under-fire", "4 5")
    rolled = game.last_live_entry
    assert shown(channel)[0].startswith("**Rook · Do something under fire**\n4 + 5")
    assert "= 9, physical dice\n**7–9** " in channel.texts[0]
    marlow.roll("help", 10, on=roll.id)
    assert "= 10, physical dice\n**10+** " in shown(channel)[0]
    marlow.undo()
    assert "**7–9**" in shown(channel)[0]
    mc.undo(rolled)
    assert shown(channel)[0].startswith("~~**Rook · Do something under fire**~~ (undone)\n~~4 + 5")
    assert (len(channel.texts), channel.methods.count("POST")) == (2, 2)
    assert {str(each.body["allowed_mentions"]) for each in channel.heard} == {"{'parse': []}"}


def test_what_is_undone_or_switched_off_before_its_turn_is_never_sent(channel, mc):
    mc.do("dice", {"formula": "2d6"})
    mc.undo()
    assert shown(channel) == []
    mc.do("dice", {"formula": "2d6"})
    only(mc)
    assert (shown(channel), Message.objects.filter(kind=Kind.ROLLS).count()) == ([], 0)


def test_what_was_sent_is_kept_true_after_its_kind_is_switched_off(channel, game, mc):
    mc.do("dice", {"formula": "2d6"})
    rolled = game.last_live_entry
    catch_up()
    only(mc)
    mc.undo(rolled)
    assert "(undone)" in shown(channel)[0]


def test_a_roll_from_before_the_webhook_stays_out_when_it_is_undone(discord, game, mc):
    mc.do("dice", {"formula": "2d6"})
    rolled = game.last_live_entry
    mc.do("connect-discord", {"address": ADDRESS})
    mc.undo(rolled)
    assert len(shown(discord)) == 1


def test_no_secret_is_sent_even_if_every_entry_is_queued(db, discord):
    game = world()
    game.end_session()
    game.mc.do("connect-discord", {"address": ADDRESS})
    wanted = [(Kind.ROLLS, e.number) for e in game.entries if e.roll or e.is_talk]
    wanted += [(Kind.RECAPS, 1), *((Kind.NUDGES, p.seat.pk) for p in game.people.values())]
    webhook = Webhook.objects.get()
    for kind, subject in wanted:
        Message.objects.create(webhook=webhook, kind=kind, subject=subject, cause=1)
    sent = "\n".join(shown(discord))
    assert all(words in sent for words in ("Session 1", "**Gabi · ", NUDGE))
    assert not markers(str(discord.heard))
    assert "7700" not in sent


def ask(mc, rook):
    mc.do("ask-roll", {"who": [rook.id], "move": "act-under-fire"}, anyway=1)


def test_an_absent_player_is_nudged_once_until_they_have_been_back(channel, game, mc, rook):
    for _ in range(2):
        ask(mc, rook)
        assert shown(channel) == [NUDGE]
    presence.report(game.campaign_id, [rook.seat.pk])
    nudges.forget_those_back()
    ask(mc, rook)
    assert shown(channel) == [NUDGE]
    presence.report(game.campaign_id, [])
    ask(mc, rook)
    assert shown(channel) == [NUDGE] * 2
    Message.objects.update(sent=timezone.now() - timedelta(hours=25))
    ask(mc, rook)
    assert shown(channel) == [NUDGE] * 3


def test_nobody_is_nudged_for_their_own_doing_or_for_what_no_longer_waits(channel, mc, rook):
    only(mc, "nudges")
    ask(mc, rook)
    mc.undo()
    assert shown(channel) == []
    rook.roll("seize-by-force", 10)
    assert rook.waiting
    assert shown(channel) == []
