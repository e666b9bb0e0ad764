"""Moves from other playbooks, and changing playbook."""

import pytest

from rules.engine.characters import improvements
from tests.playbooks.helpers import (
    CORE,
    DOLPHIN,
    answer_everything,
    asked,
    improve,
    kit_keys,
    learn,
    what_if,
)
from tests.rules.helpers import refused

EVERY = [*CORE, DOLPHIN]
BORROW = "A move from another playbook"
# The kits that a move brings to someone who has none.
BRINGS = {
    "infirmary": ["infirmary"],
    "pack-alpha": ["gang"],
    "fucking-thieves": ["gang"],
    "a-no-shit-driver": ["car"],
    "collector": ["car", "car"],
    "my-other-car-is-a-tank": ["tank"],
    "prepared-for-the-inevitable": ["first-aid-kit"],
    "leadership": ["gang"],
    "wealth": ["holding"],
    "fortunes": ["followers"],
    "moonlighting": ["gigs"],
    "realitys-fraying-edge": ["workspace"],
}
# The kit that marks out each playbook, and how many of its moves a character starts with.
SIGNATURE = {
    "angel": ("angel-kit", 2),
    "battlebabe": ("custom-weapon", 2),
    "brainer": ("brainer-gear", 2),
    "chopper": ("bike", 2),
    "driver": ("car", 2),
    "gunlugger": ("arsenal", 3),
    "hardholder": ("holding", 2),
    "hocus": ("followers", 3),
    "operator": ("gigs", 2),
    "savvyhead": ("workspace", 2),
    "skinner": ("skinner-gear", 2),
}


def test_the_dolphin_can_borrow_every_core_move_with_all_that_it_needs(game, gabi):
    improve(gabi, BORROW)
    moves = [option.key for option in asked(gabi, "other-move").options]
    assert len(moves) == 57
    for move in moves:
        with what_if(game):
            gabi.answer("other-move", moves=move)
            answer_everything(game)
            assert move in gabi.profile.moves
            assert kit_keys(gabi) == BRINGS.get(move, []), move


def test_a_core_playbook_can_borrow_the_dolphins_missions_without_a_suit(game):
    ash = game.player("Ash", "gunlugger")
    improve(ash, BORROW)
    ash.answer("other-move", moves="agent-combatant")
    assert ("agent-combatant" in ash.profile.moves, ash.suit) == (True, None)


def test_a_borrowed_move_uses_the_gang_that_is_there_already(game):
    ash = game.player("Ash", "hardholder")
    learn(ash, "pack-alpha")
    assert kit_keys(ash) == ["holding"]


def test_the_gigs_improvement_gives_two_gigs_and_is_refused_to_one_who_has_them(game):
    ash, line = game.player("Ash", "angel"), "Two gigs and Moonlighting"
    with what_if(game):
        improve(ash, line)
        ash.answer("kit")
        assert (ash.kit("gigs").picks, ash["juggling"]) == (
            {"paying": ["bodyguarding", "raiding"]},
            2,
        )
    learn(ash, "moonlighting")
    with refused("option-refused", saying="has that already"):
        improve(ash, line)


def ready_to_change(person):
    for slot in improvements.slots(person.profile)[:5]:
        person.do("tick-improvement", character=person.id, line=slot.key, taken=True)
    improve(person, "Change to another playbook")


@pytest.mark.parametrize("old", EVERY)
def test_a_playbook_can_be_changed_for_every_other(game, rook, old):
    ash = game.dolphin("Ash") if old == DOLPHIN else game.player("Ash", old)
    ash.set_hx(rook, 2)
    ready_to_change(ash)
    before, had = ash.sheet, kit_keys(ash)
    for new in (key for key in EVERY if key != old):
        with what_if(game):
            ash.answer("playbook", playbook=new)
            answer_everything(game)
            profile, sheet = ash.profile, ash.sheet
            assert (sheet.playbook, sheet.stats, ash.hx(rook)) == (new, before.stats, 2)
            specials = [key for key, move in profile.moves.items() if "special" in move.tags]
            assert specials == ["smm-special" if new == DOLPHIN else f"{new}-special"]
            kit, moves = SIGNATURE.get(new, (None, 2))
            assert sheet.moves[:-moves] == before.moves
            assert {*had, *filter(None, [kit])} <= set(kit_keys(ash))
            assert bool(profile.suit) == (DOLPHIN in (old, new))
            assert ("food" in profile.tracks) == (new == DOLPHIN)
            assert not any(slot.taken for slot in improvements.slots(profile)[:10])


def test_someone_who_becomes_the_dolphin_builds_a_suit_and_plays_it(game):
    ash = game.player("Ash", "gunlugger")
    ready_to_change(ash)
    ash.answer("playbook", playbook=DOLPHIN)
    slots = ["heavy-armor", "pinpoint", "magnefusion", "improved-reactor"]
    answers = {"configuration": "assault", **{f"slot{n}": key for n, key in enumerate(slots)}}
    ash.do("build-suit", answers, suit=ash.suit.id)
    assert ash.roll("charge-up", "7").total == 7 + 3
    game.start_session()
    assert ash["food"] == 1
