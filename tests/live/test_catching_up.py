"""A process that did not write a change reads only what it touched, and hears only its own."""

import random
from queue import SimpleQueue

import pytest

from campaign.live.listening import Listener
from campaign.models import Campaign
from campaign.models.table import new_stamp
from campaign.storage import snapshots, store
from rules import library
from tests.random_play import random_tap, seat_a_party
from tests.table import AW, Game


def as_another_process(known):
    """What one that last saw `known` makes of the campaign now."""
    snapshots._kept.clear()
    snapshots.keep(known)
    return snapshots.current(pk=known.campaign.pk)


def contents(snapshot):
    pieces = {kind: list(each.items()) for kind, each in snapshot.pieces.items()}
    seats = [(seat.key, seat.name, seat.greeted) for seat in snapshot.seats.values()]
    return pieces, seats, [entry.digest for entry in snapshot.log], snapshot.rolled_at


def test_after_any_taps_catching_up_equals_reading_afresh(db):
    game, rng = Game(AW), random.Random(5)
    people = seat_a_party(game)
    game.start_session()
    behind = game.snapshot
    for _ in range(40):
        for _ in range(rng.randint(1, 4)):
            random_tap(game, people, rng)
        behind = as_another_process(behind)
        assert contents(behind) == contents(snapshots.load(behind.campaign))


def test_marks_rolls_and_an_undo_do_not_make_it_read_every_piece(game, gabi, rook, monkeypatch):
    behind = game.snapshot
    rook.roll("act-under-fire", "4 4")
    gabi.do("mark", holder=gabi.id, track="harm", to=2)
    gabi.do("undo", entry=game.snapshot.campaign.version)
    rook.do("mark", holder=rook.id, track="harm", to=1)
    monkeypatch.setattr(store, "load", lambda *_: pytest.fail("It read the whole campaign."))
    sheets = as_another_process(behind).pieces["character"]
    assert [sheets[each.id].tracks.get("harm", 0) for each in (gabi, rook)] == [0, 1]


def test_a_change_behind_the_write_paths_back_ends_the_trail(game, gabi):
    behind = game.snapshot
    gabi.do("mark", holder=gabi.id, track="harm", to=2)
    store.row_models()["game"].objects.update(session=7)
    Campaign.objects.update(stamp=new_stamp())
    gabi.do("mark", holder=gabi.id, track="harm", to=3)
    assert as_another_process(behind).table().game.session == 7


def test_only_the_campaigns_that_are_followed_are_heard(transactional_db):
    heard, began = SimpleQueue(), SimpleQueue()
    listener = Listener(heard.put, began.put)
    try:
        assert began.get(timeout=30) == {store.EVERY_PROCESS}
        for campaign_id, wanted in ((1, True), (1, False), (2, True)):
            listener.follow(campaign_id, wanted)
        while 2 not in began.get(timeout=30):
            pass
        for campaign_id in (1, 3, 2, store.EVERY_PROCESS):
            store.notify(campaign_id, "news")
        assert [heard.get(timeout=30) for _ in range(2)] == ["2 news", "0 news"]
    finally:
        listener.stop()


def test_rules_in_play_are_not_composed_again_when_other_campaigns_crowd_them_out(game):
    rules = game.snapshot.rules
    library.rules_for.cache_clear()
    assert snapshots.load(game.snapshot.campaign).rules is rules
