"""People who type in the shared notes at once, and the reckoning of their words."""

import json
import re
from collections import Counter
from itertools import count
from urllib.parse import urlencode

from bench.chaos.ledger import Ledger, Route
from bench.chaos.replicas import Replica
from bench.rig.browser import Refused

_WORD = re.compile(r" w\d+\.")
_numbers = count()


class Writer:
    def __init__(self, ledger: Ledger, route: Route) -> None:
        self.ledger, self.route = ledger, route
        self.replica = Replica()
        # The words that it has typed, and those that it has since taken out.
        self.kept: list[str] = []
        self.cut: list[str] = []

    async def type(self, copies: int = 1) -> None:
        """Add a word that nobody else will type."""
        word = f" w{next(_numbers)}."
        while word not in self.replica.text:
            self.replica.append(word)
            await self.sync(copies)
        self.kept.append(word)

    async def take_out(self, word: str, copies: int = 1) -> None:
        if word not in self.replica.text:
            return  # it stays among the kept, and so counts as lost
        while word in self.replica.text:
            self.replica.replace(word, "")
            await self.sync(copies)
        self.kept.remove(word)
        self.cut.append(word)

    async def sync(self, copies: int = 1) -> None:
        """If the server has started its document again, so does this, without the last edit."""
        body = urlencode(self.replica.outgoing())
        answers = await self.ledger.insist(
            self.route,
            lambda seat: seat.request("POST", f"{seat.seat}sync/?place=note:shared", body),
            copies,
        )
        if refused := next((answer for answer in answers if answer.status != 200), None):
            raise Refused(f"An edit was answered {refused.status}: {refused.body.decode()[:500]}")
        replies = [json.loads(answer.body) for answer in answers]
        if any(self.replica.lineage not in ("", reply["lineage"]) for reply in replies):
            self.replica = Replica()
            await self.sync()
            return
        for reply in replies:
            self.replica.receive(reply)

    async def agrees(self) -> bool:
        await self.sync()
        return self.replica.text == stored(self.ledger)


def stored(ledger: Ledger) -> str:
    query = (
        "SELECT text FROM campaign_note"
        " WHERE campaign_id = %s AND name = '' AND owner = '' AND readers = ''"
    )
    with ledger.stage.connect() as database:
        return "".join(text for (text,) in database.execute(query, [ledger.campaign.id]))


def reckon(writers: list[Writer]) -> tuple[int, int]:
    """How many acknowledged edits the text lacks, and how many words it has twice."""
    found = Counter(_WORD.findall(stored(writers[0].ledger)))
    missing = sum(word not in found for writer in writers for word in writer.kept)
    back = sum(word in found for writer in writers for word in writer.cut)
    return missing + back, found.total() - len(found)
