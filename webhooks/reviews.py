"""Finding the messages that no longer match the log, whichever action has rewritten it."""

from typing import Any

from django.db.models import F, OuterRef, Q, QuerySet, Subquery, TextField
from django.db.models.expressions import RawSQL

from campaign.models import Entry
from campaign.storage.snapshots import Snapshot
from rules.engine.state.pieces import Feedback, Recap, Threat, Tie, kind_of
from webhooks.models import WAITING, Kind, Message, Webhook

_DIGEST = "md5(ROW(title, audience, lines, roll, undone)::text)"
_KNOWN_BY = {Threat.kind: ("visibility", "countdown_hidden", "name"), Tie.kind: ("readers",)}


def digest_of(campaign_id: int, number: int) -> str:
    return _digest(campaign_id, number).first() or ""


def review(webhook: Webhook, snapshot: Snapshot) -> None:
    campaign, messages = snapshot.campaign, Message.objects.filter(webhook=webhook)
    now = _digest(campaign.pk, OuterRef("subject"))
    of_entries = messages.filter(kind__in=[Kind.TALK, Kind.ROLLS]).exclude(WAITING)
    of_entries.exclude(digest=Subquery(now)).update(changed=F("changed") + 1)
    recaps = messages.filter(kind=Kind.RECAPS, subject__in=_retold(snapshot, webhook.reviewed))
    recaps.update(changed=F("changed") + 1)
    Webhook.objects.filter(pk=webhook.pk).update(reviewed=campaign.version)


def _retold(snapshot: Snapshot, since: int) -> set[int]:
    """The game sessions whose recaps the entries after that one may have changed."""
    table = snapshot.table()
    journal = Entry.objects.filter(campaign=snapshot.campaign)
    newer = journal.filter(number__gt=since)
    followed = journal.filter(number__in=newer.values("follows"))
    sessions = set(followed.values_list("session", flat=True))
    for about in newer.values_list("about", flat=True):
        written = (table.find(Recap, key) or table.find(Feedback, key) for key in about)
        sessions |= {piece.session for piece in written if piece}
    for undone in journal.filter(number__in=newer.values("undoes")).only("session", "about"):
        # It may have given a name that later game sessions used, or written of an earlier one.
        wrote = any(kind_of(key) in (Recap.kind, Feedback.kind) for key in undone.about)
        sessions.update(range(0 if wrote else undone.session, table.game.session + 1))
    touched = {path for paths in newer.values_list("touches", flat=True) for path in paths}
    if subjects := [path.partition("/")[0] for path in touched if changes_what_is_known(path)]:
        told = journal.filter(Q(touches__overlap=subjects) | Q(about__overlap=subjects))
        sessions.update(told.values_list("session", flat=True))
    return sessions


def changes_what_is_known(path: str) -> bool:
    """Such as hiding someone, whom the recaps then leave out."""
    subject, _, key = path.partition("/")
    return key in _KNOWN_BY.get(kind_of(subject), ())


def _digest(campaign_id: int, number: Any) -> QuerySet[Entry, str]:
    entry = Entry.objects.filter(campaign=campaign_id, number=number)
    return entry.values_list(RawSQL(_DIGEST, [], output_field=TextField()), flat=True)
