import pytest

from tests.playbooks.helpers import asked, learn, what_if
from tests.rules.helpers import refused


@pytest.fixture
def angel(game):
    return game.player("Ash", "angel")


def test_stabilizing_rolls_the_stock_spent_and_brings_a_patient_back_to_six(game, angel, rook):
    rook.set(harm=4)
    for dice, snags in [("7", 1), ("4", 2)]:
        with what_if(game):
            angel.roll("stabilize", dice, target=rook.id, spent=3)
            assert (rook["harm"], rook["stabilized"], angel["stock"]) == (2, True, 3)
            assert angel.hx(rook) == 2
            field = asked(game.mc, "treatment-snags")
            assert (field.most, len(field.options)) == (snags, 6)


def test_snags_cost_stock_and_put_the_angel_under_fire(game, angel, rook):
    rook.set(harm=3)
    angel.roll("stabilize", "7", target=rook.id, spent=0)
    game.mc.answer("treatment-snags", picks=["more-stock", "struggles"])
    assert (angel["stock"], angel.waiting) == (5, ["Roll: Do something under fire"])


def test_a_missed_stabilizing_deals_one_more_harm_whatever_the_armor(angel, rook):
    rook.set(harm=3, armor=2)
    angel.roll("stabilize", "5", target=rook.id, spent=1)
    assert (rook["harm"], angel["stock"]) == (4, 5)


def test_a_lightly_hurt_patient_may_choose_sedation(angel, rook):
    rook.set(harm=2)
    angel.roll("speed-recovery", target=rook.id, spent=1)
    assert (rook["harm"], angel["stock"]) == (2, 5)
    rook.answer("sedation", picks="sleep")
    assert rook["harm"] == 0


def test_reviving_brings_a_patient_to_ten_or_eleven(angel, rook):
    rook.set(harm=6)
    for dice, harm in [("8", 4), ("5", 5), ("4", 6)]:
        with what_if(angel):
            angel.roll("revive", dice, target=rook.id, spent=2)
            assert rook["harm"] == harm


def test_each_use_is_refused_for_the_wrong_patient(angel, rook):
    for move, harm in [("stabilize", 2), ("speed-recovery", 3), ("revive", 5)]:
        rook.set(harm=harm)
        with refused("option-refused", saying="Rook is not"):
            angel.roll(move, "7", target=rook.id, spent=1)
    rook.set(harm=6, dead=True)
    with refused("not-on-offer"):
        angel.roll("revive", "7", target=rook.id, spent=1)
    assert angel["stock"] == 6


def test_nobody_spends_stock_that_they_lack(angel):
    angel.set(stock=1)
    with refused("option-refused", saying="only 1 stock"):
        angel.roll("stabilize", "7", target="none", spent=2)


def test_one_barter_buys_two_stock_while_there_is_room(angel):
    with refused("needs-unmet", saying="full"):
        angel.roll("buy-stock")
    angel.set(stock=1)
    angel.roll("buy-stock")
    assert (angel["stock"], angel["barter"]) == (3, 0)
    with refused("needs-unmet", saying="no barter"):
        angel.roll("buy-stock")


def test_the_first_aid_kit_holds_two_stock(rook):
    learn(rook, "prepared-for-the-inevitable")
    assert rook["stock"] == 2
    rook.roll("stabilize", "7", target="none", spent=1)
    rook.set(barter=1)
    with refused("wasteful") as warning:
        rook.roll("buy-stock")
    assert (rook["stock"], rook["barter"]) == (1, 1)
    rook.do("roll", **warning.value.remedy.args)
    assert (rook["stock"], rook["barter"]) == (2, 0)


def test_two_kits_hold_the_stock_of_both(angel):
    learn(angel, "prepared-for-the-inevitable")
    angel.set(stock=20)
    assert angel["stock"] == 6 + 2
