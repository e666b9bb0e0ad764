"""Which entries destroyed someone's work, so that the page can offer Undo there and then.

It is read from what an entry changed, so a new action that removes something needs no more.
"""

from campaign.models import Entry, Seat
from rules.engine.state.pieces import Change, Fighter, HxLink, Prompt, Roll, kind_of

# Play makes and clears these by itself.
_PASSING = {Fighter.kind, HxLink.kind, Prompt.kind, Roll.kind}
# Switching one of these on takes its piece off the table.
_PUT_AWAY = {"archived", "retired"}
# Emptying one of these takes a picture away.
_PICTURES = {"portrait", "cover"}
# These throw away a passing thing or part of a piece, and are asked for by name.
_GIVING_UP = {"dismiss", "give-up-position", "remove-kit-option"}


def undo_offer(entry: Entry, seat: Seat) -> str:
    """What to say beside the Undo, or nothing if the entry calls for none."""
    # What the dice took is no slip of the thumb.
    if entry.roll or not entry.undoable_by(seat):
        return ""
    if entry.action == "create":
        # Finishing unpacks the kits of starting gear, which loses nothing.
        finished = any(each["key"] == "step" and not each["after"] for each in entry.changes)
        started_over = not finished and any(map(_clears_choices, entry.changes))
        return "That cleared choices that you had made before" if started_over else ""
    if entry.action in _GIVING_UP or any(map(_destroys, entry.changes)):
        return entry.title
    return ""


def _destroys(change: Change) -> bool:
    if change["key"] in _PICTURES:
        return bool(change["before"] and not change["after"])
    if change["key"]:
        return change["key"] in _PUT_AWAY and bool(change["after"])
    return change["after"] is None and kind_of(change["subject"]) not in _PASSING


def _clears_choices(change: Change) -> bool:
    """In creation, a new answer to an early step can empty what later steps filled in."""
    field = change["key"].partition(".")[0]
    emptied = field in ("stats", "systems") and change["before"] and change["after"] in (None, [])
    new_playbook = field == "playbook" and change["before"]
    return bool(emptied or new_playbook or _destroys(change))
