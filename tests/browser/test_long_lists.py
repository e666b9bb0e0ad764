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


def test_the_threats_tab_stays_as_it_is_when_crowded_and_says_when_it_may_be_behind(screens, game):
    storm = game.threat("Storm", "countdown")
    for n in range(59):
        game.mc.do("add-person", {"line": f"Extra {n}"})
    laptop = screens.seat(game.mc)
    laptop.tab("Threats")
    laptop.unfold("Storm")
    tab = laptop.page.locator("[data-tab=threats]")
    game.mc.do("add-person", {"line": "One too many"})
    expect(tab.locator("[data-later=threats]")).to_be_visible()
    game.mc.do("mark", holder=storm.id, track="countdown", to=1)
    expect(tab.get_by_role("meter")).to_have_attribute("aria-valuenow", "1")
    expect(tab.locator("details[open]")).to_contain_text("Storm")

    laptop.tab("Table")
    laptop.page.context.set_offline(True)
    expect(laptop.light).to_contain_text("Offline")
    laptop.tab("Threats")
    expect(tab.locator("[data-later=threats]")).to_have_attribute("data-stale", "")
    laptop.page.context.set_offline(False)
    expect(tab.locator("[data-later=threats]")).not_to_have_attribute("data-stale", "")
