"""A text's earlier versions. They are read out of the journal, so they travel with an export."""

from collections.abc import Iterator
from typing import NamedTuple

from campaign.models import Entry, Seat
from campaign.texts import places
from campaign.texts.places import Place
from campaign.writes.registry import Act, action
from rules.engine.state.pieces import Change, kind_of
from rules.engine.state.refusal import Refusal

_BATCH = 25


class Version(NamedTuple):
    """The text as this entry left it."""

    entry: Entry
    text: str


def newest_first(place: Place, seat: Seat) -> Iterator[Version]:
    ids = _every_id(place, seat.campaign_id)
    text = place.text
    for entry in _entries_touching(ids, seat.campaign_id):
        after = text
        changes = [change for change in entry.changes if change["subject"] in ids]
        for change in reversed(changes):
            text = _before(change, place.attribute, text)
        is_open = all(seat.sees(change["audience"]) for change in changes)
        if (text != after and is_open) or any(_reveals(change, seat) for change in changes):
            yield Version(entry, after)


def _reveals(change: Change, seat: Seat) -> bool:
    """To its new readers, a page as it was revealed is its first version."""
    is_about_readers = change["key"] == "readers"
    return is_about_readers and seat.sees(change["after"]) and not seat.sees(change["before"])


def _entries_touching(ids: set[str], campaign_id: int) -> Iterator[Entry]:
    """Newest first and a few at a time, since each can hold the whole text twice."""
    entries = Entry.objects.filter(campaign=campaign_id, touches__overlap=sorted(ids))
    rest = entries = entries.order_by("-number")
    while batch := list(rest[:_BATCH]):
        yield from batch
        rest = entries.filter(number__lt=batch[-1].number)


def _every_id(place: Place, campaign_id: int) -> set[str]:
    """Undoing the first edit removes the piece, and the next edit makes another."""
    ids = {place.piece.id} - {""}
    if not place.known_by:
        return ids
    removal = [{"key": "", "before": dict(place.known_by)}]
    undos = Entry.objects.filter(campaign=campaign_id, undoes__isnull=False)
    for changes in undos.filter(changes__contains=removal).values_list("changes", flat=True):
        for change in changes:
            removed = not change["key"] and kind_of(change["subject"]) == place.piece.kind
            if removed and place.known_by.items() <= (change["before"] or {}).items():
                ids.add(change["subject"])
    return ids


def _before(change: Change, attribute: str, text: str) -> str:
    if not change["key"]:
        return str((change["before"] or {}).get(attribute, ""))
    name, at, offset = change["key"].partition("@")
    if name != attribute:
        return text
    if not at:
        return str(change["before"])
    start = int(offset)
    return text[:start] + str(change["before"]) + text[start + len(change["after"]) :]


@action("restore-text", quiet=True)
def restore_text(act: Act, place: str, entry: int) -> None:
    found = places.writable(act.table, act.seat, place)
    versions = newest_first(found, act.seat)
    wanted = next((version for version in versions if version.entry.number <= entry), None)
    if wanted is None or wanted.entry.number != entry or len(wanted.text) > found.ceiling:
        raise Refusal("no-such-version", f"“{found.title}” has no such version.")
    found.write(act.table, wanted.text, "Restored an earlier version")
