"""Telling open pages that entries which they scrolled back to have changed."""

from collections import Counter
from collections.abc import Iterable

from campaign.models import Entry
from campaign.writes.registry import Act


def note(act: Act, entries: Iterable[Entry]) -> None:
    """Call it before an entry's audience changes. The running log's own need no telling."""
    running = {entry.number for entry in act.snapshot.log}
    earlier = Counter(e.audience for e in entries if not e.quiet and e.number not in running)
    if earlier:
        act.campaign.revisions = dict(Counter(act.campaign.revisions) + earlier)
