"""What the channel should show for a message now, from what the table screen may see now."""

import re
from typing import Any

from django.conf import settings

from campaign.log import results
from campaign.models import Entry, Role, Seat
from campaign.recaps import markdown, sessions
from campaign.storage import snapshots
from campaign.storage.snapshots import Snapshot
from rules.engine.state.events import Event
from webhooks import formatting, nudges
from webhooks.formatting import plain
from webhooks.models import Kind, Message

Body = dict[str, Any]

# Discord's limits, and how many messages Sitch makes of one long text.
CONTENT, NAME, EMBED_TITLE, EMBED_TEXT = 2000, 80, 256, 4096
MOST_PARTS, MOST_PARTS_OF_A_RECAP = 6, 3
_NOT_A_NAME = re.compile(r"clyde|discord|[@#:]|```|^(everyone|here)$", re.IGNORECASE)
# It needs no row: a campaign may have no table screen.
_SCREEN = Seat(key="screen", role=Role.SCREEN)


def bodies(snapshot: Snapshot, message: Message) -> list[Body]:
    """One for each part. With none, nothing is to be shown, or not any more."""
    match message.kind:
        case Kind.GREETING:
            return _texts([*plain(snapshot.campaign.name, "**"), " is connected through Sitch."])
        case Kind.NUDGES:
            return _nudge(snapshot, message)
        case Kind.RECAPS:
            return _recap(snapshot, message.subject)
    entries = snapshots.worded_entries(snapshot.campaign.pk).seen_by(_SCREEN)
    entry = entries.filter(number=message.subject).first()
    if entry is None or (entry.undone and (entry.is_talk or not message.posted)):
        return []
    if entry.event == Event.LETTER:
        return [] if entry.undone else _letter(entry)
    return _talk(entry, message.unnamed) if entry.is_talk else _roll(entry)


def _texts(pieces: list[str], most: int = 1) -> list[Body]:
    return [{"content": text} for text in formatting.split(pieces, CONTENT, most)]


def _talk(entry: Entry, unnamed: bool) -> list[Body]:
    name, words = " ".join((entry.voice or entry.actor).split()), formatting.formatted(entry.title)
    if not "".join(words).strip():
        return []
    if unnamed or not 0 < len(name) <= NAME or _NOT_A_NAME.search(name):
        return _texts([*plain(name, "**"), "\n", *words], MOST_PARTS)
    return [{**body, "username": name} for body in _texts(words, MOST_PARTS)]


def _letter(entry: Entry) -> list[Body]:
    pieces = [*plain(entry.title, "**"), "\n"]
    for text in entry.lines_for(_SCREEN):
        pieces += formatting.formatted(text)
    return _texts([*pieces, *(_result(entry) if entry.roll else [])], MOST_PARTS)


def _roll(entry: Entry) -> list[Body]:
    title = plain(entry.title, "~~**" if entry.undone else "**")
    return _texts([*title, " (undone)\n" if entry.undone else "\n", *_result(entry)])


def _result(entry: Entry) -> list[str]:
    struck = "~~" if entry.undone else ""
    pieces = [*plain(results.summed(entry.roll), struck), "\n"]
    if "tier" in entry.roll:
        pieces += [*plain(entry.roll["tier"], f"{struck}**"), " "]
        pieces += plain(entry.roll["text"], struck)
    for line in entry.lines:
        # Not what its tier did: help may take that back, in an entry that is not sent.
        if line["event"] == Event.DICE and _SCREEN.sees(line["audience"]):
            pieces += plain(line["text"], struck)
    return pieces


def _recap(snapshot: Snapshot, session: int) -> list[Body]:
    view = sessions.group_view(snapshot)
    played = sessions.numbered(view, session)
    if not played.ended:
        return []
    recap = markdown.recap(view, session, numbers=False, dated=False)
    _, _, beneath_its_heading = recap.partition("\n\n")
    # Discord shows this as a date in each reader's own zone.
    pieces = [f"<t:{int(played.began.timestamp())}:D>\n\n"] if played.began else []
    pieces += formatting.formatted(beneath_its_heading)
    texts = formatting.split(pieces, EMBED_TEXT, MOST_PARTS_OF_A_RECAP)
    embeds = [{"description": text} for text in texts] or [{}]
    embeds[0]["title"] = formatting.escaped(played.heading)[:EMBED_TITLE]
    return [{"embeds": [embed]} for embed in embeds]


def _nudge(snapshot: Snapshot, message: Message) -> list[Body]:
    seat = next(seat for seat in snapshot.seats.values() if seat.pk == message.subject)
    if not nudges.is_due(snapshot, seat, message):
        return []
    where = f" <{settings.SITCH_PUBLIC_URL}>" if settings.SITCH_PUBLIC_URL else ""
    return _texts([*plain(seat.name, "**"), f", something waits for you in Sitch.{where}"])
