"""What is folded away comes when it is unfolded, and stays live."""

from playwright.sync_api import expect


def test_the_rest_of_the_countdowns_are_marked_like_the_first(screens, game, mc):
    for n in range(1, 18):
        game.threat(f"Storm {n}", has_countdown="yes")
    laptop = screens.seat(mc)
    countdowns = laptop.page.get_by_role("region", name="Countdowns")
    expect(countdowns.get_by_role("meter")).to_have_count(12)
    laptop.unfold("5 more countdowns")
    expect(countdowns.get_by_role("meter")).to_have_count(17)
    last = countdowns.get_by_role("meter").last
    laptop.click(countdowns.get_by_role("button", name="Mark").last)
    laptop.is_settled()
    expect(last).to_have_attribute("aria-valuenow", "1")
    laptop.tap("Undo")
    expect(last).to_have_attribute("aria-valuenow", "0")
