"""Random fights, dense in buildings, vehicles and suits, on a table in memory."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rules.engine.combat import battles, by_hand, ticks
from rules.engine.combat.attacks import DealingHarm
from rules.engine.core import prompts
from rules.engine.state.pieces import Holder, Prompt
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from tests.memory import MemoryGame
from tests.properties import combat
from tests.rules.helpers import start_battle

# Kinds of prompt whose answer deals harm.
BLOWS = ("fire", "attack")


@pytest.fixture
def battlefield():
    game = MemoryGame()
    gabi, rook = game.dolphin(), game.blank("Rook")
    gabi.set(charged=True, harm_shrugged=1)
    rook.set(armor=1, harm_forward=1)
    game.player("Dog", "driver")
    game.player("Rice", "chopper")
    game.threat("Shed", "building")
    enemies = [
        game.threat("Luis"),
        game.threat("Dremmer", "threat", harm=3, armor=1),
        game.threat("Raiders", "gang", harm=2, size=2),
        game.threat("Truck", "vehicle", harm=4, armor=2),
    ]
    game.mc.do("give-suit", holder=enemies[0].id)
    start_battle(game, 2, enemies)
    return game.table


def filled_in(draw, ask):
    """Answer a live form as a person does, until it has no new field. Also gives its last state."""
    posted = {}
    while True:
        question = ask(posted)
        new = [field for field in question.fields if field.name not in posted]
        if not new:
            return posted, question
        posted = posted | {field.name: draw(answers_to(field)) for field in new}


def answers_to(field):
    keys = [option.key for option in field.options]
    if field.kind == "pick":
        most = min(field.most, 3)
        options = st.sampled_from(keys) if keys else st.nothing()
        return st.lists(options, min_size=field.least, max_size=most, unique=True)
    typed = {"number": ["3", "", "1", "4", "7", "10"], "text": ["", "", "ap", "resonant", "s-harm"]}
    return st.sampled_from(typed.get(field.kind, keys)).map(lambda answer: [answer])


def deal_harm(draw, table):
    posted, question = filled_in(draw, lambda posted: DealingHarm(table, posted).question())
    assert not table.changes(), "asking changed something"
    DealingHarm(table, posted).deal(question.read(table, posted))
    return question.preview


def answer(draw, table):
    waiting = table.where(Prompt, lambda prompt: prompt.asks in (*BLOWS, "debility"))
    if not waiting:
        return None
    prompt = draw(st.sampled_from(waiting))
    posted, question = filled_in(draw, lambda posted: prompts.opened(table, prompt, posted)[1])
    prompts.answer(table, prompt, posted)
    return question.preview if prompt.asks in BLOWS else None


def next_tick(draw, table):
    ticks.next_tick(table, battles.segments(table))


def heal(draw, table):
    sheet = table.get(Holder, draw(st.sampled_from([sheet.id for sheet in table.party()])))
    by_hand.set_track(table, sheet, "harm", draw(st.integers(0, 5)))


@settings(
    max_examples=25,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(data=st.data())
def test_any_fight_keeps_to_the_rules(battlefield, data):
    before = battlefield
    for _ in range(10):
        table = before.trial()
        step = data.draw(st.sampled_from([deal_harm, deal_harm, answer, next_tick, heal]))
        try:
            preview = step(data.draw, table)
        except Refusal:
            continue
        after = Table(table.rules, table.pieces(), serial=table.serial)
        if preview is not None:
            combat.the_preview_is_what_happened(preview, before, after)
            combat.one_roll_and_one_offer_to_a_blow(before, after)
        for holds in combat.ALWAYS:
            holds(after)
        before = after
