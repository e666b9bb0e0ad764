"""People, their cards and the scene, as they are used."""

from playwright.sync_api import expect

from rules.engine.state.pieces import Threat
from tests.browser.screens import LAPTOP


def add(screen, line):
    box = screen.page.get_by_role("textbox", name="Add a person")
    box.fill(line)
    box.press("Enter")
    return box


def scene(screen):
    return screen.page.get_by_role("region", name="Scene")


def card(screen):
    return screen.page.get_by_role("complementary", name="Card")


def test_lines_typed_offline_arrive_once_and_a_refused_one_comes_back(screens, game, rook):
    phone = screens.seat(rook)
    phone.tab("Table")
    phone.page.context.set_offline(True)
    for line in ("Ash, my sister", "Ox"):
        expect(add(phone, line)).to_have_value("")
    phone.page.context.set_offline(False)
    expect(scene(phone).get_by_role("link")).to_have_text(["Ash My sister", "Ox"])
    expect(add(phone, ", nameless")).to_have_value(", nameless")
    phone.sees("Start with a name")
    box = add(phone, "")
    name = scene(phone).locator("[data-starts]").first.inner_text()
    assert name in game.table.rules.names
    phone.tap(name, scene(phone))
    expect(box).to_have_value(f"{name}, ")


def test_the_first_click_after_adding_a_person_lands_where_it_was_aimed(screens, game):
    mc = screens.seat(game.mc)
    add(mc, "Ox")
    expect(scene(mc).get_by_role("link", name="Ox")).to_be_visible()
    mc.is_settled().tap("New countdown")
    expect(mc.dialog).to_contain_text("New countdown")
    expect(scene(mc).locator(".names")).to_be_hidden()


def test_a_card_stays_live_is_written_on_and_goes_when_its_person_is_hidden(screens, game, rook):
    game.mc.do("add-person", {"line": "Foster, the envoy // Zqstalling"})
    [foster] = game.table.all(Threat)
    phone, mc = screens.seat(rook), screens.seat(game.mc)
    phone.tab("Table")
    for screen in (phone, mc):
        screen.click(scene(screen).get_by_role("link", name="Foster"))
    expect(card(mc)).to_contain_text("Zqstalling")
    expect(card(mc)).not_to_contain_text("Armor", use_inner_text=True)
    phone.tap("Edit Foster's page")
    phone.page.keyboard.type("Three fingers short")
    expect(card(mc)).to_contain_text("Three fingers short")
    mc.tap("Change Foster's face")
    mc.click(mc.dialog.get_by_title("Raven"))
    mc.confirm()
    expect(card(phone).locator("use[href*=raven]")).to_have_count(1)
    assert "Zqstalling" not in phone.page.content()

    phone.page.reload()
    expect(card(phone)).to_contain_text("Three fingers short")
    game.mc.do("show-threat", threat=foster.id, visibility="hidden")
    expect(card(phone)).to_contain_text("no such person")
    phone.page.go_back()
    expect(card(phone)).to_be_hidden()


def test_people_are_found_filtered_and_sorted_also_as_they_change(screens, game, rook):
    for line in ("Réalta, keeps the bar", "Ox, cook", "Ash, O’Brien's sister"):
        game.mc.do("add-person", {"line": line})
    game.mc.do("set-dead", threat=game.table.all(Threat)[1].id, dead=1)
    # With no socket, the list comes by polling.
    phone = screens.seat(rook, prepare=lambda page: page.add_init_script("delete window.WebSocket"))
    assert phone.page.locator(".tiles").count() == 0
    phone.tab("World")
    shown = phone.page.locator(".tiles > a:visible strong")
    expect(shown).to_have_text(["Ash", "Ox", "Réalta", "Rook"])
    phone.page.get_by_label("Order").select_option("Newest first")
    phone.page.get_by_label("Show", exact=True).select_option("The living")
    game.mc.do("add-person", {"line": "Zinc"})
    expect(shown).to_have_text(["Zinc", "Ash", "Réalta", "Rook"])
    box = phone.page.get_by_label("Find or add someone")
    box.fill("obrien")
    expect(shown).to_have_text(["Ash"])
    box.fill("bar realta")
    expect(shown).to_have_text(["Réalta"])
    box.fill("real")
    box.press("Enter")
    expect(card(phone)).to_contain_text("Keeps the bar")
    phone.page.keyboard.press("Shift+Tab")
    expect(card(phone)).to_be_hidden()
    box.press("Enter")
    expect(card(phone)).to_be_visible()
    phone.page.evaluate("document.activeElement.blur()")
    phone.page.keyboard.press("Escape")
    expect(card(phone)).to_be_hidden()
    box.fill("The weir, loud")
    phone.tap("New place")
    expect(shown).to_have_text(["Zinc", "Ash", "Réalta", "Rook", "The weir"])


def test_a_laptop_shows_a_player_all_and_half_of_one_the_mc_enough(screens, game, gabi, rook):
    game.mc.do("link-saved")
    game.mc.do("add-person", {"line": "Foster"})
    rook.roll("act-under-fire", "5 4")
    desk = screens.seat(rook, (1200, LAPTOP[1]))
    together = [desk.meter("Rook: Harm"), desk.button("Roll Go aggro"), scene(desk)]
    together += [desk.page.get_by_text("When you threaten someone").first, desk.log]
    for part in (*together, desk.page.get_by_role("link", name="Rules", exact=True)):
        expect(part).to_be_in_viewport()
    half = screens.seat(game.mc, (683, 650))
    box = half.page.get_by_role("textbox", name="Add a person")
    for part in (half.meter("Gabi: Harm"), half.page.locator(".roll > summary").first, box):
        part.hover()
        assert half.page.evaluate("scrollY") == 0
