from rules.engine.characters import missions
from rules.engine.combat import weapons
from rules.engine.state.pieces import Threat, Walkingsuit
from tests.rules.helpers import complete, fire, improve, offered, refused, resupply, weapon

OPTIONS = ["ammo", "bombardment", "food", "reinforcement", "repair", "retroconfiguration"]


def abandon(person, mission="spearhead"):
    person.do("abandon-mission", character=person.id, mission=mission)


def test_each_of_seven_missions_earns_a_resupply_and_can_be_done_again(gabi):
    for mission in [*missions.carried(gabi.profile), "scout"]:
        complete(gabi, mission)
    assert gabi.waiting == ["Resupply"] * 8
    assert (gabi.sheet.missions_done["scout"], offered(gabi)) == (2, (OPTIONS, 1))


def test_only_the_mc_confirms_a_mission(gabi, mc):
    gabi.do("report-mission", character=gabi.id, mission="scout")
    with refused("reported-already"):
        gabi.do("report-mission", character=gabi.id, mission="scout")
    with refused("not-yours"):
        gabi.do("answer", prompt=mc.prompt().id)
    mc.do("dismiss", prompt=mc.prompt().id)
    assert gabi.waiting == ["Not yet, says the MC: Scout/survey"]


def test_food_and_repair_each_erase_their_own_countdowns(gabi):
    gabi.set(food=6, hunger=2, damage=5, ammo=3)
    resupply(gabi, "food")
    assert (gabi["food"], gabi["hunger"], gabi["damage"]) == (0, 0, 5)
    resupply(gabi, "repair")
    assert (gabi["damage"], gabi["ammo"]) == (0, 3)


def test_bombardment_needs_no_ammo_or_charge_and_ends_with_the_session(game, gabi):
    game.start_session()
    resupply(gabi, "bombardment")
    assert weapon(gabi, "bombardment").summary == "8 harm, far, area, messy"
    fire(gabi, "bombardment")
    fire(gabi, "bombardment")
    assert gabi["ammo"] == 0
    game.end_session()
    assert [source.name for source in weapons.carried(gabi.profile)] == ["Magnefusion projector"]


def test_retroconfiguration_swaps_any_system_for_one_not_fitted(gabi):
    resupply(gabi, "retroconfiguration")
    with refused("not-on-offer"):
        gabi.answer("system", **{"out": "comsuite", "in": "jumpjets"})
    gabi.answer("system", **{"out": "comsuite", "in": "heavy-armor"})
    assert "comsuite" not in gabi.suit.systems
    assert (len(gabi.suit.systems), gabi.suit_numbers["armor"]) == (5, 3)


def test_reinforcement_gives_the_mc_a_hidden_hunting_pack_with_a_suit(game, gabi, mc):
    resupply(gabi, "reinforcement")
    (npc,) = game.table.all(Threat)
    assert (npc.form, npc.fields["impulse"], npc.visibility) == ("npc", "hunting-pack", "hidden")
    assert len(game.table.of(Walkingsuit, npc.id)[0].systems) == 5
    assert "called in an NPC" in mc.prompt("notice").data["text"]


def test_abandoning_marks_experience_tells_the_mc_and_is_for_good(gabi, mc):
    question = gabi.question("abandon-mission", character=gabi.id, mission="spearhead")
    assert question.title == "Abandon Spearhead?"
    gabi.do("report-mission", character=gabi.id, mission="spearhead")
    abandon(gabi)
    assert (gabi["experience"], len(mc.waiting)) == (1, 1)
    assert mc.prompt("notice")
    for attempt in (complete, abandon):
        with refused("mission-abandoned"):
            attempt(gabi, "spearhead")


def test_only_the_mc_can_undo_an_abandonment(db, gabi, mc):
    abandon(gabi)
    with refused("mc-only"):
        gabi.undo()
    mc.undo()
    assert (gabi["experience"], gabi.sheet.abandoned, mc.waiting) == (0, {}, [])


def test_another_playbook_takes_the_missions_with_no_suit_and_no_abandoning(rook):
    improve(rook, "from another playbook")
    rook.answer(moves="agent-combatant")
    assert (len(missions.carried(rook.profile)), rook.suit) == (7, None)
    with refused("not-in-this-game"):
        abandon(rook)
    complete(rook)
    assert offered(rook)[0] == ["bombardment", "food", "reinforcement"]
