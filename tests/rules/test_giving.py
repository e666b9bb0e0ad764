"""Handing things over: nothing is made or lost, and a gift can settle a debt."""

import pytest

from rules.engine.belongings import goods
from rules.engine.combat import weapons
from rules.engine.relations import ties
from rules.engine.state.pieces import Item, Tie
from rules.engine.state.values import EVERYONE, MC
from tests.memory import MemoryGame, rules_of
from tests.rules.helpers import add_item, overheard, refused, state, tie
from tests.table import AW, EPU
from tests.visitors import OpenPages
from tests.worlds import exported, restored


def give(person, giver, receiver, what="barter", **answers):
    person.do("give", {"what": what, "to": receiver.id, **answers}, giver=giver.id)


def held(game, person):
    return [(item.name, item.number) for item in game.table.of(Item, person.id)]


def debts(game):
    return [ties.words(game.table, each) for each in game.table.all(Tie)]


def told(game, audience=EVERYONE):
    return [line["text"] for line in game.history[-1].lines if line["audience"] == audience]


@pytest.fixture
def bar():
    game = MemoryGame()
    rook, ash = game.blank("Rook"), game.blank("Ash")
    rook.set(barter=5)
    ash.set(barter=0)
    return game, rook, ash, game.threat("Tum Tum", visibility="shown")


def test_barter_is_conserved_through_a_person_and_on_to_another_character(bar):
    game, rook, ash, tum_tum = bar
    give(rook, rook, tum_tum, amount=3)
    assert (rook["barter"], held(game, tum_tum)) == (2, [("Barter", 3)])
    with refused("not-yours"):
        give(rook, tum_tum, rook)
    with refused("bad-number", "1 to 3"):
        give(game.mc, tum_tum, ash, amount=4)
    give(game.mc, tum_tum, ash, amount=3)
    assert (ash["barter"], held(game, tum_tum)) == (3, [])
    give(game.mc, tum_tum, ash, "own:barter", amount=2)
    assert (ash["barter"], held(game, tum_tum)) == (5, [])


def test_nothing_is_given_that_would_be_lost(bar):
    game, rook, ash, tum_tum = bar
    ash.set(barter=998)
    with refused("no-room", "only 1"):
        give(rook, rook, ash, amount=2)
    game.mc.do("set-dead", threat=tum_tum.id, dead=1)
    for nobody in (tum_tum, game.threat("Hidden"), rook):
        with refused("not-on-offer"):
            give(rook, rook, nobody)
    assert rook["barter"] == 5


def test_part_payment_lowers_a_debt_and_the_rest_pays_it(bar):
    game, rook, _, tum_tum = bar
    tie(rook, rook, tum_tum, "owes 3 barter")
    give(rook, rook, tum_tum)
    assert told(game)[0] == "Rook gives Tum Tum 1 barter. The debt is down to 2."
    assert debts(game) == ["owes 2 barter"]
    rook.do("give", giver=rook.id, receiver=tum_tum.id)
    assert told(game) == ["Rook gives Tum Tum 2 barter. The debt is paid.", "Rook: Barter 4 → 2"]
    assert debts(game) == []


def test_two_people_paying_at_once_pay_once(bar):
    game, rook, _, tum_tum = bar
    debt = tie(rook, rook, tum_tum, "owes 2 barter")
    shown = {"amount": 2, "was:amount": 2, f"settles:{tum_tum.id}:barter": debt.id}
    give(game.mc, rook, tum_tum, **shown)
    with refused("gone"):
        give(rook, rook, tum_tum, **shown)
    assert rook["barter"] == 3


def test_a_debt_stays_if_the_giver_says_so(bar):
    game, rook, _, tum_tum = bar
    tie(rook, rook, tum_tum, "owes 3 barter")
    give(rook, rook, tum_tum, **{f"settles:{tum_tum.id}:barter": "no"})
    assert (told(game)[0], debts(game)) == ("Rook gives Tum Tum 1 barter.", ["owes 3 barter"])


@pytest.mark.parametrize(
    ("from_rook", "words", "offered", "by_itself"),
    [
        (True, "owes 2 barter", True, True),
        (True, "owes 2-barter", True, True),
        (False, "is owed 2 barter", True, True),
        (False, "owes me 2 barter", True, True),
        (True, "owes a favor", True, False),
        (True, "owes three barter", True, False),
        (True, "owes 2 favors and 5 barter", True, False),
        (True, "owes barter: 2.", True, True),
        (True, "owes 2 barter that he lent her", True, True),
        (True, "schuldet 2 barter", True, False),
        (True, "owes me 2 barter", False, False),
        (False, "owes 2 barter", False, False),
        (True, "drinks with", False, False),
    ],
)
def test_only_what_the_giver_owes_is_settled(bar, from_rook, words, offered, by_itself):
    game, rook, _, tum_tum = bar
    tie(rook, *((rook, tum_tum) if from_rook else (tum_tum, rook)), words)
    fields = rook.question("give", {"to": tum_tum.id}, giver=rook.id).fields
    assert any(field.name.startswith("settles") for field in fields) == offered
    give(rook, rook, tum_tum, amount=2)
    assert debts(game) == ([] if by_itself else [words])


def test_a_gift_gives_away_no_secret_debt_and_no_hidden_name(bar):
    game, rook, _, tum_tum = bar
    tie(game.mc, rook, tum_tum, "owes 1 barter", readers="mc")
    assert "debt" not in str(rook.question("give", {"to": tum_tum.id}, giver=rook.id))
    give(rook, rook, tum_tum)
    assert debts(game) == ["owes 1 barter"]
    give(game.mc, rook, tum_tum)
    assert (told(game)[0], told(game, MC)) == (
        "Rook gives Tum Tum 1 barter.",
        ["The debt is paid."],
    )
    hidden = game.threat("Zqghost")
    give(game.mc, rook, hidden)
    assert told(game)[0] == "Rook gives someone 1 barter."
    give(game.mc, tum_tum, hidden)
    assert told(game) == []


def test_those_present_come_first_and_a_crowd_goes_in_a_list(bar):
    game, rook, *_ = bar
    crowd = [game.threat(f"Extra {n}", visibility="shown") for n in range(9)]
    game.mc.do("set-present", figure=crowd[-1].id, present=1)
    (whom,) = [field for field in rook.question("give", giver=rook.id).fields if field.name == "to"]
    assert [option.name for option in whom.options] == ["Ash", "Extra 8", "Someone else"]
    rook.do("give", {"to": "else", "someone": crowd[3].id}, giver=rook.id)
    assert held(game, crowd[3]) == [("Barter", 1)]


def test_a_thing_is_given_once_and_armor_is_no_longer_worn(bar):
    game, rook, ash, tum_tum = bar
    vest = add_item(rook, "gear", "Vest", text="2 armor")
    add_item(rook, "gear", "Coat", text="1 armor")
    rook.set(armor=2)
    rook.do("give", {"to": ash.id}, giver=rook.id, what=vest.id)
    assert told(game) == ["Rook gives Ash “Vest”.", "Rook: Armor 2 → 1"]
    with refused("nothing-to-give"):
        rook.do("give", {"to": tum_tum.id}, giver=rook.id, what=vest.id)
    assert [(item.name, item.text) for item in ash.items("gear")] == [("Vest", "2 armor")]


@pytest.mark.parametrize("playbook", ["gunlugger", "battlebabe", "brainer", "angel"])
def test_weapons_out_of_a_kit_arrive_as_they_were(bar, playbook):
    game, _, ash, _ = bar
    giver = game.player("Giver", playbook)

    def arms(person):
        return sorted((each.name, each.summary) for each in weapons.carried(person.profile))

    before = arms(giver)
    for each in goods.things(game.table, giver.sheet):
        give(giver, giver, ash, each.key)
    assert before
    assert (arms(giver), arms(ash)) == ([], before)


def test_the_pack_says_what_can_be_given():
    game = MemoryGame(EPU)
    ione, vesh = (game.player(name, "transhuman") for name in ("Ione", "Vesh"))
    drone = add_item(ione, "assets", "Drone", number=2)
    add_item(ione, "neuroses", "Doubt")
    assert [each.name for each in goods.of(game.table, ione.sheet)] == ["Drone"]
    give(ione, ione, vesh, drone.id)
    assert ("Drone", 2) in held(game, vesh)
    assert list(goods.counters(rules_of(AW))) == ["barter"]


def test_a_gift_is_one_entry_that_is_exported_and_undone(db, game, mc, rook, marlow):
    tum_tum = game.threat("Tum Tum", visibility="shown")
    rook.set(barter=3)
    tie(rook, rook, tum_tum, "owes 2 barter")
    before, count = state(game), game.entries.count()
    give(rook, rook, tum_tum, amount=2)
    assert game.entries.count() == count + 1
    assert "Rook gives Tum Tum 2 barter. The debt is paid." in overheard(game, marlow)
    assert "Has been given" in OpenPages(mc.seat).html
    assert "Has been given" not in OpenPages(rook.seat).html
    assert state(restored(exported(game))) == state(game)
    rook.undo()
    assert state(game) == before
