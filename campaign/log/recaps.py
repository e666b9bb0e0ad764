"""What a game session changed, all told."""

from collections import defaultdict

from campaign.drawing.viewing import View
from campaign.models import Entry
from rules.engine.core import change_lines, tracks
from rules.engine.state.changes import path_of
from rules.engine.state.events import Event, Weight
from rules.engine.state.pieces import Change, Holder, Line, Piece, Threat, kind_of
from rules.engine.state.table import Table
from rules.engine.state.values import MC
from rules.typed import plural, tallied

# The recap's own heading says these, and a battle is told by its end.
_UNTOLD = {Event.SESSION_BEGAN, Event.SESSION_ENDED, Event.BATTLE_BEGAN}
# These tell no more of a threat than "Name only" does.
_ONLY_NAMES = {Event.REVEALED, Event.SCENE}


def recap(view: View, session: int) -> list[str]:
    """What concerns the table comes first, and then each one's lines together."""
    entries = Entry.objects.filter(
        campaign=view.campaign, session=session, undone=False, undoes=None, quiet=False
    )
    net: dict[str, Change] = {}
    about: dict[str, list[str]] = defaultdict(list)
    rolls = 0
    for entry in entries.order_by("number"):
        if not view.seat.sees(entry.audience):
            continue
        if "tier" in entry.roll:
            rolls += 1
        for line in entry.told:
            if _is_story(line) and _is_still_known(view, line):
                about[_whose(view.table, line)].append(line["text"])
        for change in entry.changes:
            if view.seat.sees(change["audience"]):
                net.setdefault(path_of(change), change)["after"] = change["after"]
    values = [
        (_whose(view.table, line), line["text"])
        for line in change_lines.value_lines(view.table, list(net.values()))
        if view.seat.sees(line["audience"])
    ]
    for name, text in sorted(values):
        # A death is both an event and a value that changed.
        if text not in about[name]:
            # A line about a kit names only the kit.
            about[name].append(text if name in text else f"{name} · {text}")
    count = [f"{rolls} {plural('roll', rolls)}"] if rolls else []
    return count + [line for name in sorted(about) for line in tallied(about[name])]


def _is_story(line: Line) -> bool:
    return Event(line["event"]).weight == Weight.STORY and line["event"] not in _UNTOLD


def _is_still_known(view: View, line: Line) -> bool:
    """What players once saw of a threat may be secret now."""
    for subject in (key for key in line["about"] if kind_of(key) == Threat.kind):
        threat = view.table.find(Threat, subject)
        if threat and threat.is_known and line["event"] in _ONLY_NAMES:
            continue
        of_its_countdown = line["event"] in (Event.SEGMENT, Event.COUNTDOWN_SHOWN)
        key = tracks.ITS_COUNTDOWN if of_its_countdown else ""
        if not view.seat.sees(view.table.audience(threat, key) if threat else MC):
            return False
    return view.seat.sees(line["audience"])


def _whose(table: Table, line: Line) -> str:
    """The name of its first subject, or of whoever owns that."""
    piece = table.find(Piece, line["about"][0]) if line["about"] else None
    holder = table.find(Holder, piece.owner or piece.id) if piece else None
    return holder.name if holder else ""
