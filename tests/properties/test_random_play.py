"""A state machine plays each game in memory, and shrinks whatever goes wrong to a few taps.

SITCH_TEST_EVENINGS=500 bin/test tests/properties --hypothesis-seed=7 plays for longer.
"""

import os
from functools import cache

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from rules.engine.state.pieces import Roll
from tests import random_play
from tests.dungeon.helpers import DW, learn, monster
from tests.memory import MemoryGame
from tests.playbooks.helpers import CORE
from tests.properties import orders
from tests.properties.laws import LAWS
from tests.random_play import Tapped, aimed, seat_a_party
from tests.table import AW, EPU

EVENINGS = int(os.environ.get("SITCH_TEST_EVENINGS", "0"))
# These read the journal. tests/rules/test_random_play.py plays them through Postgres.
JOURNALED = ("undo", "tick-improvement", "write-note")
# Each pair plays beside a Fighter.
CLASSES = [("wizard", "thief"), ("cleric", "ranger"), ("bard", "druid"), ("paladin", "wizard")]

# Every choice that these make is hypothesis's own, and so is shrunk.
choices = st.randoms(use_true_random=False)
seats = st.integers(0, 3)


def weighted(weights):
    taps = [action for action, n in weights.items() if action not in JOURNALED for _ in range(n)]
    return st.sampled_from(taps)


@cache
def seated(key, playbooks):
    game = MemoryGame(key)
    people = seat_a_party(game, playbooks)
    if key == AW:
        for person in people[1:]:
            person.set(barter=2, sitch_read=True)
        people[1].set(charged=True, charge=4)
    elif key == DW:
        monster(game, "Goblin x2, spear d6, 3 HP, 1 armor")
        monster(game, "Ogre, club b[2d10]+9, 16 HP, 2 armor")
        for person in people[1:]:
            moves = person.profile.playbook.optional_moves
            learn(
                person,
                *(key for key in moves[:8] if not game.table.rules.moves[key].requires),
                level=5,
            )
            person.set(coin=250, xp=11)
    else:
        for person in people[1:]:
            person.do("add-item", {"name": "A rumor"}, character=person.id, group="data-points")
    game.history.clear()
    return game, people


class Evening(RuleBasedStateMachine):
    key = AW
    steps = 0

    @initialize(first=st.integers(0, len(CORE) - 1))
    def sit_down(self, first):
        playbooks = {AW: (CORE[first], CORE[first - 5]), DW: CLASSES[first % len(CLASSES)]}.get(
            self.key, ()
        )
        self.opening, people = seated(self.key, playbooks)
        self.game = self.opening.copy()
        self.people = [person.at(self.game) for person in people]
        self.pieces_before = []

    def play(self, tapped, rng):
        if tapped is None:
            return
        before = self.game.copy()
        random_play.tap(tapped, rng)
        type(self).steps += 1
        if len(self.game.history) > len(before.history):
            self.pieces_before.append(before.snapshot.pieces)
        for law in LAWS:
            law(before, tapped, self.game)

    def someone(self, seat, action, rng):
        self.play(aimed(self.game, self.people[seat], action, rng), rng)

    @rule(seat=seats, action=weighted(random_play.PLAYER), rng=choices)
    def anyone_taps(self, seat, action, rng):
        self.someone(seat, action, rng)

    @rule(action=weighted(random_play.MC), rng=choices)
    def the_mc_taps(self, action, rng):
        self.someone(0, action, rng)

    @rule(seat=seats, rng=choices)
    def someone_rolls_and_answers(self, seat, rng):
        for action in ("roll", "answer", "answer"):
            self.someone(seat, action, rng)

    @rule(seat=seats, rng=choices)
    def an_asked_roll_is_made_from_the_sheet(self, seat, rng):
        self.someone(0, "ask-roll", rng)
        person = self.people[seat]
        for prompt in [prompt for prompt in person.prompts() if prompt.asks == "roll"][-1:]:
            args = {"character": person.id, "move": prompt.scene["move"]}
            self.play(Tapped(person, "roll", args), rng)

    @precondition(lambda self: self.key == AW)
    @rule(seat=st.integers(1, 3), event=st.integers(0, 4), rng=choices)
    def something_rare_happens(self, seat, event, rng):
        person = self.people[seat]
        own = {"character": person.id}
        action, args = [
            ("mark", {"holder": person.id, "track": "experience", "to": 5}),
            ("report-mission", {"character": self.people[1].id, "mission": "scout"}),
            ("roll", {**own, "move": "give-barter"}),
            ("roll", {**own, "move": person.profile.playbook.special or ""}),
            ("switch", {"holder": person.id, "flag": "dead", "on": not person["dead"]}),
        ][event]
        self.play(Tapped(self.game.mc, action, args), rng)
        for answering in (0, 1, seat):
            self.someone(answering, "answer", rng)

    @rule(seat=st.integers(1, 3), rng=choices, data=st.data())
    def a_roll_is_amended_in_two_orders(self, seat, rng, data):
        self.someone(seat, "roll", rng)
        rolls = self.game.table.all(Roll)
        if not rolls or rolls[-1].entry != self.game.snapshot.campaign.version:
            return
        steps = orders.amendments(self.game, rolls[-1])
        shuffled = data.draw(st.permutations(steps))
        one = orders.outcome(self.game, rolls[-1], steps, answering_between=False)
        other = orders.outcome(self.game, rolls[-1], shuffled, answering_between=True)
        assert one == other or None in (one, other)

    @precondition(lambda self: self.key == EPU)
    @rule(seat=st.integers(1, 3), level=st.sampled_from(["minor", "severe", "fatal"]))
    def a_wound_is_tapped_by_mistake(self, seat, level):
        person = self.people[seat].at(self.game.copy())
        if f"wounds:{level}" not in person.sheet.tracks and not person["morph-dead"]:
            for marked in (1, 0):
                person.do("wound", character=person.id, ladder="wounds", level=level, to=marked)
            assert person.snapshot.pieces == self.game.snapshot.pieces

    def teardown(self):
        for pieces in reversed(getattr(self, "pieces_before", [])):
            self.game.take_back_newest()
            assert self.game.snapshot.pieces == pieces


@pytest.mark.parametrize(("key", "evenings"), [(AW, 24), (EPU, 16), (DW, 8)])
def test_any_evening_keeps_to_the_rules_and_comes_off_in_reverse(key, evenings):
    machine = type("Evening", (Evening,), {"key": key})
    run_state_machine_as_test(
        machine,
        settings=settings(
            max_examples=EVENINGS or evenings,
            stateful_step_count=50,
            deadline=None,
            database=None,
            derandomize=not EVENINGS,
            suppress_health_check=list(HealthCheck),
        ),
    )
    assert machine.steps > 15 * evenings
