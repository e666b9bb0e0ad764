"""The limits that docs/limits.md states."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from campaign.models import Campaign, Claim
from campaign.seats import joining
from campaign.storage import store
from campaign.web import throttle
from rules.engine.state.pieces import Threat
from tests.table import AW, EPU, Game
from tests.visitors import Visitor


@pytest.fixture
def clock(monkeypatch):
    """Stands still until a test moves it, so that a slow machine changes nothing."""
    clock = SimpleNamespace(now=1.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(throttle, "time", clock)
    return clock


@pytest.mark.parametrize(
    ("action", "args", "field", "most"),
    [
        ("add-threat", {"form": "npc"}, "name", 80),
        ("add-threat", {"form": "npc"}, "segment0", 500),
        ("add-threat", {"form": "npc"}, "text", 20_000),
        ("write-note", {"book": "shared"}, "text", 50_000),
    ],
)
def test_text_is_taken_up_to_its_limit_and_refused_past_it(mc, action, args, field, most):
    visitor = Visitor(mc.seat)
    refused = visitor.tap(action, {"name": "Eel", field: "海" * (most + 1)}, **args)
    assert f"at most {most:,} characters, and this is {most + 1:,}" in refused.text
    assert visitor.tap(action, {"name": "Eel", field: "海" * most}, **args).status_code == 204


def test_the_longest_note_can_be_saved_again_in_any_script(mc):
    visitor, text = Visitor(mc.seat), "🐬" * 49_999
    assert visitor.tap("write-note", {"text": text}).status_code == 204
    assert visitor.tap("write-note", {"base": text, "text": text + "!"}).status_code == 204


def test_a_form_too_large_to_read_is_refused_in_words(mc):
    response = Visitor(mc.seat).tap("write-note", {"text": "x" * 5_000_000})
    assert (response.status_code, "too large" in response.text) == (400, True)


def test_a_campaign_holds_500_threats(game, mc):
    rows = [store.row_for(game.campaign_id, Threat(id=f"threat-{n}")) for n in range(1, 500)]
    store.row_models()["threat"].objects.bulk_create(rows)
    Campaign.objects.update(serial=499, stamp=1)
    game.threat("The last")
    refused = Visitor(mc.seat).tap("add-threat", {"name": "One more"}, form="npc")
    assert "at most 500 people, places and threats. Archive one" in refused.text


def test_a_campaign_has_40_seats(game):
    campaign = game.snapshot.campaign
    for n in range(2, 41):
        campaign.seats.create(key=f"seat-{n}", name=f"Player {n}", role="player")
    Campaign.objects.update(stamp=1)
    response = Visitor().post(f"/join/{campaign.invitation}/", {"name": "Late"})
    assert "at most 40 seats" in response.text


def test_a_seat_that_floods_is_slowed_and_the_rest_of_the_table_is_not(clock, mc, rook):
    flooder, other = Visitor(rook.seat), Visitor(mc.seat)
    for _ in range(299):
        throttle.TAPS.count(rook.seat.slug)
    assert flooder.tap("dice").status_code == 204
    refused = flooder.tap("dice")
    assert (refused.status_code, refused["Retry-After"]) == (429, "3")
    assert other.tap("dice").status_code == 204
    clock.now += 2
    assert flooder.tap("dice").status_code == 204


def test_guessing_codes_is_slowed_but_never_locks_out_a_link(clock, game, mc):
    campaign, visitor = game.snapshot.campaign, Visitor()
    guesses = [visitor.get("/join/", {"code": "AAAA-AAAA"}).status_code for _ in range(21)]
    assert guesses == [404] * 20 + [429]
    assert visitor.get(f"/join/{campaign.code}/").status_code == 429
    assert visitor.post(f"/join/{campaign.invitation}/", {"name": "Pat"}).status_code == 302
    assert visitor.post(f"/seat/{mc.seat.token}/").status_code == 302
    assert Visitor(REMOTE_ADDR="127.0.0.2").get(f"/join/{campaign.code}/").status_code == 200
    clock.now += 60
    assert visitor.get(f"/join/{campaign.code}/").status_code == 200


def test_right_codes_do_not_count_against_a_table_behind_one_address(clock, game):
    code = {"code": game.snapshot.campaign.code}
    assert {Visitor().get("/join/", code).status_code for _ in range(25)} == {302}


def test_a_forwarded_address_counts_only_behind_a_proxy(settings, rf):
    request = rf.get("/", headers={"X-Forwarded-For": "192.0.2.1, 2001:db8::7"})
    assert throttle.address_of(request) == "127.0.0.1"
    settings.SITCH_BEHIND_PROXY = True
    assert throttle.address_of(request) == "2001:db8::/64"


def test_claims_neither_pile_up_nor_flood_the_journal(clock, game, rook):
    link, visitor = f"/join/{game.snapshot.campaign.invitation}/", Visitor()
    asked = [visitor.post(link, {"seat": rook.seat.key}).status_code for _ in range(31)]
    assert asked == [302] * 30 + [429]
    assert Claim.objects.count() == 10


def test_the_host_password_guards_new_campaigns_and_cannot_be_guessed_fast(clock, settings):
    settings.SITCH_HOST_PASSWORD = "kelp förest"

    def start(password):
        return Visitor().post("/start/", {"name": "Mine", "game": AW, "password": password})

    assert start(" kelp förest ").status_code == 302
    assert [start("kelp").status_code for _ in range(21)] == [422] * 20 + [429]
    assert Campaign.objects.count() == 1


def test_one_network_starts_120_campaigns_an_hour(clock):
    for _ in range(120):
        throttle.NEW_CAMPAIGNS.count("127.0.0.1")
    for address in ("/start/", "/import/", "/demo/"):
        assert "120 campaigns in an hour" in Visitor().post(address, {"name": "Mine"}).text


def test_a_demo_expires_after_a_day_and_a_real_campaign_never(monkeypatch):
    kept, visitor = Game(), Visitor()
    address = visitor.post("/demo/", {"demo": EPU}).url
    now = timezone.now()
    for hours, status in ((23, 200), (25, 404)):
        monkeypatch.setattr(timezone, "now", lambda hours=hours: now + timedelta(hours=hours))
        joining.remove_expired()
        assert visitor.get(address).status_code == status
    assert Campaign.objects.get().pk == kept.campaign_id
