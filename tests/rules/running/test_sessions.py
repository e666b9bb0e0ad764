from datetime import timedelta

from django.utils import timezone

from rules.engine.moves.totals import working
from tests.rules.helpers import complete, deal, leftovers, overheard, recapped, refused


def play_sessions(game, count):
    for _ in range(count):
        game.start_session()
        game.end_session()


def pass_time(mc, amount, unit="hours", offers=()):
    mc.do("time-passes", {"amount": amount, "unit": unit, "offers": offers})


def time_offers(mc):
    fields = {field.name: field for field in mc.question("time-passes").fields}
    return [option.key for option in fields["offers"].options] if "offers" in fields else []


def test_five_sessions_eat_food_and_the_sixth_brings_hunger(game, gabi):
    play_sessions(game, 5)
    assert (gabi["food"], gabi["hunger"]) == (5, 0)
    play_sessions(game, 1)
    assert (gabi["food"], gabi["hunger"]) == (6, 1)
    play_sessions(game, 1)
    assert (gabi["food"], gabi["hunger"]) == (6, 2)


def test_a_setting_holds_hunger_back_for_one_session(game, gabi, mc):
    mc.do("setting", key="late-hunger", on=True)
    gabi.set(food=5)
    play_sessions(game, 1)
    assert gabi["hunger"] == 0
    play_sessions(game, 1)
    assert gabi["hunger"] == 1


def test_hunger_stops_at_three_and_the_mc_is_told(game, gabi, mc):
    gabi.set(food=6, hunger=2)
    play_sessions(game, 1)
    assert mc.waiting == []
    play_sessions(game, 1)
    assert gabi["hunger"] == 3
    assert mc.prompt("notice")


def test_hunger_counts_against_rolls_and_the_sum_shows_it(gabi):
    gabi.set(hunger=2)
    roll = gabi.roll("act-under-fire", "4 4")
    assert (roll.total, working(roll)) == (8, "4 + 4 + 2 cool − 2 hunger")
    assert gabi.roll("charge-up", 8).total == 8


def test_someone_absent_eats_nothing_and_is_asked_nothing(game, gabi, rook):
    game.start_session(absent=[gabi])
    game.end_session()
    assert (gabi["food"], gabi.waiting) == (0, [])
    assert rook.waiting == ["Who knows you better now?"]


def test_a_dolphin_created_during_a_session_marks_food_then(game):
    game.start_session()
    assert game.dolphin()["food"] == 1


def test_a_session_started_by_mistake_is_undone(db, game, gabi, mc):
    gabi.set(food=5)
    game.start_session()
    mc.undo()
    assert (gabi["food"], gabi["hunger"]) == (5, 0)
    assert (game.table.game.session, game.table.game.playing) == (0, False)


def test_a_second_tap_does_not_start_a_second_session(game, gabi, mc):
    with refused("moved-on"):
        game.end_session()
    game.start_session()
    with refused("moved-on"):
        mc.do("start-session", {"present": gabi.id}, seen=0)
    assert gabi["food"] == 1


def test_ending_a_session_clears_only_what_the_mc_ticks(game, rook):
    game.start_session()
    rook.roll("read-a-person", 10)
    rook.roll("read-a-sitch", 10)
    rook.set(forward=1, ongoing=1)
    assert leftovers(game).value == ["prompts", "holds", "forwards"]
    game.end_session(clear=["holds"])
    assert (rook.sheet.holds, rook["forward"], rook.waiting) == (
        {},
        1,
        ["Read a sitch: ask the MC"],
    )
    game.start_session()
    game.end_session(clear=["prompts", "forwards"])
    assert (rook["forward"], rook["ongoing"], rook.waiting) == (0, 1, [])


def test_resupplies_improvements_and_unread_notes_outlive_a_session(game, gabi, mc):
    game.start_session()
    complete(gabi)
    gabi.set(experience=5)
    mc.do("message", {"to": gabi.id, "text": "Orbit is watching"})
    gabi.roll("read-a-sitch", 10)
    game.end_session(clear=["prompts"])
    assert gabi.waiting == ["Resupply", "Choose an improvement", "Private message from MC"]


def test_the_mc_answers_or_dismisses_for_anyone_and_players_only_for_themselves(rook, marlow, mc):
    rook.roll("seize-by-force", 7)
    rook.roll("read-a-sitch", 7)
    with refused("not-yours"):
        marlow.do("dismiss", prompt=rook.prompt().id)
    mc.do("dismiss", prompt=rook.prompt().id)
    mc.do("answer", {"picks": ["awe", "more-harm"]}, prompt=rook.prompt().id)
    assert (rook.waiting, rook["harm-forward"]) == ([], 1)


def test_each_hour_in_baseline_erases_one_charge(gabi, mc):
    gabi.set(charge=6)
    pass_time(mc, 2)
    assert gabi["charge"] == 4
    pass_time(mc, 1, "days")
    assert gabi["charge"] == 0


def test_a_suit_that_stays_charged_erases_nothing_unless_it_cools_first(charged, mc):
    charged.set(charge=4)
    pass_time(mc, 2)
    assert (charged["charge"], charged["charged"]) == (4, True)
    pass_time(mc, 2, offers=time_offers(mc))
    assert (charged["charge"], charged["charged"]) == (2, False)


def test_time_offers_to_heal_light_harm_and_worsen_grave_harm(rook, mc):
    for harm, after in [(2, 1), (3, 3), (4, 5)]:
        rook.set(harm=harm)
        pass_time(mc, 3, "days", time_offers(mc))
        assert rook["harm"] == after
    rook.set(stabilized=True)
    assert time_offers(mc) == []


def test_a_recap_gives_net_changes_and_milestones_without_what_was_undone(db, game, gabi, mc):
    game.start_session()
    gabi.set(harm=1)
    gabi.set(harm=3)
    gabi.set(barter=2)
    gabi.undo()
    gabi.roll("act-under-fire", 7)
    complete(gabi)
    game.end_session()
    game.start_session()
    assert recapped(gabi) == [
        "Gabi is hurt",
        "Gabi completes a mission: Scout/survey",
        "1 roll",
        "Gabi: Food 0:00 → 3:00",
        "Gabi: Harm 0:00 → 9:00",
    ]
    assert recapped(mc, 2) == ["Gabi: Food 3:00 → 6:00"]


def test_a_recap_gives_a_player_no_progress_of_a_threat_that_is_secret_now(db, game, rook, mc):
    game.start_session()
    flood = game.threat("Flood", "countdown", visibility="shown")
    mc.do("mark", holder=flood.id, track="countdown")
    assert recapped(rook) == ["Revealed: Flood", "Flood 0:00 → 3:00"]
    mc.do("show-threat", threat=flood.id, visibility="named")
    mc.do("mark", holder=flood.id, track="countdown")
    assert recapped(rook) == ["Revealed: Flood"]
    assert recapped(mc) == ["Revealed: Flood", "Flood 0:00 → 6:00"]


def test_a_recap_tells_of_a_name_for_as_long_as_the_players_have_it(db, game, rook, mc):
    game.start_session()
    foster = game.threat("Foster")
    mc.do("show-threat", threat=foster.id, visibility="named")
    assert recapped(rook) == ["Met Foster"]
    game.entries.update(created=timezone.now() - timedelta(hours=1))  # too late to be a slip
    mc.do("show-threat", threat=foster.id, visibility="hidden")
    assert recapped(rook) == []


def test_a_recap_merges_repeats_and_puts_numbers_last(db, game, gabi, rook):
    game.start_session()
    rook.set(barter=7)
    for _ in range(2):
        complete(gabi)
    lines = recapped(gabi)
    assert sum(line.endswith("×2") for line in lines) == 1
    assert lines[0].endswith("×2") and lines[2].startswith("Rook: Barter")


def test_a_recap_says_who_came_and_went_and_whose_kit_changed(db, game, rook, mc):
    game.start_session()
    ash = game.player("Ash", "chopper")
    mc.do("mark", holder=ash.kit("gang").id, track="damage", to=2)
    mc.do("remove-character", character=rook.id)
    lines = recapped(mc)
    assert {"Rook is removed from the campaign", "Ash · Gang: Harm 0 → 2"} <= set(lines)
    assert any(line.startswith("Ash") and "Chopper" in line for line in lines)


def test_a_building_goes_by_its_state_in_the_log_and_the_recap(db, game, mc):
    game.start_session()
    deal(game, game.threat("Tower", form="building"), harm=4)
    assert "Tower: unharmed → severe cosmetic" in overheard(game, mc)
    assert recapped(mc) == ["Tower is damaged", "Tower: unharmed → severe cosmetic"]
