"""Each playbook, from creation through every move and every improvement."""

import re
from collections import Counter
from itertools import product

import pytest

from rules.engine.characters import improvements, move_picks
from rules.engine.state.pieces import Prompt
from rules.packs import bundled
from tests.playbooks.helpers import (
    CORE,
    DOLPHIN,
    MISS,
    STATS,
    STRONG,
    WEAK,
    answer_everything,
    asked,
    first_answers,
    improve,
    kit_keys,
    learn,
    roll_total,
    step,
    what_if,
)

STAT_LINES = {
    "angel": [(1, 0, 1, 2, -1), (1, 1, 0, 2, -1), (-1, 1, 0, 2, 1), (2, 0, -1, 2, -1)],
    "battlebabe": [(3, -1, 1, 1, 0), (3, -1, 2, 0, -1), (3, -2, 1, 1, 1), (3, 0, 1, 1, -1)],
    "brainer": [(1, 1, -2, 1, 2), (0, 0, 1, 0, 2), (1, -2, -1, 2, 2), (2, -1, -1, 0, 2)],
    "chopper": [(1, 2, -1, 1, 0), (1, 2, 1, 0, -1), (1, 2, 0, 1, -1), (2, 2, -1, 0, -1)],
    "driver": [(0, -1, 1, 2, 0), (1, 0, 0, 2, -1), (0, 1, -1, 2, -1), (1, -2, 0, 2, 1)],
    "gunlugger": [(1, 2, -1, 1, 0), (-1, 2, -2, 1, 2), (1, 2, -2, 2, -1), (2, 2, -2, 0, 0)],
    "hardholder": [(-1, 2, 1, 1, 0), (1, 2, 1, 1, -2), (-2, 2, 0, 2, 0), (0, 2, 1, -1, 1)],
    "hocus": [(0, 1, -1, 1, 2), (1, -1, 1, 0, 2), (-1, 1, 0, 1, 2), (1, 0, 1, -1, 2)],
    "operator": [(2, 0, -1, 2, -1), (2, 1, 1, 0, -1), (2, -1, 1, 1, 0), (2, 1, 0, 1, -1)],
    "savvyhead": [(-1, 0, 1, 1, 2), (0, -1, -1, 2, 2), (1, -1, 0, 1, 2), (1, 1, -1, 0, 2)],
    "skinner": [(1, -1, 2, 1, 0), (0, 0, 2, 0, 1), (-1, 0, 2, 2, -1), (1, 1, 2, 1, -2)],
}
# Moves held at first, moves in the playbook, barter, and armor with the first options.
STARTS = {
    "angel": (2, 6, 1, 0),
    "battlebabe": (2, 6, 2, 0),
    "brainer": (2, 6, 5, 0),
    "chopper": (2, 2, 0, 1),
    "driver": (2, 6, 2, 0),
    "gunlugger": (3, 7, 1, 2),
    "hardholder": (2, 2, 0, 0),
    "hocus": (3, 6, 2, 0),
    "operator": (2, 5, 1, 0),
    "savvyhead": (2, 6, 3, 0),
    "skinner": (2, 5, 1, 0),
}
# The stat lines of the first list with their caps, and the kits that its other lines bring.
GROWTH = {
    "angel": ("sharp3 cool2 hard2 hard2 weird2", "gigs"),
    "battlebabe": ("hard2 hot2 sharp2 weird2", "gigs gang"),
    "brainer": ("cool2 sharp2 hard2 hard2", "gigs holding"),
    "chopper": ("hard3 cool2 sharp2 weird2 weird2", "gigs holding"),
    "driver": ("cool2 hard2 hot2 weird2", "gigs garage"),
    "gunlugger": ("cool2 sharp2 weird2", "gigs holding gang"),
    "hardholder": ("hard3 weird2 cool2 hot2 sharp2", ""),
    "hocus": ("cool2 hard2 sharp2", "holding"),
    "operator": ("cool3 hard2 sharp2", ""),
    "savvyhead": ("cool2 hard2 sharp2", "gigs gang"),
    "skinner": ("cool2 cool2 hard2 sharp2", "gigs followers"),
}
# The harm that a patient needs before the kit can be used on them.
PATIENT = {"stabilize": 4, "speed-recovery": 1, "revive": 6}


def test_no_two_bundled_packs_define_the_same_key():
    sections = "moves choices kits flags tracks lists weapons improvements playbooks requirements"
    for parts in bundled.games().values():
        keys = Counter(
            (section, key)
            for part in parts
            for section in sections.split()
            for key in part.data.get(section, {})
        )
        assert [key for key, count in keys.items() if count > 1] == []


@pytest.mark.parametrize("playbook", CORE)
def test_creation_gives_each_stat_line_and_the_starting_belongings(game, playbook):
    ash = game.join("Ash")
    step(ash, playbook=playbook)
    step(ash, name="Ash")
    for n, line in enumerate(STAT_LINES[playbook]):
        with what_if(game):
            step(ash, line=n)
            assert tuple(ash.sheet.stats[stat] for stat in STATS) == line
    ash.create()
    held = len(ash.sheet.moves)
    listed = held + len(move_picks.playbook_moves(ash.profile, own=True))
    assert (held, listed, ash["barter"], ash["armor"]) == STARTS[playbook]
    assert f"{playbook}-special" in ash.profile.moves
    assert ash.waiting == []


@pytest.mark.parametrize("playbook", CORE)
def test_every_move_gives_the_hold_and_the_picks_that_its_result_promises(game, rook, playbook):
    ash = game.player("Ash", playbook)
    learn(ash, *(option.key for option in move_picks.playbook_moves(ash.profile, own=True)))
    answer_everything(game)
    moves = {key: m for key, m in ash.profile.moves.items() if m.results and not m.common}
    assert moves
    for (key, move), total in product(moves.items(), (STRONG, WEAK, MISS)):
        with what_if(game):
            rook.set(harm=PATIENT.get(key, 0))
            answers = first_answers(ash.question("roll", character=ash.id, move=key))
            answers = {name: answers[name] for name in move.asks} | {"target": rook.id}
            text = roll_total(ash, key, total, **answers).text
            held = re.match(r"Hold (\d)", text)
            extra = ash["brain-hold"] if "brainer" in move.tags else 0
            assert sum(ash.sheet.holds.values()) == (int(held[1]) + extra if held else 0), text
            if picks := re.search(r"(?:Ask|picks|Choose) (one|two|three)\b", text):
                asked_for = [p.data["most"] for p in game.table.all(Prompt) if p.asks == "choice"]
                assert asked_for[0] == ("one", "two", "three").index(picks[1]) + 1 + extra, text
            answer_everything(game)
            for hold, count in ash.sheet.holds.items():
                question = ash.question("spend-hold", character=ash.id, hold=hold)
                ash.do("spend-hold", first_answers(question), character=ash.id, hold=hold)
                assert ash.sheet.holds.get(hold, 0) == count - 1


@pytest.mark.parametrize("playbook", CORE)
def test_every_improvement_can_be_taken_once(game, playbook):
    ash = game.player("Ash", playbook)
    ash.do("edit-character", {f"stat:{stat}": -1 for stat in STATS}, character=ash.id)
    raises, kits = (text.split() for text in GROWTH[playbook])
    slots = improvements.slots(ash.profile)
    first, later = slots[:10], slots[10:]
    assert [slot.later for slot in slots] == [False] * 10 + [True] * 6
    names = [slot.improvement.name for slot in first]
    assert names[: len(raises)] == [f"+1 {line[:-1]} (max +{line[-1]})" for line in raises]
    assert names.count("A move from another playbook") == 2

    for name in names:
        before = {stat: ash[stat] for stat in STATS}, len(ash.sheet.moves)
        improve(ash, name)
        if "another playbook" in name:
            lenders = {option.group for option in asked(ash, "other-move").options}
            others = [key for key in (*CORE, DOLPHIN) if key != playbook]
            assert lenders == {game.table.rules.playbooks[key].name for key in others}
        answer_everything(game)
        if name.startswith("+1"):
            assert ash[name.split()[1]] == before[0][name.split()[1]] + 1
        elif " move " in name:
            assert len(ash.sheet.moves) == before[1] + 1
    assert set(kits) <= set(kit_keys(ash))
    assert all(slot.taken for slot in improvements.slots(ash.profile)[:10])

    any_stat, retire, second, change, three, four = (slot.improvement.name for slot in later)
    cool = ash["cool"]
    for name in (any_stat, three, four, second, change, retire):
        improve(ash, name)
        answer_everything(game)
    assert ash["cool"] == cool + 1
    assert len(ash.sheet.advanced) == 7
    assert ash.sheet.playbook != playbook
    assert ash.sheet.retired
