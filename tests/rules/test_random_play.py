"""Random play through Postgres is stored as it is held, keeps its secrets, and undoes in reverse.

The rules themselves are played much harder in memory, in tests/properties/.
"""

import random

import pytest

from campaign.models import Campaign, Entry
from campaign.storage import snapshots
from rules.engine.state.pieces import Threat
from tests.random_play import random_tap, seat_a_party
from tests.rules.helpers import state
from tests.table import AW, EPU, Game


def is_stored_as_it_is_held(game):
    kept = game.snapshot
    fresh = snapshots.load(Campaign.objects.get(pk=game.campaign_id))
    assert kept.pieces == fresh.pieces
    assert [(e.number, e.undone) for e in kept.log] == [(e.number, e.undone) for e in fresh.log]


def names_no_secret(game, entry):
    secret = game.table.where(Threat, lambda threat: not threat.is_known)
    lines = [entry.title, *(line["text"] for line in entry.lines if not line["audience"])]
    for text in [] if entry.audience else lines:
        assert "Revealed: " in text or not any(threat.name in text for threat in secret)


@pytest.mark.parametrize("key", [AW, EPU])
def test_random_play_is_stored_whole_and_undoes_in_reverse(db, key):
    game, rng = Game(key), random.Random(12)
    people = seat_a_party(game)
    start = version = game.snapshot.campaign.version
    # Play must not undo the party's making, or there would be no first state to come back to.
    game.entries.update(undo=Entry.Undo.NEVER)
    # The state before each entry, for as long as that is what undoing it must bring back.
    first = now = state(game)
    before = {}
    for _ in range(140):
        # The MC cannot undo what a player writes in private.
        random_tap(game, [game.mc, game.mc, *people], rng, without=["write-note"])
        was, now, entry = now, state(game), game.entries.last()
        if entry.number == version:
            assert now == was
            continue
        version = entry.number
        if entry.undoes:
            before = {n: pieces for n, pieces in before.items() if n < entry.undoes}
        else:
            before[entry.number] = was
        is_stored_as_it_is_held(game)
        names_no_secret(game, entry)

    live = game.entries.filter(number__gt=start, undone=False).exclude(undo=Entry.Undo.NEVER)
    while entry := live.last():
        game.mc.undo(entry)
        undid = game.entries.last().undoes
        if undid == entry.number and undid in before:
            assert state(game) == before[undid], entry.title
        before = {n: pieces for n, pieces in before.items() if n < undid}
    assert state(game) == first
