"""A table with no database. The product's own actions run on it.

game = MemoryGame()
gabi = game.dolphin()
other_order = game.copy()
"""

import copy
import random
from dataclasses import dataclass, replace
from functools import cache

from campaign.models import Campaign, Entry, Role, Seat
from campaign.storage.snapshots import Snapshot
from campaign.writes import writing
from campaign.writes.registry import Act
from rules.engine.characters import creation
from rules.engine.state import invariants
from rules.engine.state.changes import take_back_all
from rules.engine.state.pieces import KINDS
from rules.engine.state.pieces import Game as GameState
from rules.engine.state.table import GAME, Table
from rules.packs import bundled
from rules.packs.composing import compose
from rules.packs.files.reading import read
from tests.table import AW, Game, Person


@cache
def rules_of(key, *packs):
    return compose([*bundled.games()[key], *map(read, packs)])


@dataclass
class Played:
    """What one action did."""

    action: str
    changes: list
    # The title, and then the other lines.
    lines: list


class MemoryGame(Game):
    snapshot = None

    def __init__(self, key=AW, packs=()):
        pieces = {kind: {} for kind in KINDS} | {"game": {GAME: GameState(id=GAME)}}
        campaign = Campaign(pk=0, name="In memory", game=key)
        self.snapshot = Snapshot(campaign, {}, [], rules_of(key, *packs), pieces, [])
        self.history = []
        self.dice = random.Random(0)
        self.mc = Person(self, self._seat(self.snapshot.rules.words.mc, Role.MC))

    def copy(self):
        """The same table, to play on in another way. `person.at(copy)` takes their seat there."""
        other = copy.copy(self)
        other.history, other.dice = list(self.history), copy.copy(self.dice)
        other.mc = self.mc.at(other)
        return other

    @property
    def said(self):
        return "\n".join(line["text"] for line in self.history[-1].lines)

    def join(self, name):
        seat, table = self._seat(name, Role.PLAYER), self._table()
        sheet = creation.begin(table, seat.key)
        self._commit("join", table)
        return Person(self, seat, sheet.id)

    def perform(self, tap):
        snapshot, action = self.snapshot, writing.known_action(tap.action)
        seat, table = snapshot.seat_at(tap.slug), self._table()
        table.overruled = seat.is_mc and "anyway" in tap.args
        act = Act(snapshot, snapshot.campaign, seat, table, tap.args, tap.posted, Entry())
        action.check(act)
        action.apply(act)
        self._commit(tap.action, table)

    def take_back_newest(self):
        table = self._table()
        assert take_back_all(table, self.history.pop().changes)
        self._keep(table)

    def _seat(self, name, role):
        seats = self.snapshot.seats
        seat = Seat(key=f"seat-{len(seats) + 1}", slug=str(len(seats)), name=name, role=role)
        self.snapshot = replace(self.snapshot, seats={**seats, seat.key: seat})
        return seat

    def _table(self):
        snapshot, campaign = self.snapshot, self.snapshot.campaign
        return Table(
            snapshot.rules,
            snapshot.pieces,
            die=lambda sides: self.dice.randint(1, sides),
            serial=campaign.serial,
            entry=campaign.version + 1,
        )

    def _commit(self, action, table):
        changes, lines = table.changes(), [*filter(None, [table.title]), *table.lines]
        invariants.check(self.table, table, changes)
        if changes or lines:
            self.history.append(Played(action, changes, lines))
            self._keep(table)

    def _keep(self, table):
        campaign = copy.copy(self.snapshot.campaign)
        campaign.version, campaign.serial = table.entry, table.serial
        self.snapshot = replace(self.snapshot, campaign=campaign, pieces=table.pieces())


def game_for(request, key):
    """In memory, unless the test asks for `db`."""
    if "db" not in request.fixturenames:
        return MemoryGame(key)
    request.getfixturevalue("db")
    return Game(key)
