"""None of these can be undone, and none journals the address."""

from dataclasses import asdict
from datetime import timedelta

from django.conf import settings
from django.db.models.functions import Now
from django.utils import timezone

from campaign.models import Entry
from campaign.writes.registry import MC_ONLY, Act, action
from rules.engine.core.questions import Question, first
from rules.engine.state.events import Event
from rules.engine.state.refusal import Refusal
from rules.engine.state.values import MC
from webhooks import addresses, queueing, status
from webhooks.models import Kind, Message, Webhook

FOR_GOOD = Entry.Undo.NEVER
# Each new address costs a request, and Discord bans a server that sends too many bad ones.
ADDRESSES_AN_HOUR = 20
ADDRESSES_IN_A_DEMO = 3


@action("connect-discord", MC_ONLY, undo=FOR_GOOD)
def connect(act: Act) -> None:
    if not settings.SITCH_DISCORD_URL:
        raise Refusal("discord-off", "Whoever runs this server has switched Discord off.")
    address = asdict(addresses.read(first(act.posted, "address")))
    if same := Webhook.objects.filter(campaign=act.campaign, **address).first():
        _try_again_now(act, same)
        return
    _check_pace(act)
    forget(act)
    webhook = Webhook.objects.create(campaign=act.campaign, reviewed=act.entry.number, **address)
    Message.objects.create(webhook=webhook, kind=Kind.GREETING, subject=0, cause=act.entry.number)
    status.update(act.campaign, webhook=webhook.pk)
    # In the open: players should know where their words go.
    act.table.headline(Event.SETUP, "Connected the table to a Discord channel")


def _try_again_now(act: Act, webhook: Webhook) -> None:
    """It cuts short only the pause after a failure, and only one that has grown long."""
    paused = Webhook.objects.filter(pk=webhook.pk, failures__gt=3)
    if paused.update(not_before=Now(), failures=1):
        queueing.wake_senders()


def _check_pace(act: Act) -> None:
    earlier = Entry.objects.filter(campaign=act.campaign, action=act.entry.action)
    if act.campaign.expires and earlier.count() >= ADDRESSES_IN_A_DEMO:
        raise Refusal(
            "at-limit", f"A demo takes {ADDRESSES_IN_A_DEMO} webhooks. Start a campaign for more."
        )
    if earlier.filter(created__gt=timezone.now() - timedelta(hours=1)).count() >= ADDRESSES_AN_HOUR:
        raise Refusal(
            "at-limit", f"That makes {ADDRESSES_AN_HOUR} webhooks in an hour. Try again later."
        )


def forget(act: Act, trouble: str = "") -> None:
    """Drop the token, and all that waits to be sent with it."""
    Webhook.objects.filter(campaign=act.campaign).delete()
    status.update(act.campaign, webhook=0, works=False, trouble=trouble)


def _disconnecting() -> Question:
    text = (
        "Sitch forgets the address. What it has sent stays in the channel, and no longer changes."
    )
    return Question("Disconnect Discord?", text=text)


@action("disconnect-discord", MC_ONLY, asks=_disconnecting, undo=FOR_GOOD)
def disconnect(act: Act) -> None:
    was = status.of(act.campaign)
    if was.webhook:
        act.table.headline(Event.SETUP, "Disconnected the Discord channel")
    elif was.trouble:
        act.entry.quiet = True
        act.table.headline(Event.SETUP, "Dismissed the word from Discord", to=MC)
    else:
        return
    forget(act)


@action("discord-sends", MC_ONLY, undo=FOR_GOOD, quiet=True)
def choose(act: Act, kind: str, on: bool) -> None:
    if kind not in status.SWITCHES:
        raise Refusal("bad-request", "Discord can be sent talk, rolls, recaps and nudges.")
    sends = set(status.of(act.campaign).sends)
    if (kind in sends) != on:
        status.update(act.campaign, sends=sorted(sends ^ {kind}))
        verb = "gets" if on else "no longer gets"
        act.table.headline(Event.SETUP, f"Discord {verb} {kind}", to=MC)
