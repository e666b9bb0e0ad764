"""What goes to the channel, and how it is kept true."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.live import presence
from rules.engine.state.pieces import Letter
from tests.discord import ADDRESS, catch_up
from tests.recaps.helpers import person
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


def say(person, line, **more):
    person.do("say", {"line": line, **more})
    return person.game.entries.last().number


def test_talk_goes_under_the_speakers_name_and_pings_nobody(channel, mc, rook):
    say(rook, "@everyone *look* <@1>")
    say(mc, "Rain.")
    say(rook, "Psst", to="mc")
    catch_up()
    silent = {"allowed_mentions": {"parse": []}}
    assert channel.messages == [
        {"username": "Rook", "content": r"@everyone *look* \<@1>", **silent},
        {"username": "MC", "content": "Rain.", **silent},
    ]


@pytest.mark.parametrize(("name", "tries"), [("Old Clyde", 1), ("Here", 1), ("Wumpus", 2)])
def test_a_name_that_discord_refuses_stands_in_the_message(channel, game, name, tries):
    channel.refused_names.append("wumpus")
    say(game.blank(name), "Hello")
    assert (shown(channel), len(channel.heard)) == ([f"**{name}**\nHello"], tries)


def test_corrected_talk_is_edited_in_all_its_parts_and_removed_talk_deleted(channel, rook):
    said = say(rook, "word " * 900)
    assert len(shown(channel)) == 3
    rook.do("edit-words", {"text": "In short."}, entry=said)
    # So that the next correction comes before this one is settled.
    for remaining in (2, 1, 0):
        channel.next(200, X_RateLimit_Remaining=remaining, X_RateLimit_Reset_After=30)
    assert shown(channel) == ["In short."]
    assert channel.methods[3:] == ["PATCH", "DELETE", "DELETE"]
    rook.do("edit-words", {"text": "more " * 500}, entry=said)
    Webhook.objects.update(not_before=timezone.now())
    assert " ".join(shown(channel)).split() == ["more"] * 500
    rook.do("remove-words", entry=said)
    assert shown(channel) == []


@pytest.mark.parametrize("was_sent", [True, False])
def test_what_is_withdrawn_from_players_is_taken_down_or_never_sent(channel, game, mc, was_sent):
    spy = game.threat("The spy")
    mc.do("show-threat", threat=spy.id, visibility="named")
    revealed = game.last_live_entry
    say(mc, "It was me.", **{"as": spy.id})
    if was_sent:
        assert shown(channel) == ["It was me."]
    mc.undo(revealed)
    assert (shown(channel), channel.methods) == ([], ["POST", "DELETE"] if was_sent else [])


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


def test_a_recap_goes_as_its_session_ends_and_comes_down_if_that_is_undone(channel, game, mc):
    game.start_session()
    game.threat("The Salt Choir")
    mc.do("add-person", {"line": "Dremmer, a raider // owes the Choir"})
    mc.do("end-session", {"title": "Dry *tanks*", "summary": "We *ran*."}, seen=1)
    ended = game.last_live_entry
    (recap,) = shown(channel)
    assert recap.startswith("Session 1: Dry \\*tanks\\*\n")
    assert ("> We *ran*." in recap, "Dremmer" in recap, "Choir" in recap) == (True, True, False)
    mc.undo(ended)
    assert shown(channel) == []


def test_an_old_recap_is_edited_with_its_title_and_when_that_is_undone(channel, game, mc):
    for _ in range(2):
        game.start_session()
        game.end_session()
    catch_up()
    mc.do("edit-recap", {"title": "Dry tanks", "summary": "We ran."}, session=1)
    assert shown(channel)[0].startswith("Session 1: Dry tanks\n")
    assert "We ran." in channel.texts[0]
    mc.undo()
    assert shown(channel)[0].startswith("Session 1\n")
    assert channel.methods == ["POST", "POST", "PATCH", "PATCH"]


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


def test_a_private_message_nudges_its_reader_alone(channel, mc, rook, marlow):
    mc.do("remove-words", entry=say(mc, "Never mind", to=rook.seat.key))
    assert shown(channel) == []
    say(mc, "The eels know.", to=rook.seat.key)
    assert shown(channel) == [NUDGE]


def test_a_love_letter_nudges_as_it_is_delivered(channel, game, mc, rook):
    letter = {"owner": rook.id, "text": "The eels know."}
    mc.do("write-letter", {**letter, "when": "draft"})
    assert shown(channel) == []
    mc.do("write-letter", {**letter, "when": "delivered"})
    assert shown(channel) == [NUDGE]


def test_narration_that_is_removed_leaves_its_recap_too(channel, game, mc):
    only(mc, "recaps")
    game.start_session()
    said = say(mc, "Too far.")
    game.end_session()
    assert "Too far." in shown(channel)[0]
    mc.do("remove-words", entry=said)
    assert "Too far." not in str(shown(channel))
    assert set(channel.methods) == {"POST", "PATCH"}


def test_someone_hidden_again_leaves_a_recap_that_was_posted(channel, game, mc):
    game.start_session()
    began, zed = game.entries.last().created, person(game, "Zed")
    game.end_session()
    assert "Met Zed" in shown(channel)[0]
    assert f"<t:{int(began.timestamp())}:D>" in channel.texts[0]
    mc.do("show-threat", threat=zed.id, visibility="hidden")
    assert "Zed" not in shown(channel)[0]


@pytest.mark.parametrize("roll", ["", "cool"])
def test_a_revealed_letter_goes_with_its_words(channel, game, mc, rook, roll):
    written = {"text": "You *owe* me.", "roll": roll, "owner": rook.id, "when": "delivered"}
    only(mc, "talk", "rolls")
    mc.do("write-letter", written)
    letter = game.table.all(Letter)[0].id
    rook.do("use-letter", {"dice": "4 4"}, letter=letter)
    assert shown(channel) == []
    rook.do("reveal-letter", letter=letter)
    (text,) = shown(channel)
    assert ("You *owe* me." in text, "Cool" in text.title()) == (True, bool(roll))
    rook.undo()
    assert shown(channel) == []
