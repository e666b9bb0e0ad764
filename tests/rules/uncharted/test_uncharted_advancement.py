from tests.rules.helpers import add_item, names, refused


def set_trigger(person, trigger, **aim):
    person.do("set-trigger", {"trigger": trigger, **aim}, character=person.id)


def advance(person, **answers):
    person.do("advance", answers, character=person.id)


def test_each_trigger_that_fired_gives_every_character_one_xp(epu, ione, vesh, gm):
    oru = epu.player("Oru", "transhuman", trigger="A door is opened")
    epu.start_session(absent=[oru])
    epu.end_session()
    gm.answer("triggers", fired=[0, 2])
    assert [person["xp"] for person in (ione, vesh, oru)] == [2, 2, 2]


def test_a_stat_costs_the_sum_of_the_stats_without_the_morph(ione):
    add_item(ione, "morph-traits", "Reflexes", stat="coordination", number=2)
    ione.set(xp=6)
    advance(ione)
    assert (ione["savvy"], ione["xp"], ione.sheet.trigger) == (1, 3, "")
    set_trigger(ione, "A fear is faced", aim="willpower")
    with refused("cannot-afford"):
        advance(ione)
    ione.set(xp=4)
    advance(ione)
    assert (ione["willpower"], ione["xp"]) == (0, 0)


def test_a_stat_rises_once_and_a_trigger_is_never_used_twice(ione):
    ione.set(xp=9)
    advance(ione)
    with refused("no-trigger"):
        advance(ione)
    with refused("option-refused", saying="risen once already"):
        set_trigger(ione, "A fear is faced", aim="savvy")
    with refused("trigger-used"):
        set_trigger(ione, "a secret is FOUND.", aim="somatics")


def test_a_faction_move_costs_as_many_xp_as_the_moves_held(vesh):
    for name in ("Miner", "Unique"):
        add_item(vesh, "own-moves", name)
    vesh.set(xp=5)
    advance(vesh, name="Swarm tactics")
    assert (names(vesh.items("own-moves"))[-1], vesh["xp"]) == ("Swarm tactics", 3)
    assert vesh.sheet.used_triggers == ["A fight is stopped"]
