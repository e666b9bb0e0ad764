"""The events of an entry from the first release, which kept only wording and changes.

It may come from a file that is not checked yet, so nothing here counts on its shape.
"""

from typing import Any

from rules.engine.state.events import Event
from rules.engine.state.pieces import kind_of

Values = dict[str, Any]

_OF_ACTIONS = {
    "undo": Event.UNDID,
    "start-session": Event.SESSION_BEGAN,
    "end-session": Event.SESSION_ENDED,
    "time-passes": Event.TIME_PASSED,
    "start-battle": Event.BATTLE_BEGAN,
    "end-battle": Event.BATTLE_ENDED,
    "next-tick": Event.TICK,
    "import-character": Event.ENTERED,
    "advance": Event.IMPROVED,
    "roll": Event.MOVE,
    "dice": Event.DICE,
    "attack": Event.ATTACKED,
    "deal-harm": Event.HARMED,
    "message": Event.MESSAGE,
    "x-card": Event.X_CARD,
    "mark": Event.MARKED,
    "switch": Event.SWITCHED,
    "hx": Event.RELATION,
}
_OF_FIELDS = {
    "missions_done": Event.MISSION_DONE,
    "abandoned": Event.MISSION_ABANDONED,
    "improvements": Event.IMPROVED,
}


def with_events(entry: Values) -> Values:
    changes = _mappings(entry.get("changes"))
    # Any line may name any threat that the entry changed in the open.
    about = list(dict.fromkeys(filter(None, map(_open_subject, changes))))[:100]
    event = _of_entry(entry, changes)
    of_a_threat = event == Event.MARKED and any(kind_of(key) == "threat" for key in about)
    of_lines = Event.SEGMENT if of_a_threat else Event.TOLD
    lines = entry.get("lines")
    if isinstance(lines, list) and lines == _mappings(lines):
        entry = entry | {"lines": [{"event": of_lines, "about": about} | line for line in lines]}
    return entry | {"event": event, "about": about}


def _mappings(listed: Any) -> list[Values]:
    return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []


def _open_subject(change: Values) -> str:
    subject, created = str(change.get("subject")), change.get("after")
    if isinstance(created, dict) and isinstance(scene := created.get("scene"), dict):
        move = str(scene.get("move"))
        is_custom = kind_of(move) == "move" and move.removeprefix("move-").isdecimal()
        return move if is_custom else str(scene.get("actor"))
    is_named = kind_of(subject) in ("character", "suit", "kit", "threat", "move")
    return subject if is_named and (not change.get("audience") or _reveals(change)) else ""


def _reveals(change: Values) -> bool:
    if change.get("key") == "visibility":
        return change.get("before") == "hidden"
    created = change.get("after")
    return isinstance(created, dict) and created.get("visibility") in ("named", "shown")


def _of_entry(entry: Values, changes: list[Values]) -> Event:
    if event := _OF_ACTIONS.get(str(entry.get("action"))):
        return event
    if entry.get("roll"):
        return Event.MOVE
    return next(filter(None, map(_of_change, changes)), Event.EDITED)


def _of_change(change: Values) -> Event | None:
    name, after = str(change.get("key")).partition(".")[0], change.get("after")
    if _reveals(change):
        return Event.REVEALED
    if name == "retired":
        return Event.RETIRED if after else Event.RETURNED
    if name == "step" and not after:
        return Event.ENTERED
    if name == "playbook" and change.get("before"):
        return Event.NEW_PLAYBOOK
    return _OF_FIELDS.get(name) if after else None
