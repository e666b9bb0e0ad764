"""Gangs, holdings, followers, gigs and workspaces."""

import pytest

from tests.playbooks.helpers import (
    MISS,
    STRONG,
    WEAK,
    adds,
    arms,
    asked,
    deal,
    improve,
    learn,
    numbers,
    rebuild,
    roll_total,
    tags,
    what_if,
)
from tests.rules.helpers import refused

TRADE = ["raiding", "protection", "manufactory", "market"]
WAR = ["large-gang", "disciplined", "good-armory", "strong-walls"]


def test_a_gang_starts_small_and_savage_and_its_options_add_up(game):
    ash = game.player("Ash", "chopper")
    rebuild(ash, "gang", strengths=["mobile", "rich"], vulnerability="disease")
    assert numbers(ash, "gang") == {"harm": 2, "armor": 1, "size": 1}
    assert tags(ash, "gang") == {"small", "savage", "mobile", "rich", "vulnerable to disease"}
    rebuild(ash, "gang", strengths=["medium", "well-armed"])
    improve(ash, "A new option for your gang")
    ash.answer("kit", strengths=["medium", "well-armed", "well-armored"])
    assert numbers(ash, "gang") == {"harm": 3, "armor": 2, "size": 2}
    rebuild(ash, "gang", strengths=["medium", "disciplined", "rich"])
    assert tags(ash, "gang") == {"medium", "rich", "vulnerable to disease"}


def test_gangs_deal_and_take_harm_by_their_difference_in_size(game, rook):
    ash, bo = game.player("Ash", "chopper"), game.player("Bo", "hardholder")
    rebuild(ash, "gang", strengths=["mobile", "rich"])
    deal(game, rook, by=ash, using="Gang")
    assert rook["harm"] == 2 + 1
    deal(game, ash.kit("gang"), by=bo, using="Gang of the holding")
    assert game.track(ash.kit("gang")) == 3 + 1 - 1
    deal(game, bo.kit("holding"), by=ash, using="Gang")
    assert game.track(bo.kit("holding")) == 2 - 1 - 1


def test_a_daredevil_shares_armor_with_their_gang_but_merciless_is_their_own(game):
    ash = game.player("Ash", "chopper")
    rebuild(ash, "gang", strengths=["mobile", "rich"])
    learn(ash, "daredevil", "merciless")
    ash.set(reckless=True)
    deal(game, ash.kit("gang"), 5)
    assert (game.track(ash.kit("gang")), arms(ash)["Gang"]) == (5 - 1 - 2, 2)


def test_a_holdings_options_set_its_surplus_its_wants_and_its_gang(game):
    ash = game.player("Ash", "hardholder", advantages=TRADE, problems=["small-gang", "poor-armory"])
    expected = {"holding-surplus": 5, "walls": 1, "harm": 2, "armor": 1, "size": 1}
    assert numbers(ash, "holding") == expected
    wants = {f"want: {want}" for want in ("hunger", "reprisals", "obligation", "idleness")}
    assert tags(ash, "holding") == {*wants, "unruly gang"}
    rebuild(ash, "holding", advantages=WAR, problems=["decadent", "tribute"])
    expected = {"holding-surplus": -1, "walls": 2, "harm": 4, "armor": 1, "size": 3}
    assert numbers(ash, "holding") == expected
    rebuild(ash, "holding", advantages=["small", *WAR[1:]], problems=["filthy", "lazy"])
    assert tags(ash, "holding") == {"want: anxiety", "want: disease", "want: famine"}


def test_a_holding_cannot_be_both_large_and_small(game):
    with refused("bad-combination"):
        game.player("Ash", "hardholder", advantages=["large", "small", "raiding", "market"])


def test_walls_armor_those_who_defend_them(game):
    ash = game.player("Ash", "hardholder", advantages=WAR)
    assert (ash["armor"], numbers(ash, "holding")["armor"]) == (0, 1)
    ash.set(defending=True)
    assert (ash["armor"], numbers(ash, "holding")["armor"]) == (2, 3)
    rebuild(ash, "holding", advantages=TRADE, problems=["flimsy", "lazy"])
    assert (ash["armor"], numbers(ash, "holding")["armor"]) == (0, 1)


def test_improvements_add_to_a_holding_and_remove_a_problem(game):
    ash = game.player("Ash", "hardholder", advantages=TRADE, problems=["decadent", "lazy"])
    improve(ash, "A new option for your holding")
    ash.answer("kit", advantages=[*TRADE, "large"])
    improve(ash, "Remove an option from your holding")
    assert [o.key for o in asked(ash, "kit").options] == ["lazy", "decadent"]
    ash.answer("kit", **{"drop:problems": "decadent"})
    assert ash.kit("holding").picks["problems"] == ["lazy"]
    assert numbers(ash, "holding")["holding-surplus"] == 6


def test_wealth_is_rolled_when_a_game_session_starts(game):
    ash = game.player("Ash", "hardholder", advantages=TRADE, problems=["decadent", "lazy"])
    game.start_session()
    with what_if(game):
        ash.answer("wealth", dice="8")
        assert (ash["barter"], ash.waiting) == (4, [])
    with what_if(game):
        ash.answer("wealth", dice="5")
        assert (ash["barter"], len(asked(ash, "tag").options)) == (4, 6)
    ash.answer("wealth", dice="4")
    assert ash["barter"] == 0
    assert "hunger, reprisals, obligation, idleness, famine and savagery" in game.said


def test_an_insecure_rule_is_in_want_with_no_roll(game):
    ash = game.player("Ash", "hardholder")
    ash.set(insecure=True)
    game.start_session()
    assert (ash["barter"], ash.waiting, ash.last_roll.grade) == (0, [], "miss")


def test_a_holding_with_no_surplus_takes_no_barter_away(game):
    ash = game.player("Ash", "hardholder", advantages=WAR, problems=["decadent", "tribute"])
    ash.set(barter=2)
    roll_total(ash, "wealth", STRONG)
    assert ash["barter"] == 2


def test_fortunes_rolls_the_followers_fortune_and_pays_their_surplus(game):
    ash = game.player(
        "Ash", "hocus", strengths=["business", "devoted"], problems=["ascetic", "lawless"]
    )
    assert tags(ash, "followers") == {"want: hunger", "want: disease", "surplus: violence"}
    game.start_session()
    ash.answer("fortunes", dice="8")
    assert (ash.last_roll.total, ash["barter"]) == (10, 2 + 2)
    assert "Surplus: violence" in game.said
    game.end_session()
    rebuild(ash, "followers", strengths=["festive", "industrious"], problems=["few", "owners"])
    roll_total(ash, "fortunes", WEAK)
    assert (adds(ash, "fortunes"), ash["barter"]) == (1, 4 + 1)
    assert "Want: judgment" in game.said


def test_followers_give_insight_and_augury_unless_they_are_in_want(game):
    ash = game.player("Ash", "hocus", strengths=["antenna", "argumentative"])
    assert adds(ash, "augury") == 2
    roll_total(ash, "fortunes", MISS)
    assert not {"augury", "insight"} & ash.profile.moves.keys()
    roll_total(ash, "fortunes", STRONG)
    ash.roll("insight")
    assert adds(ash, "act-under-fire") == 1


@pytest.fixture
def operator(game):
    gigs = {"paying": ["raiding", "defence", "murders"], "obligations": "debts"}
    return game.player("Ash", "operator", **gigs)


def test_moonlighting_pays_for_every_gig_worked_or_for_none(operator):
    operator.roll("moonlighting", "8", worked=["Compound defence", "Murders"])
    assert operator["barter"] == 1 + 2 + 3
    operator.roll("moonlighting", "4", worked=["Compound defence", "Murders"])
    assert operator["barter"] == 6


def test_on_a_weak_hit_a_lone_gig_pays_and_one_of_several_fails(game, operator):
    operator.roll("moonlighting", "5", worked=["Murders"])
    assert (operator["barter"], operator.waiting) == (1 + 3, [])
    operator.roll("moonlighting", "5", worked=["Raiding", "Compound defence"])
    operator.answer("venture", failed=0)
    assert operator["barter"] == 4 + 2
    assert "Raiding fails" in game.said


def test_help_that_lifts_moonlighting_pays_the_gig_that_had_failed(operator, rook):
    roll = operator.roll("moonlighting", "7", worked=["Raiding", "Murders"])
    operator.answer("venture", failed=0)
    rook.roll("help", "10", on=roll.id)
    assert operator["barter"] == 1 + 1 + 3


def test_juggling_limits_the_gigs_worked_and_rises_with_a_new_gig(operator):
    three = ["Raiding", "Murders", "Paying debts"]
    with refused("wrong-count"):
        operator.roll("moonlighting", "8", worked=three)
    improve(operator, "A new gig, and a change of crew if you like")
    operator.answer("kit", paying=["raiding", "defence", "murders", "brokering"])
    operator.roll("moonlighting", "8", worked=three)
    assert operator["barter"] == 1 + 1 + 3


def test_an_obligation_can_be_ended_and_a_gig_written_in_pays(operator):
    improve(operator, "End an obligation gig")
    operator.answer("kit")
    assert "obligations" not in operator.kit("gigs").picks
    operator.do(
        "add-item", {"name": "Ferry", "number": 4}, character=operator.id, group="other-gigs"
    )
    operator.roll("moonlighting", "8", worked=[operator.items("other-gigs")[0].id])
    assert operator["barter"] == 1 + 4


def test_the_mc_sets_one_to_four_conditions_for_a_project(game):
    ash = game.player("Ash", "savvyhead")
    assert len(ash.kit("workspace").picks["fittings"]) == 3
    ash.roll("start-a-project", project="A radio mast")
    field = asked(game.mc, "project-conditions")
    assert (field.least, field.most, len(field.options)) == (1, 4, 9)
    game.mc.answer("project-conditions", picks=["time", "danger"])
    [project] = ash.items("projects")
    assert (project.name, project.text) == (
        "A radio mast",
        "It takes a long time; It means serious danger",
    )
