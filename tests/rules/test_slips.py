"""What follows from a mark made by hand goes with it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.rules.helpers import deal, overheard, refused

pytestmark = pytest.mark.usefixtures("db")


def erase(person, track, holder=None):
    person.do("mark", holder=(holder or person).id, track=track, step=-1)


def test_a_suit_that_a_slip_dropped_to_baseline_is_charged_up_again(game, charged):
    charged.set(charge=6)
    assert not charged["charged"]
    erase(charged, "charge", charged.suit)
    assert (charged["charge"], charged["charged"]) == (5, True)
    assert "suit is charged up" in game.said


def test_it_comes_back_only_once_the_mark_is_low_enough(charged):
    charged.set(damage=5)
    for damage, running in [(4, False), (3, True)]:
        erase(charged, "damage", charged.suit)
        assert (charged["damage"], charged["charged"]) == (damage, running)


def test_a_segment_erased_later_on_is_rest_and_charges_nothing(charged, monkeypatch):
    charged.set(charge=6)
    later = timezone.now() + timedelta(minutes=10)
    monkeypatch.setattr(timezone, "now", lambda: later)
    erase(charged, "charge", charged.suit)
    assert not charged["charged"]


def test_a_clock_that_a_roll_filled_was_no_slip(charged):
    charged.set(charge=5)
    charged.roll("force-an-entrance", 6)
    erase(charged, "charge", charged.suit)
    assert (charged["charge"], charged["charged"]) == (5, False)


def test_a_switch_flicked_back_takes_back_what_it_asked_for(gabi):
    gabi.set(aboard=False)
    assert gabi.waiting == ["Roll: Suffer Ψ-harm"]
    gabi.set(aboard=True)
    assert gabi.waiting == []


def test_marking_on_after_a_full_row_of_experience_keeps_the_improvement(rook):
    rook.set(experience=4)
    for step in (1, 1, -1):
        rook.do("mark", holder=rook.id, track="experience", step=step)
    assert (rook["experience"], len(rook.waiting)) == (0, 1)


def test_death_for_good_is_erased_with_the_harm_and_comes_back_with_it(game, rook):
    deal(game, rook, harm=7)
    erase(rook, "harm")
    assert (rook["harm"], rook["dead"]) == (5, False)
    rook.set(harm=6)
    assert rook["dead"]


def test_a_segment_marked_by_a_slip_is_a_secret_again(game, rook, mc):
    texts = {"segment0": "It seeps", "segment1": "It bursts"}
    levee = game.threat("The levee", "countdown", visibility="shown", **texts)
    for to in (2, 1):
        mc.do("mark", holder=levee.id, track="countdown", to=to)
    assert "It seeps" in overheard(game, rook)
    assert "It bursts" not in overheard(game, rook)


def test_undoing_one_read_does_not_take_a_later_ones_bonus(game, rook):
    rook.roll("read-a-sitch", 7)
    first = game.last_live_entry
    rook.roll("read-a-sitch", 7)
    with refused("undo-blocked"):
        rook.undo(first)
