"""A proxy reads a campaign's key from each request, as the Caddyfile does."""

import pytest

from campaign.models import Campaign, Seat
from tests.visitors import Visitor


def keys_of(campaign_id):
    return {seat.slug[:4] for seat in Seat.objects.filter(campaign=campaign_id)}


def joined(game, name):
    address = Visitor().post(f"/join/{game.snapshot.campaign.invitation}/", {"name": name}).url
    return Seat.objects.get(slug=address.split("/")[2])


def test_all_seats_of_a_campaign_have_one_key_and_need_no_cookie(game, gabi, rook):
    pat = joined(game, "Pat")
    assert keys_of(game.campaign_id) == {game.mc.seat.slug[:4]}
    assert "sitch_route" not in Visitor(pat).open().cookies


@pytest.mark.parametrize("source", ["import", "demo"])
def test_an_import_and_a_demo_have_a_key_too(game, gabi, rook, source):
    mc = Visitor(game.mc.seat)
    if source == "import":
        mc.upload("/import/", mc.open("export.zip").content)
    else:
        mc.post("/demo/")
    made = Campaign.objects.exclude(pk=game.campaign_id).get()
    assert made.seats.count() >= 3
    assert len(keys_of(made.pk)) == 1


def test_a_seat_from_before_keys_keeps_its_address_and_is_given_a_cookie(game, gabi):
    Seat.objects.filter(pk=game.mc.seat.pk).update(slug="aaaa000001")
    Seat.objects.filter(pk=gabi.seat.pk).update(slug="bbbb000002")
    Campaign.objects.update(stamp=1)
    page = Visitor(Seat.objects.get(pk=gabi.seat.pk)).get("/at/bbbb000002/")
    cookie = page.cookies["sitch_route"]
    assert (page.status_code, cookie.value, cookie["path"]) == (200, "aaaa", "/at/bbbb000002/")
    assert joined(game, "Pat").slug.startswith("aaaa")
