"""A roll's own entry shows its final result: live, in the whole log and in the download."""

from campaign.storage import snapshots, store
from tests.sheets.reading import parsed, seen
from tests.table import EPU, Game
from tests.visitors import OpenPages, Visitor


def everywhere(person, roll):
    browser = Visitor(person.seat)
    pages = seen(person, "log"), parsed(browser.open("log/").text)
    markdown = browser.open("log.md").getvalue().decode().replace("\\", "")
    downloaded = next(part for part in markdown.split("\n- ") if f"· {roll.name}**" in part)
    return [*(page.one(f"#entry-{roll.entry}").text for page in pages), downloaded]


def test_help_and_its_undoing_rewrite_the_rolls_entry(game, mc, rook, marlow):
    roll = rook.roll("act-under-fire", "3 3")
    watching = OpenPages(mc.seat)
    marlow.roll("help", "6 6", on=roll.id)
    for text in everywhere(rook, roll):
        assert "3 + 3 + 0 cool + 1 Marlow = 7" in text
        assert "7–9" in text
        assert "A miss" not in text
    assert "+ 1 Marlow = 7" in "".join(watching.frames())
    marlow.undo()
    for text in everywhere(rook, roll):
        assert "3 + 3 + 0 cool = 6" in text
        assert "A miss" in text


def test_what_both_tiers_give_is_not_said_to_be_taken_back(game, rook, marlow):
    roll = rook.roll("read-a-sitch", 9)
    marlow.roll("help", "6 6", on=roll.id)
    assert "now counts as 10+" in game.said
    assert "read of the sitch" not in game.said


def test_a_boost_and_a_toggle_rewrite_it_too(gabi):
    gabi.set(charged=True)
    roll = gabi.roll("force-an-entrance", "3 2")
    gabi.do("boost", roll=roll.id, boost="Jumpjets")
    gabi.do("toggle", roll=roll.id, name="stealth", on=1)
    for text in everywhere(gabi, roll):
        assert "= 10" in text
        assert "10+" in text


def test_a_result_that_an_ally_moved_says_who_moved_it(db):
    game = Game(EPU)
    ione, vesh = (game.player(name, "transhuman") for name in ("Ione", "Vesh"))
    roll = ione.roll("access", "2 2")
    vesh.roll("get-involved", "6 6", on=roll.id, approach="cognition")
    vesh.answer("involvement", picks="up")
    for text in everywhere(ione, roll):
        assert "7–9" in text
        assert "Vesh moves it up" in text


def test_it_stays_final_once_the_roll_is_no_longer_a_recent_one(game, rook, marlow):
    roll = rook.roll("act-under-fire", "3 3")
    marlow.roll("help", "6 6", on=roll.id)
    helping = game.last_live_entry
    for _ in range(store.RECENT_ROLLS):
        rook.roll("stat:hot", "3 3")
    assert all("= 7" in text for text in everywhere(rook, roll))
    marlow.undo(helping)
    assert all("= 6" in text for text in everywhere(rook, roll))


def test_another_process_that_has_drawn_the_entry_draws_it_anew(game, rook, marlow):
    roll = rook.roll("act-under-fire", "3 3")
    before = game.snapshot
    marlow.roll("help", "6 6", on=roll.id)
    campaign = game.snapshot.campaign
    snapshots.keep(before)
    entry = next(each for each in snapshots.load(campaign).log if each.number == roll.entry)
    assert entry.roll["total"] == 7


def test_a_result_without_dice_is_not_worded_as_a_sum(rook):
    rook.set(barter=1)
    rook.roll("give-barter")
    assert "No roll needed: it counts as 10" in seen(rook, "log").text
    assert seen(rook, "tray", rook.id).one("small").text == "No roll needed"
