"""Joining and starting on a bad line, and in a browser that is too old."""

import pytest
from playwright.sync_api import expect

from campaign.models import Campaign, Claim, Seat
from tests.relay import Fault
from tests.servers import wait_until

# A page that is being left answers no question, so this one taps and reports by itself.
TAP_TWICE = """(button) => {
  const post = () => button.click();
  post();
  const pending = [button.ariaBusy, getComputedStyle(button, "::after").animationName];
  setTimeout(post, 150);
  return pending;
}"""


@pytest.mark.parametrize("joins", [True, False], ids=["join", "start"])
def test_a_double_tap_on_a_slow_line_shows_at_once_and_happens_once(
    far_screens, relay, game, joins
):
    invitation = f"/join/{game.snapshot.campaign.invitation}/"
    phone = far_screens.open(invitation if joins else "/start/", reduced_motion="no-preference")
    phone.type("Your name" if joins else "Campaign name", "Salt")
    relay.next("POST ", Fault.STALL_ANSWER)
    assert phone.page.locator(".primary").evaluate(TAP_TWICE) == ["true", "turning"]
    phone.is_live()
    assert (Seat if joins else Campaign).objects.filter(name="Salt").count() == 1


def test_a_player_whose_answer_was_lost_reloads_and_is_seated(far_screens, relay, game):
    phone = far_screens.open(f"/join/{game.snapshot.campaign.invitation}/")
    phone.type("Your name", "Pat")
    relay.weather = lambda line: Fault.LOSE_ANSWER if line.startswith("POST") else None
    with phone.page.expect_event("requestfailed"):
        phone.page.keyboard.press("Enter")
    phone.page.wait_for_url("chrome-error://**")
    assert Seat.objects.filter(name="Pat").count() == 1
    relay.weather = None
    phone.page.reload()
    phone.is_live()
    assert Seat.objects.filter(name="Pat").count() == 1


def test_an_approved_claim_gets_in_though_pages_load_slower_than_it_asks(
    far_screens, relay, game, rook
):
    phone = far_screens.open(f"/join/{game.snapshot.campaign.invitation}/")
    phone.unfold("I'm already at this table")
    phone.tap("Rook")
    phone.sees("Waiting to be let in")
    relay.pause = 1.5
    relay.weather = lambda line: Fault.STALL_ANSWER if line.startswith("GET /at/") else None
    game.mc.do("answer-claim", claim=Claim.objects.get().pk, approve=1)
    wait_until(lambda: not Claim.objects.exists())
    phone.reads("Rook: Harm", "0:00")


def test_a_browser_that_is_too_old_is_told_what_will_do(screens):
    def as_safari_15(page):
        page.add_init_script("delete AbortSignal.timeout")

    screens.open("/", prepare=as_safari_15).sees("too old for Sitch")
    recent = screens.open("/")
    expect(recent.page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize("system", ["light", "dark"])
def test_the_palette_follows_the_system_until_it_is_switched_and_prints_light(screens, system):
    pages = {"light": "rgb(238, 234, 225)", "dark": "rgb(18, 21, 23)"}
    reader = screens.open("/", color_scheme=system)
    body = reader.page.locator("body")
    expect(body).to_have_css("background-color", pages.pop(system))
    reader.tap("Dark or light")
    expect(body).to_have_css("background-color", *pages.values())
    reader.page.emulate_media(media="print")
    expect(body).to_have_css("background-color", "rgb(238, 234, 225)")
