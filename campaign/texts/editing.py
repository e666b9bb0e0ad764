"""Taking in what someone has written: as keystrokes, or as a text before and after."""

import base64
import hashlib

from campaign.models import SharedText
from campaign.pages import renaming
from campaign.texts import places, stretches, updates
from campaign.texts.documents import NOTHING_KNOWN, Document
from campaign.texts.places import Place
from campaign.texts.replaying import merge
from campaign.writes.registry import Act, action
from rules import typed
from rules.engine.core.questions import Posted, first, within_limit


@action("edit-text", quiet=True)
def edit_text(act: Act, place: str) -> None:
    """Apply a Yjs update, which does no harm if it comes twice.

    One that does not fit is left out, and its editor learns so from the answer. What a closed page
    left behind can learn nothing, so it also carries `base` and `text` to fall back on.
    `own` lists the Yjs clients that this editor has written as.
    """
    found = places.writable(act.table, act.seat, place)
    if "opened_on" in act.posted:
        renaming.free_taken_names(act, found)
    row, document = _caught_up(act, found)
    update, edited = decoded(act.posted, "update"), None
    if update and first(act.posted, "lineage") == row.lineage:
        edited = document.with_update(update)
    if edited:
        edited = edited.reading(typed.lines(edited.text))
        _take(act, found, row, document, edited)
    elif "text" in act.posted:
        merge_posted(act, found)
    if first(act.posted, "done"):
        stretches.leave(row, act.seat)
    row.state = (edited or document).state
    row.save()


def merge_posted(act: Act, place: Place) -> None:
    """Make the changes from the posted `base` to `text`, keeping what others made meanwhile."""
    base, text = (typed.lines(first(act.posted, key)) for key in ("base", "text"))
    within_limit(base, place.title, place.ceiling)
    if len(text) > len(base):
        within_limit(text, place.title, place.limit)
    merged = merge(base, text, place.text)
    place.write(act.table, within_limit(merged, place.title, place.ceiling))


def decoded(posted: Posted, name: str) -> bytes:
    try:
        return base64.b64decode(first(posted, name), validate=True)
    except ValueError:
        raise updates.unreadable() from None


def _caught_up(act: Act, place: Place) -> tuple[SharedText, Document]:
    """The place's document, with whatever an undo or another action has done to its text."""
    lookup = {"campaign_id": act.campaign.pk, "key": place.key}
    row = SharedText.objects.filter(**lookup).first() or SharedText(**lookup)
    if row.pk:
        document = Document(bytes(row.state)).reading(place.text)
        if not document.worn_out:
            return row, document
    row.lineage = hashlib.sha256(f"{row.lineage} {place.text}".encode()).hexdigest()[:16]
    return row, Document.seeded(place.text)


def _take(act: Act, place: Place, row: SharedText, before: Document, after: Document) -> None:
    old, new = place.text, after.text
    if new == old:
        return
    if len(new) > max(len(old), place.limit):
        # A writer is held to the limit only for the text that they could see.
        unseen = after.written_since(decoded(act.posted, "have") or NOTHING_KNOWN)
        if len(new) - unseen > place.limit or len(new) > place.ceiling:
            within_limit(new, place.title, place.limit)
    place.write(act.table, new)
    removed = len(old) + after.written_since(before.encoded_vector) - len(new)
    own = first(act.posted, "own").split(",")
    stretches.record(
        act,
        place,
        row,
        large_cut=stretches.is_a_large_cut(removed, len(old)),
        cuts_others=any(str(client) not in own for client in after.cut_since(before)),
    )
