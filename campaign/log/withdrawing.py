"""An undone entry stays in the log, struck through. What it gave away must not stay readable."""

from functools import cached_property

from django.db.models import Q

from campaign.models import Entry
from campaign.writes.registry import Act
from rules.engine.core import secrecy
from rules.engine.state.changes import path_of
from rules.engine.state.events import Event
from rules.engine.state.pieces import CustomMove, Line, Piece, Threat, kind_of
from rules.engine.state.table import Table
from rules.engine.state.values import EVERYONE, MC

_CAN_BE_SECRET = (Threat.kind, CustomMove.kind)


def withdraw(act: Act, taken_back: list[Entry]) -> None:
    """Make the MC's again whatever these entries had shown and players may no longer see."""
    table, secrets = act.table, _Secrets(act.table, taken_back)
    if not secrets.subjects:
        return
    table.title = table.title and secrets.withdrawn(table.title)
    table.lines = [secrets.withdrawn(line) for line in table.lines]
    struck = Q(undone=True) | ~Q(undoes=None)
    # Whatever was done to it while it was shown was public only because it was.
    since = Q(number__gte=taken_back[0].number)
    about = Q(about__overlap=sorted(secrets.subjects))
    for subject in secrets.subjects:
        about |= Q(lines__contains=[{"about": [subject]}])
    for entry in Entry.objects.filter(struck | since, about, campaign=act.campaign):
        if (told := [secrets.withdrawn(line) for line in entry.told]) != entry.told:
            entry.told = told
            entry.save(update_fields=["audience", "lines"])


class _Secrets:
    """What players no longer know, once some entries are taken back."""

    def __init__(self, table: Table, entries: list[Entry]) -> None:
        changes = [change for entry in entries for change in entry.changes]
        named = {key for entry in entries for line in entry.told for key in line["about"]}
        named |= {change["subject"] for change in changes}
        self.table = table
        self.subjects = {key for key in named if kind_of(key) in _CAN_BE_SECRET}
        self.reverted = {path_of(change) for change in changes}

    @cached_property
    def seen(self) -> Table:
        return secrecy.visible(self.table, lambda audience: audience == EVERYONE, is_mc=False)

    def withdrawn(self, line: Line) -> Line:
        tells = any(self._tells_of(key, line) for key in self.subjects.intersection(line["about"]))
        return {**line, "audience": MC} if tells and line["audience"] == EVERYONE else line

    def _tells_of(self, subject: str, line: Line) -> bool:
        known = self.seen.find(Piece, subject)
        if known is None or f"{subject}/name" in self.reverted:
            return True
        if line["event"] != Event.SEGMENT or not isinstance(known, Threat):
            return False
        # The first release did not say which segment a line was for.
        is_reached = 0 < line.get("segment", 0) <= len(known.segments)
        return not is_reached or f"{subject}/segments" in self.reverted
