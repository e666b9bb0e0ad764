from tests.playbooks.helpers import MISS, STRONG, WEAK, adds, asked, hold_on, roll_total, what_if
from tests.rules.helpers import refused


def test_the_angel_knows_a_lover_at_plus_three_and_is_known_one_better(game, rook):
    ash = game.player("Ash", "angel")
    ash.set_hx(rook, -2)
    ash.roll("angel-special", target=rook.id)
    assert (ash.hx(rook), rook.hx(ash)) == (3, 1)


def test_the_battlebabe_cancels_a_lovers_special(game, gabi):
    ash, bo = game.player("Ash", "battlebabe"), game.player("Bo", "driver")
    gabi.roll("smm-special", target=ash.id)
    bo.roll("driver-special", "2", target=ash.id)
    assert (gabi["experience"], ash["experience"], bo["tied-down"]) == (0, 0, False)


def test_the_brainer_scans_a_lover_and_the_mc_picks_the_questions(game, rook):
    ash = game.player("Ash", "brainer", devices=["relay", "glove"])
    for total, count in [(STRONG, 3), (WEAK, 1)]:
        roll_total(ash, "brainer-special", total, target=rook.id)
        assert asked(game.mc, "scan-questions").most == count
    roll_total(ash, "brainer-special", MISS, target=rook.id)
    assert rook["harm"] == 1


def test_a_choppers_lover_knows_them_at_plus_three_and_moves_their_hx(game, rook):
    ash = game.player("Ash", "chopper")
    ash.roll("chopper-special", target=rook.id)
    for pick, hx in [("up", 1), ("down", -1)]:
        with what_if(game):
            rook.answer("chopper-special", picks=pick)
            assert (rook.hx(ash), ash.hx(rook)) == (3, hx)


def test_the_driver_rolls_cool_to_bear_being_close(game, rook):
    ash = game.player("Ash", "driver", line=1)
    ash.roll("driver-special", "9", target=rook.id)
    assert (rook.hx(ash), ash.hx(rook)) == (0, 0)
    ash.roll("driver-special", "6", target=rook.id)
    assert (rook.hx(ash), ash.hx(rook)) == (1, -1)
    ash.roll("driver-special", "5", target=rook.id)
    assert adds(ash, "read-a-sitch") == 2 - 1
    ash.set(tied_down=False)
    assert adds(ash, "read-a-sitch") == 2


def test_the_gunlugger_takes_forward_and_may_share_it(game, rook):
    ash = game.player("Ash", "gunlugger")
    ash.roll("gunlugger-special", target=rook.id)
    assert (ash["forward"], rook["forward"]) == (1, 0)
    ash.answer("gunlugger-special", picks="share")
    assert rook["forward"] == 1


def test_the_hardholders_gift_costs_nothing(game, rook):
    ash = game.player("Ash", "hardholder")
    ash.set(barter=2)
    ash.roll("hardholder-special", target=rook.id)
    assert (ash["barter"], rook["barter"]) == (2, 1)


def test_the_hocus_and_a_lover_each_hold_one(game, rook):
    ash = game.player("Ash", "hocus")
    ash.roll("hocus-special", target=rook.id)
    assert ash.sheet.holds == {hold_on(rook, "distant-touch"): 1}
    assert rook.sheet.holds == {hold_on(ash, "distant-touch"): 1}


def test_the_operator_gains_one_gig_for_each_lover(game, rook):
    ash = game.player("Ash", "operator")
    ash.roll("operator-special", target=rook.id)
    assert [gig.name for gig in ash.items("other-gigs")] == ["Keeping Rook happy"]
    assert ash["juggling"] == 3
    with refused("locked"):
        ash.roll("operator-special", target=rook.id)


def test_a_lover_speaks_to_the_savvyhead_as_a_thing_does(game, rook):
    ash = game.player("Ash", "savvyhead", moves=["bonefeel", "spooky-intense"])
    ash.roll("savvyhead-special", target=rook.id)
    assert asked(ash, "object-questions").most == 3


def test_the_skinner_chooses_one_of_four(game, rook):
    ash = game.player("Ash", "skinner")
    rook.set(barter=3)
    ash.roll("skinner-special", target=rook.id)
    for pick, forwards in [("both", (1, 1)), ("edge", (1, -1))]:
        with what_if(game):
            ash.answer("skinner-special", picks=pick)
            assert (ash["forward"], rook["forward"]) == forwards
    with what_if(game):
        ash.answer("skinner-special", picks="gift")
        rook.answer("lovers-gift", worth=2)
        assert (ash["barter"], rook["barter"]) == (1 + 2, 1)
    ash.answer("skinner-special", picks="hypnotic")
    assert ash.sheet.holds == {hold_on(rook, "hypnotic"): 3}
