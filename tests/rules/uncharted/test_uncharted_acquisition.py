import pytest

from rules.engine.core import prompts
from rules.engine.state.pieces import Prompt, Threat, Tie
from tests.rules.helpers import add_item, asked, names, refused


@pytest.fixture
def offer(vesh):
    """Vesh offers a Class 2 scanner for a rifle."""
    scanner = add_item(vesh, "assets", "Scanner", number=2)
    return lambda dice: vesh.roll("acquisition", dice, wanted="Rifle", asset=scanner.id)


def assets(person):
    return [(item.name, item.number) for item in person.items("assets")]


def test_it_rolls_the_offered_class_or_nothing(vesh, offer):
    assert offer(7).total == 9
    assert vesh.roll("acquisition", 7, wanted="Rifle", asset="none").total == 7


def test_on_twelve_the_deal_closes(vesh, gm, offer):
    offer(10)
    vesh.answer("close-deal", **{"class": 1})
    assert (assets(vesh), gm.waiting) == ([("Rifle", 1)], [])


def test_a_deal_says_its_price_and_lapses_once_that_is_spent_on_another(vesh, offer):
    offer(10)
    offer(10)
    first, second = vesh.game.table.of(Prompt, vesh.id)
    assert prompts.opened(vesh.game.table, first)[1].text == "You give up Scanner."
    vesh.do("answer", {"class": 1}, prompt=first.id)
    assert isinstance(prompts.opened(vesh.game.table, second)[0], prompts.Outdated)


def test_twelve_needs_an_amiable_seller_under_the_thirteen_setting(vesh, gm, offer):
    gm.do("setting", key="thirteen-plus", on=True)
    assert offer(10).tier == "10–12"
    gm.answer("amiable", picks="amiable")
    vesh.answer("close-deal", **{"class": 3})
    assert assets(vesh) == [("Rifle", 3)]


def test_a_cold_seller_names_terms_and_declining_them_keeps_the_asset(vesh, gm, offer):
    offer("4 4")
    gm.answer("amiable", picks="cold")
    gm.answer("name-terms", picks="cost", terms="Carry a parcel")
    vesh.answer("accept-terms", picks="decline")
    assert (assets(vesh), vesh.items("terms"), vesh.waiting) == ([("Scanner", 2)], [], [])


def test_accepting_terms_closes_the_deal_and_records_them(vesh, gm, offer):
    offer(5)
    gm.answer("name-terms", picks="cost", terms="Carry a parcel")
    vesh.answer(picks="accept", **{"class": 2})
    assert (assets(vesh), names(vesh.items("terms"))) == ([("Rifle", 2)], ["Carry a parcel"])


def test_accepting_something_lesser_gets_that_instead(vesh, gm, offer):
    offer(7)
    gm.answer("name-terms", picks="lesser", terms="Pistol")
    vesh.answer(picks="accept", **{"class": 1})
    assert assets(vesh) == [("Pistol", 1)]


def test_a_miss_closes_on_a_debt_which_no_favor_cancels(vesh, offer):
    add_item(vesh, "favors", "Triad")
    offer(4)
    vesh.answer(picks="debt")
    assert assets(vesh) == [("Scanner", 2)]
    vesh.answer(creditor="Triad")
    assert assets(vesh) == [("Rifle", 0)]
    assert names(vesh.items("debts")) == names(vesh.items("favors")) == ["Triad"]


def test_a_miss_closes_on_a_favor_which_is_spent(vesh, offer):
    favor = add_item(vesh, "favors", "Argonauts")
    offer(4)
    vesh.answer(picks="favor")
    vesh.answer(favor=favor.id)
    assert (assets(vesh), vesh.items("favors")) == ([("Rifle", 0)], [])


def test_a_deal_does_not_close_until_its_class_is_given(vesh, gm, offer):
    offer(10)
    with refused("needs-answer"):
        vesh.answer("close-deal", **{"class": []})
    offer(5)
    gm.answer("name-terms", picks="cost", terms="Carry a parcel")
    with refused("needs-answer"):
        vesh.answer("accept-terms", picks="accept")
    assert assets(vesh) == [("Scanner", 2)]


@pytest.fixture
def triad(vesh, gm):
    """A faction with which Vesh has one Favor."""
    faction = vesh.game.threat("Triad", "faction", visibility="shown", might="Ships", text="Broke")
    gm.do("add-tie", {"owner": vesh.id, "other": faction.id, "relation": "faction-favor"})
    return faction


def standing(person):
    return {tie.relation: tie.value for tie in person.table.of(Tie, person.id)}


def test_a_miss_takes_on_debt_to_a_faction_which_its_favor_does_not_cancel(vesh, offer, triad):
    offer(4)
    (backer, _), _ = (field.options for field in asked(vesh, "favor-or-debt").fields)
    assert (backer.name, backer.text) == ("Triad", "Favor 1")
    vesh.answer(picks="debt", backer=triad.id)
    assert "Vesh: Debt to Triad 0 → 1" in vesh.game.said
    vesh.answer("close-deal", **{"class": 2})
    assert (assets(vesh), vesh.items("debts"), vesh.waiting) == ([("Rifle", 2)], [], [])
    assert standing(vesh) == {"faction-favor": 1, "faction-debt": 1}


def test_one_favor_with_a_faction_buys_one_deal(vesh, offer, triad):
    offer(4)
    offer(4)
    vesh.answer("favor-or-debt", picks="favor", backer=triad.id)
    assert standing(vesh) == {}
    with refused("option-refused", "no Favor with Triad"):
        vesh.answer("favor-or-debt", picks="favor", backer=triad.id)


def test_a_favor_from_the_list_is_still_spent_where_there_are_factions(vesh, offer, triad):
    favor = add_item(vesh, "favors", "An old friend")
    offer(4)
    vesh.answer(picks="favor", backer="none")
    vesh.answer(favor=favor.id)
    assert (assets(vesh), vesh.items("favors")) == ([("Rifle", 0)], [])
    assert standing(vesh) == {"faction-favor": 1}


def test_players_read_a_factions_descriptions_only_while_it_is_shown(vesh, gm, triad):
    def seen():
        return vesh.snapshot.seen_by(vesh.seat).table().get(Threat, triad.id)

    assert (seen().fields, seen().text) == ({"might": "Ships"}, "")
    gm.do("show-threat", threat=triad.id, visibility="named")
    assert seen().fields == {}
