"""A move is aimed at a character or at anyone known, and hold is kept on whom it was won."""

import pytest

from rules.engine.moves import holds
from rules.engine.state.pieces import Prompt, Threat, Tie
from tests.memory import MemoryGame
from tests.packs.helpers import extension
from tests.playbooks.helpers import learn
from tests.rules.helpers import names, refused

HOOKS = extension(
    "hooks",
    """relations:
  strings: {name: Strings, toward: "on"}
moves:
  hook:
    name: Hook
    common: true
    asks: {whom: {kind: anyone, name: Whom}}
    roll: strings
    results:
      7+:
        text: "{target} is hooked."
        effects: [{relate: strings, by: 2}, {harm: 1, who: target}, {mark: barter, who: target}]
      6-: {text: "{target} slips away.", effects: [{relate: strings, by: -9}]}""",
)


@pytest.fixture
def game():
    return MemoryGame(packs=[HOOKS])


@pytest.fixture
def rook(game):
    return game.blank("Rook")


@pytest.fixture
def ash(game):
    return game.blank("Ash")


def person(game, name, visibility="shown", present=True):
    found = game.threat(name, visibility=visibility)
    game.mc.do("set-present", figure=found.id, present=present)
    return found


def hide(game, threat, name):
    game.mc.do("edit-threat", {"name": name, "visibility": "hidden"}, threat=threat.id)


def held(who):
    return [(each.left, each.on) for each in holds.of(who.table, who.sheet)]


def target_field(asker, roller):
    return asker.question("roll", character=roller.id, move="go-aggro").fields[0]


def test_those_present_come_first_and_the_rest_wait_in_a_list(game, rook, ash):
    person(game, "Foster")
    person(game, "Mice", "hidden")
    person(game, "Dremmer", present=False)
    game.threat("The pump house", "place", visibility="shown")
    field = target_field(rook, rook)
    assert names(field.options) == ["Foster", "Ash", "Someone else"]
    assert names(field.further) == ["Dremmer"]
    assert "Mice (hidden)" in names(target_field(game.mc, rook).options)


def test_harm_and_battles_offer_those_present_and_the_armed_before_a_crowd(game, rook):
    riders = game.threat("Riders", "gang", harm=2)
    crowd = [game.threat(f"Bystander {n}") for n in range(10)]
    foster, keeler = person(game, "Foster"), person(game, "Keeler")
    game.mc.do("set-dead", threat=keeler.id, dead=True)
    for action, name in (("deal-harm", "targets"), ("start-battle", "enemies")):
        (field,) = [each for each in game.mc.question(action).fields if each.name == name]
        assert [each for each in names(field.options) if each != "Rook"] == ["Foster", "Riders"]
        assert names(field.further) == names(crowd)
    game.mc.do("deal-harm", {"harm": 1, "targets": foster.id, "further:targets": crowd[3].id})
    assert [game.track(each) for each in (foster, crowd[3], crowd[4])] == [1, 1, 0]
    dremmer = person(game, "Dremmer", present=False)
    game.start_session()
    game.mc.do("start-battle", {"enemies": riders.id, "further:enemies": dremmer.id})
    appeared = [game.table.get(Threat, each.id).sessions for each in (dremmer, riders)]
    assert appeared == [{"1": True}, {}]


def test_the_log_names_the_target_who_has_then_appeared(game, rook):
    dremmer = person(game, "Dremmer", "named", present=False)
    game.start_session()
    rook.roll("go-aggro", 10, target="none", **{"further:target": dremmer.id})
    title = game.history[-1].lines[0]
    assert (title["text"], title["audience"]) == ("Rook · Go aggro: Dremmer", "")
    assert dremmer.id in title["about"]
    assert game.table.get(Threat, dremmer.id).sessions == {"1": True}


def test_what_needs_a_sheet_passes_over_an_npc(game, rook, ash):
    foster = person(game, "Foster")
    assert "promise" in rook.roll("seduce-or-manipulate", 10, target=foster.id).text
    rook.roll("go-aggro", 10, target=foster.id)
    assert game.table.all(Prompt) == []
    assert "experience" in rook.roll("seduce-or-manipulate", 10, target=ash.id).text
    assert ash.waiting == ["Do you do what Rook wants?"]


def test_relations_and_harm_reach_that_very_person(game, rook):
    foster, mice = person(game, "Foster"), person(game, "Mice")
    assert rook.roll("hook", 7, whom=foster.id).text == "Foster is hooked."
    assert game.table.get(Threat, foster.id).tracks == {"damage": 1}
    assert rook.roll("hook", 5, whom=mice.id).total == 5
    assert rook.roll("hook", 5, whom=foster.id).total == 7
    assert [(tie.other, tie.value) for tie in game.table.all(Tie)] == [(foster.id, 4)]


def test_a_player_gets_the_same_answer_for_the_hidden_as_for_nobody(game, rook, ash):
    for whom in (person(game, "Mice", "hidden").id, "threat-999"):
        with refused("not-on-offer"):
            rook.roll("go-aggro", 7, target=whom)


def test_only_the_mc_reads_that_a_move_was_aimed_at_someone_hidden(game, rook):
    mice = person(game, "Mice", "hidden")
    aimed = {"target": mice.id, "dice": "10"}
    game.mc.do("roll", aimed, character=rook.id, move="read-a-person")
    lines = game.history[-1].lines
    assert [line["audience"] for line in lines if "Mice" in line["text"]] == ["mc"]
    seen = repr([game.snapshot.seen_by(rook.seat).pieces, [x for x in lines if not x["audience"]]])
    assert "Mice" not in seen
    assert mice.id not in seen
    assert held(rook) == [(3, "")]


def test_help_does_not_name_a_target_who_was_hidden_and_renamed_since(game, rook, ash):
    foster = person(game, "Foster")
    rook.roll("hook", 7, whom=foster.id)
    missed = rook.roll("hook", 4, whom=foster.id)
    hide(game, foster, "The spy")
    ash.roll("help", 12, on=missed.id)
    assert rook.last_roll.text == "someone is hooked."
    assert not [x for x in game.history[-1].lines if "spy" in x["text"] and not x["audience"]]


def test_hold_on_two_people_is_kept_and_spent_apart(game, rook, ash):
    foster = person(game, "Foster")
    rook.roll("read-a-person", 10, target=foster.id)
    assert "Rook: hold on Foster for Read a person 0 → 3" in game.said
    rook.roll("read-a-person", 7, target=ash.id)
    rook.roll("read-a-person", 7)
    assert held(rook) == [(1, ""), (1, " on Ash"), (3, " on Foster")]
    for each in holds.of(game.table, rook.sheet):
        rook.do("spend-hold", {"picks": "honesty"}, character=rook.id, hold=each.key)
    assert "Rook · Read a person: Foster" in game.said
    assert held(rook) == [(2, " on Foster")]


def test_hold_follows_help_and_outlasts_its_target(game, rook, ash):
    foster = person(game, "Foster")
    read = rook.roll("read-a-person", 9, target=foster.id)
    (key,) = rook.sheet.holds
    rook.do("spend-hold", {"picks": "honesty"}, character=rook.id, hold=key)
    hide(game, foster, "The spy")
    ash.roll("help", 12, on=read.id)
    assert (rook.sheet.holds, held(rook)) == ({key: 2}, [(2, " on someone")])
    game.mc.do("archive-threat", threat=foster.id, archived=True)
    game.mc.do("delete-threat", threat=foster.id)
    rook.do("spend-hold", {"picks": "wants"}, character=rook.id, hold=key)
    assert held(rook) == [(1, " on someone")]


def test_cutting_one_puppets_strings_leaves_anothers(game, rook, ash):
    learn(rook, "in-brain-puppet-strings")
    foster = person(game, "Foster")
    for whom in (ash, foster):
        rook.roll("in-brain-puppet-strings", 10, target=whom.id)
    on_ash, on_foster = (each.key for each in holds.of(game.table, rook.sheet))
    rook.do("spend-hold", {"picks": "hurt"}, character=rook.id, hold=on_foster)
    rook.do("spend-hold", {"picks": "obeyed"}, character=rook.id, hold=on_ash)
    assert (held(rook), game.track(foster), ash["harm"]) == ([(2, " on Foster")], 1, 0)


def test_hold_that_is_on_nobody_still_asks_for_its_target(game, rook, ash):
    learn(rook, "in-brain-puppet-strings")
    rook.roll("in-brain-puppet-strings", 10, target="none")
    spent = {"picks": "hurt", "target": ash.id}
    rook.do("spend-hold", spent, character=rook.id, hold="puppet-strings")
    assert (rook.sheet.holds, ash["harm"]) == ({"puppet-strings": 2}, 1)
