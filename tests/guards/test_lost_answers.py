import pytest

from campaign.writes.writing import NoSeat, Tap, perform


def test_an_mc_whose_answer_to_replacing_their_own_link_was_lost_is_not_locked_out(mc):
    def replace_link(key):
        return perform(Tap(mc.seat.slug, 1, "replace-link", {"seat": [mc.seat.key]}, key=key))

    assert replace_link("the-tap").generation == 2
    assert replace_link("the-tap").generation == 2
    with pytest.raises(NoSeat):
        replace_link("another-tap")
