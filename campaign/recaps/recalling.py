"""Someone who is archived or deleted leaves the table, but not the story so far."""

from functools import cached_property

from campaign.drawing import topics
from campaign.drawing.viewing import View
from campaign.models import Entry
from rules.engine.core import secrecy
from rules.engine.state.changes import clone, take_back
from rules.engine.state.pieces import Threat
from rules.engine.state.table import Table

_OPENNESS = ("hidden", "named", "shown")


class Recalling(View):
    """The same seat's view, with those of these threats that have left put back."""

    def __init__(self, view: View, left: dict[str, Threat]) -> None:
        super().__init__(view._reading, view.seat, view.origin)
        self.noted, self._view, self._left = view.noted, view, left
        seen = view.snapshot.table()
        self.recalled = {
            key: found
            for key, threat in left.items()
            if not seen.find(Threat, key)
            if (found := threat if view.is_mc else secrecy.outline_of(seen, threat))
        }

    @classmethod
    def of(cls, view: View, threats: set[str]) -> View:
        left = _as_they_left(view, view._reading.snapshot.table(), threats)
        return cls(view, left) if left else view

    @cached_property
    def table(self) -> Table:
        seen = self._view.snapshot.table()
        threats = {**seen.pieces()[Threat.kind], **self.recalled}
        whole = Table(self.rules, {**seen.pieces(), Threat.kind: threats}, serial=seen.serial)
        return topics.NotedTable(whole, self.noted)

    @cached_property
    def for_the_group(self) -> View:
        return Recalling(self._view.for_the_group, self._left)


def is_recalled(view: View, piece_id: str) -> bool:
    return isinstance(view, Recalling) and piece_id in view.recalled


def _as_they_left(view: View, table: Table, threats: set[str]) -> dict[str, Threat]:
    """What was done to one in the archive was done in secret, so it is taken back."""
    wanted = {key for key in threats if not _is_there(table, key)}
    if not wanted:
        return {}
    past, found = table.trial(), {}
    latest = {key: threat for key in wanted if (threat := table.find(Threat, key))}
    entries = Entry.objects.standing().filter(
        campaign=view.campaign, touches__overlap=sorted(wanted)
    )
    for changes in entries.order_by("-number").values_list("changes", flat=True):
        for change in reversed(changes):
            key = change["subject"]
            if key not in wanted or (change["key"] and not past.find(Threat, key)):
                continue
            take_back(past, change)
            if threat := past.find(Threat, key):
                latest.setdefault(key, clone(threat))
                if not threat.archived:
                    found[key] = _no_more_open(threat, latest[key])
                    wanted.remove(key)
    return found


def _is_there(table: Table, key: str) -> bool:
    threat = table.find(Threat, key)
    return bool(threat and not threat.archived)


def _no_more_open(threat: Threat, latest: Threat) -> Threat:
    """Hiding it counts, even in the archive."""
    threat.visibility = min(threat.visibility, latest.visibility, key=_OPENNESS.index)
    threat.countdown_hidden |= latest.countdown_hidden
    return threat
