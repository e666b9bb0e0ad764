"""Keeping what came of a request, and telling the MC what they need to know of it."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from django.db.models.functions import Greatest, Now

from campaign.models import Campaign
from campaign.writes.registry import Act
from campaign.writes.writing import NoSeat, perform_unseated
from rules.engine.state.events import Event
from rules.engine.state.values import MC
from webhooks import status, turns
from webhooks.actions.connecting import forget
from webhooks.api import Answer, Result
from webhooks.models import Kind, Message, Webhook
from webhooks.status import Trouble
from webhooks.turns import Turn

# The pause after a failure doubles each time, in seconds.
FIRST_PAUSE, LONGEST_PAUSE = 1.0, 300
# A webhook that has worked may fail this often in a row before the MC is told.
_QUIET_FAILURES = 2
# Shorter waits for a rate limit are routine.
_QUIET_WAIT_SECONDS = 30
# Anyone can make a demo, so each of its webhooks stops after this many.
REQUESTS_IN_A_DEMO = 30


def record(turn: Turn, answer: Answer) -> None:
    """It does no harm twice, so it is tried again if Postgres was away."""
    webhook = turn.webhook
    failures = webhook.failures + 1 if answer.result == Result.TRY_LATER else 0
    pause = min(FIRST_PAUSE * 2 ** min(failures - 1, 20), LONGEST_PAUSE) if failures else 0
    not_before = Greatest("not_before", Now() + timedelta(seconds=max(pause, answer.wait)))
    if answer.is_global:
        Webhook.objects.update(not_before=not_before)
    # Each is a statement of its own: a tap locks these rows too, in another order.
    counts = {"failures": failures, "requests": webhook.requests + 1}
    if turns.held(webhook).update(not_before=not_before, **counts):
        _keep_part(turn, answer)
        _tell_the_mc(turn, answer, failures)
        turns.release(webhook)


def _keep_part(turn: Turn, answer: Answer) -> None:
    message, request = turn.message, turn.request
    row = Message.objects.filter(pk=message.pk)
    if answer.result == Result.NAME_REFUSED:
        row.update(unnamed=True)
    if answer.result not in (Result.DONE, Result.GONE, Result.REFUSED):
        return
    if message.kind in (Kind.NUDGES, Kind.GREETING):
        row.update(settled=message.changed, sent=Now())
        return
    # A part with no id is not in the channel, and is left alone from now on.
    part = {"id": "", "digest": turn.digest}
    if request.method == "POST":
        part["id"] = answer.message_id
    elif request.method == "PATCH" and answer.result == Result.DONE:
        part["id"] = request.message_id
    elif request.method == "PATCH" and answer.result == Result.REFUSED:
        part = {"id": request.message_id, "digest": turns.STALE}
    row.update(posted=[*message.posted[: turn.part], part, *message.posted[turn.part + 1 :]])


def _tell_the_mc(turn: Turn, answer: Answer, failures: int) -> None:
    webhook = turn.webhook
    campaign = Campaign.objects.filter(pk=webhook.campaign_id).first()
    if campaign is None:
        return
    was = status.of(campaign)
    if answer.result == Result.STOP:
        _stop(webhook, answer.trouble)
    elif answer.result == Result.REFUSED and turn.message.kind == Kind.GREETING:
        _stop(webhook, Trouble.REFUSED)
    elif campaign.expires and webhook.requests + 1 >= REQUESTS_IN_A_DEMO:
        _stop(webhook, Trouble.DEMO_SPENT)
    elif answer.result == Result.REFUSED:
        _journal(webhook, "Discord refused a message, so the channel goes without it")
    elif answer.result == Result.DONE and (was.trouble or not was.works):
        _note(webhook, works=True, trouble="")
    elif answer.wait > _QUIET_WAIT_SECONDS and answer.result == Result.TOO_FAST:
        if was.trouble != Trouble.LIMITED:
            _note(webhook, works=was.works, trouble=Trouble.LIMITED)
    elif failures > (_QUIET_FAILURES if was.works else 0) and answer.trouble != was.trouble:
        _note(webhook, works=was.works, trouble=answer.trouble)


def _stop(webhook: Webhook, trouble: str) -> None:
    _journal(webhook, status.EXPLAINED[trouble], lambda act: forget(act, trouble))


def _note(webhook: Webhook, *, works: bool, trouble: str) -> None:
    def change(act: Act) -> None:
        act.entry.quiet = True
        status.update(act.campaign, works=works, trouble=trouble)

    _journal(webhook, status.EXPLAINED.get(trouble, "The Discord webhook works"), change)


def _journal(webhook: Webhook, title: str, change: Callable[[Act], None] | None = None) -> None:
    def unless_replaced(act: Act) -> None:
        if status.of(act.campaign).webhook == webhook.pk:
            act.table.headline(Event.SETUP, title, to=MC)
            if change:
                change(act)

    with suppress(NoSeat):
        perform_unseated(webhook.campaign_id, "discord", unless_replaced)
