"""Sending a picture and fetching it, through HTTP."""

import pytest

from campaign.pictures import decoding, storing
from tests.pictures.files import (
    BLUE,
    GREEN,
    RED,
    WHITE,
    corners,
    fetch,
    kept,
    quarters,
    saved,
    send,
)
from tests.visitors import Visitor


@pytest.fixture
def player(gabi):
    return Visitor(gabi.seat)


def test_a_picture_is_known_by_its_bytes_kept_once_and_cached(game, player):
    version = game.snapshot.campaign.version
    key = send(player, saved(quarters(), "HEIF"), "IMG_0042.txt").json()["key"]
    assert send(player, saved(quarters(), "HEIF")).json()["key"] == key
    assert (kept(game), game.snapshot.campaign.version) == ({key}, version)
    answer = fetch(player, key, "medium")
    assert corners(answer.content) == [RED, GREEN, BLUE, WHITE]
    assert answer["Content-Type"] == "image/webp"
    assert answer["Cache-Control"] == "private, max-age=31536000, immutable"
    again = {"headers": {"If-None-Match": answer["ETag"]}}
    assert fetch(player, key, "medium", **again).status_code == 304
    assert fetch(Visitor(game.mc.seat), key, "medium", **again).status_code == 404


def test_only_one_who_may_see_a_picture_may_crop_it(game, player):
    key = send(player, saved(quarters())).json()["key"]
    square = {"source": key, "left": 0.5, "top": 0, "side": 0.5}
    cut = player.post(player.address("pictures/"), square).json()["key"]
    assert corners(fetch(player, cut).content) == [GREEN] * 4
    mc = Visitor(game.mc.seat)
    assert mc.post(mc.address("pictures/"), square)["Sitch-Refusal"] == "no-such-picture"
    for bad in ("nan", "-1", "2", "", "half"):
        answer = player.post(player.address("pictures/"), square | {"side": bad})
        assert answer["Sitch-Refusal"] == "bad-number"


@pytest.mark.parametrize(
    ("module", "limit", "value", "code"),
    [
        (decoding, "MEGABYTES", 0.0001, "too-large"),
        (storing, "CAMPAIGN_MEGABYTES", 0.0001, "pictures-full"),
        (storing, "MOST_PICTURES", 0, "pictures-full"),
    ],
)
def test_past_a_limit_nothing_is_kept(monkeypatch, game, player, module, limit, value, code):
    monkeypatch.setattr(module, limit, value)
    assert send(player, saved(quarters()))["Sitch-Refusal"] == code
    assert not kept(game)
