"""A state machine plays at random, and then undoes all that it did."""

import random
import re

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from campaign import snapshots
from campaign.models import Campaign, Entry
from rules.engine import tracks
from rules.engine.clashes import clash
from rules.engine.pieces import Battle, Gear, Link, Sheet, Suit, Threat
from tests.random_play import random_tap, seat_a_party
from tests.rules.helpers import state
from tests.table import AW, EPU, Game

BADLY_WORDED = re.compile(r"  |^ | $|[{}]|\bNone\b.*\bNone\b|\b[a-z]+-[0-9]+\b|\.\.| [,.;:](?!\d)")


class Play(RuleBasedStateMachine):
    key = AW

    def __init__(self):
        super().__init__()
        self.game = Game(self.key)
        self.people = seat_a_party(self.game)
        self.version = self.start = self.game.snapshot.campaign.version
        self.now = state(self.game)
        # The state before each entry, for as long as that is what undoing it must bring back.
        self.before = {}

    @initialize(number=st.integers(0, 2**32))
    def shuffle(self, number):
        self.rng = random.Random(number)

    @rule()
    def someone_taps(self):
        # The MC cannot undo what a player writes in private.
        self.tap(self.people, without=["write-note"])

    @rule()
    def the_mc_taps(self):
        self.tap([self.game.mc])

    def tap(self, people, without=()):
        tapped = random_tap(self.game, people, self.rng, without)
        was, self.now = self.now, state(self.game)
        entry = self.game.entries.last()
        if entry.number == self.version:
            assert self.now == was
            self.check_wording(
                tapped.refusal.message if tapped.refusal else "", tapped.by.seat.is_mc
            )
            return
        self.version = entry.number
        if entry.undoes:
            self.before = {n: pieces for n, pieces in self.before.items() if n < entry.undoes}
        else:
            self.before[entry.number] = was
        self.check_wording(entry.title, entry.audience)
        for line in entry.lines:
            self.check_wording(line["text"], entry.audience or line["audience"])

    def check_wording(self, text, private):
        assert not BADLY_WORDED.search(text)
        if not private and "Revealed: " not in text:
            secret = self.game.table.where(Threat, lambda threat: bool(threat.audience()))
            assert not any(threat.name in text for threat in secret)

    @invariant()
    def every_value_is_in_range(self):
        table = self.game.table
        assert not table.orphan()
        assert not clash(table)
        assert all(-3 <= link.value <= 3 for link in table.all(Link))
        for holder in [h for kind in (Sheet, Suit, Gear, Threat, Battle) for h in table.all(kind)]:
            assert holder.tracks.get("experience", 0) < 5
            for key, value in holder.tracks.items():
                if ":" in key:
                    assert value in (1, 2)
                    continue
                spec = tracks.spec_of(table, holder, key)
                assert spec.min <= value <= (6 if spec.shape == "countdown" else spec.max)

    @invariant()
    def the_kept_snapshot_equals_a_fresh_one(self):
        kept = self.game.snapshot
        fresh = snapshots.load(Campaign.objects.get(pk=self.game.campaign_id))
        assert kept.pieces == fresh.pieces
        assert [(e.number, e.undone) for e in kept.log] == [(e.number, e.undone) for e in fresh.log]

    def teardown(self):
        history = self.game.entries.filter(number__gt=self.start, undone=False)
        for entry in history.exclude(undo=Entry.Undo.NEVER).reverse():
            self.game.mc.undo(entry)
            if entry.number in self.before:
                assert state(self.game) == self.before[entry.number], entry.title


@pytest.mark.parametrize("key", [AW, EPU])
def test_random_play_keeps_every_value_in_range_and_undoes_in_reverse(db, key):
    machine = seed(12)(type("Play", (Play,), {"key": key}))
    run_state_machine_as_test(
        machine,
        settings=settings(
            max_examples=3,
            stateful_step_count=80,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
