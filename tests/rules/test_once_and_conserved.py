"""Two routes to one thing do it once, what changes hands is conserved, and the dead do not act."""

from rules.engine.characters import improvements, move_picks
from rules.engine.characters.creation import Creation
from tests.playbooks.helpers import improve, learn, step
from tests.rules.helpers import complete, offered, refused, resupply, wounds


def line_of(person, name):
    return [slot for slot in improvements.slots(person.profile) if name in slot.key][-1]


# Two routes


def test_rolling_wealth_from_the_moves_tab_answers_the_request(game):
    ash = game.player("Ash", "hardholder")
    game.start_session()
    assert ash.waiting == ["Roll: Wealth"]
    ash.roll("wealth", 12)
    assert (ash.waiting, ash["barter"]) == ([], ash["holding-surplus"])
    with refused("wasteful") as warning:
        ash.roll("wealth", "6 5")
    ash.do("roll", **warning.value.remedy.args)
    assert ash.last_roll.dice == [6, 5]


def test_damage_taken_from_the_moves_tab_answers_the_request_for_that_severity(epu, gm, vesh):
    for severity in ("minor", "severe"):
        gm.do("ask-roll", {"who": vesh.id, "move": "take-damage", "severity": severity})
    vesh.roll("take-damage", 8, severity="severe")
    assert (wounds(vesh), vesh.waiting) == (["severe"], ["Roll: Take Damage (Minor)"])
    vesh.roll("take-damage", 8, severity="major")
    assert vesh.waiting == ["Roll: Take Damage (Minor)"]


def test_one_roll_is_not_asked_for_twice_and_its_purpose_is_in_the_log(game, mc, rook):
    request = {"who": rook.id, "move": "act-under-fire", "note": "The bridge sways"}
    mc.do("ask-roll", request)
    assert "What for: The bridge sways" in game.said
    with refused("asked-already"):
        mc.do("ask-roll", request)
    rook.answer(dice=7)
    assert "What for: The bridge sways" in game.said


def test_highlights_set_by_hand_answer_the_call_for_them(rook, marlow, mc):
    rook.do("call-for-highlights", character=rook.id)
    rook.do("edit-character", {"highlights": ["cool", "hot"]}, character=rook.id)
    assert marlow.waiting == mc.waiting == []


def test_ticking_a_line_while_an_improvement_waits_takes_it(game):
    ash = game.player("Ash", "gunlugger")
    ash.set(experience=5)
    ash.do("tick-improvement", character=ash.id, line=line_of(ash, "weird-2").key, taken=True)
    assert (ash["weird"], ash.waiting) == (1, [])


# What changes hands


def test_barter_given_with_strings_reaches_the_receiver(rook, marlow):
    rook.set(barter=2)
    rook.roll("give-barter", target=marlow.id)
    assert (rook["barter"], marlow["barter"]) == (1, 1)
    rook.roll("give-barter", target="none")
    assert (rook["barter"], marlow["barter"]) == (0, 1)


def test_a_lovers_gift_is_no_more_than_they_have(game, rook, mc):
    lyric = game.player("Lyric", "skinner")
    rook.set(barter=2)
    lyric.roll("skinner-special", target=rook.id)
    lyric.answer(picks="gift")
    with refused("cannot-afford"):
        rook.answer(worth=5)
    mc.do("answer", {"worth": 5}, prompt=rook.prompt().id, anyway=1)
    assert (rook["barter"], lyric["barter"]) == (0, 1 + 2)


def test_a_second_bombardment_does_not_use_up_a_resupply(gabi):
    resupply(gabi, "bombardment")
    complete(gabi)
    with refused("option-refused", saying="on call already"):
        gabi.answer("resupply", picks="bombardment")
    assert gabi.waiting == ["Resupply"]


def test_an_improvement_is_not_spent_on_nothing(game):
    ash = game.player("Ash", "gunlugger")
    learn(ash, *(option.key for option in move_picks.playbook_moves(ash.profile, own=True)))
    with refused("option-refused", saying="nothing left to pick"):
        improve(ash, "A new move from your playbook")


def test_a_second_playbooks_light_armor_lowers_nothing(game, mc):
    ash = game.player("Ash", "gunlugger")
    mc.do("add-kit", {"kit": "angel-gear"}, character=ash.id)
    ash.answer("kit", armor="light")
    assert ash["armor"] == 2
    ash.do("remove-kit", gear=ash.kit("arsenal").id)
    assert ash["armor"] == 1


# The dead


def test_the_dead_neither_hunger_nor_ask_nor_are_offered(game, gabi, rook, marlow):
    gabi.set(dead=True)
    game.start_session()
    game.end_session()
    assert (gabi["food"], gabi.waiting) == (0, [])
    assert offered(rook, "knows-you-better") == ([marlow.id], 1)
    with refused("dead"):
        gabi.roll("act-under-fire", 7)


def test_what_waited_on_the_dead_returns_if_they_do(rook):
    rook.set(experience=5)
    earned = rook.prompt()
    rook.set(dead=True)
    assert rook.waiting == []
    with refused("out-of-play"):
        rook.do("answer", {"line": "other"}, prompt=earned.id)
    rook.set(dead=False)
    assert rook.waiting == ["Choose an improvement"]


def test_a_highlight_that_waited_on_the_dead_goes_to_the_next_closest(game, rook, marlow):
    oru = game.blank("Oru")
    rook.set_hx(marlow, 2)
    rook.do("call-for-highlights", character=rook.id)
    marlow.set(dead=True)
    assert oru.waiting == ["Highlight a stat for Rook"]


def test_a_go_round_does_not_wait_for_the_dead(game, rook, marlow, mc):
    oru = game.blank("Oru")
    mc.do("go-round")
    rook.answer("go-round")
    marlow.answer("go-round")
    oru.set(dead=True)
    assert rook.waiting == ["Highlight a stat for Marlow"]


def test_at_twelve_a_character_makes_no_move_but_the_harm_move(rook):
    rook.set(harm=6)
    with refused("down"):
        rook.roll("act-under-fire", 7)
    assert rook.roll("suffer-harm", 3, taken=1).total == 4


def test_a_roll_that_was_asked_for_needs_what_any_other_does(mc, charged):
    mc.do("ask-roll", {"who": charged.id, "move": "force-an-entrance"})
    charged.set(damage=5)
    with refused("needs-unmet", saying="too damaged"):
        charged.answer(dice=7)


def test_the_roll_of_someone_who_has_died_is_not_helped(rook, marlow):
    roll = rook.roll("read-a-person", 6)
    rook.set(dead=True)
    with refused("out-of-play"):
        marlow.roll("help", 10, on=roll.id)


def test_a_question_with_nobody_left_to_pick_can_be_cleared(game, rook, marlow):
    game.start_session()
    game.end_session()
    marlow.set(dead=True)
    assert rook.waiting == ["This no longer applies"]


def test_nobody_takes_the_wheel_of_a_wreck(game, mc):
    nova = game.player("Nova", "driver")
    mc.do("mark", holder=nova.kit("car").id, track="damage", to=5)
    with refused("no-vehicle"):
        nova.roll("take-the-wheel")


def test_what_would_worsen_a_wound_goes_with_the_morph_or_the_wound(vesh, gm):
    vesh.roll("take-damage", 2, severity="critical")
    vesh.roll("new-morph", morph="Flexbot")
    assert gm.waiting == []
    vesh.roll("take-damage", 2, severity="major")
    vesh.do("wound", character=vesh.id, ladder="wounds", level="major", to=0)
    gm.answer(picks="worse")
    assert wounds(vesh) == []


def test_harm_that_the_harm_move_adds_joins_the_offer_of_a_debility(game, rook, mc):
    mc.do("deal-harm", {"targets": rook.id, "harm": 5})
    rook.answer("suffer-harm", dice=7)
    mc.answer(picks="worse")
    assert (rook["harm"], rook.waiting) == (6, ["Take a debility instead?"])
    rook.answer(debility="broken")
    assert rook["harm"] == 3


# Wording


def test_creation_says_which_playbooks_are_taken(game, rook, gabi):
    newcomer = game.join("Ash")
    names = [o.name for o in Creation(game.table, newcomer.sheet).question().fields[0].options]
    assert {"Space Marine Mammal (taken by Gabi)", "Angel", "Blank playbook"} <= set(names)


def test_going_back_in_creation_keeps_what_was_answered(game, epu):
    ash, ione = game.join("Ash"), epu.join("Ione")
    step(ash, playbook="angel")
    for person, stats in ((ash, {"line": 2}), (ione, {"cognition": 3, "typed": "yes"})):
        step(person, name="Someone")
        step(person, **stats)
        person.do("create-back", character=person.id, step=person.sheet.step)
        shown = {f.name: f.value for f in Creation(person.table, person.sheet).question().fields}
        assert {name: shown[name] for name in stats} == person.as_posted(stats)


def test_picking_nobody_asks_for_at_least_one(mc, rook, marlow):
    with refused("needs-answer"):
        mc.do("ask-roll", {"move": "act-under-fire"})


def test_a_faction_takes_the_right_article(epu):
    ione = epu.player("Ione", "transhuman", trigger="A secret is found", source="Argonauts")
    assert ione.question("advance", character=ione.id).title == "Gain an Argonauts move"
