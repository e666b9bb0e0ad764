"""Ties: their words and counts, and who knows of them."""

import pytest

from rules.engine.relations import ties
from rules.engine.state.pieces import Tie
from rules.engine.state.values import EVERYONE, MC, narrowest
from tests.memory import MemoryGame
from tests.packs.format.test_table_and_relations import CREW
from tests.packs.helpers import extension
from tests.rules.helpers import overheard, recapped, refused, tie
from tests.visitors import OpenPages, view_for

GRUDGES = extension(
    "grudges",
    """relations:
  grudge:
    name: Grudge
    resets_at: 3
    on_reset: [{mark: experience}, {say: "{name} is quits."}]""",
)


@pytest.fixture
def crew():
    game = MemoryGame(packs=[CREW, GRUDGES])
    return game, game.blank("Rook"), game.blank("Ash")


def reading(game):
    return [(ties.words(game.table, each), each.value) for each in game.table.all(Tie)]


@pytest.mark.parametrize(
    ("audiences", "left"),
    [
        ([], EVERYONE),
        ([EVERYONE, "seat-2", "seat-2"], "seat-2"),
        (["seat-2", MC], MC),
        (["seat-2", "seat-3"], MC),
        (["seat-2", "only:seat-2"], "only:seat-2"),
    ],
)
def test_what_is_made_of_secrets_is_for_those_who_may_see_them_all(audiences, left):
    assert narrowest(audiences) == left


def test_a_number_among_the_words_is_the_count_and_follows_it(crew):
    game, rook, ash = crew
    debt = tie(rook, rook, ash, "owes 3 barter")
    assert reading(game) == [("owes 3 barter", 3)]
    rook.do("count-tie", tie=debt.id, step=-1)
    assert game.said == "Rook → Ash: owes 2 barter (was 3)"
    for typed, then in (
        ({"value": 5}, ("owes 5 barter", 5)),
        ({"text": "owes 12 barter by spring"}, ("owes 12 barter by spring", 12)),
        ({"text": "still owes 12 barter", "value": 4}, ("still owes 4 barter", 4)),
        ({"text": "is square"}, ("is square", 0)),
        ({"text": "took my 9mm at 3:00"}, ("took my 9mm at 3:00", 0)),
        ({"text": "shared cell 12", "value": 2}, ("2 · shared cell 12", 2)),
        ({}, ("2 · shared cell 12", 2)),
    ):
        rook.do("edit-tie", typed, tie=debt.id)
        assert reading(game) == [then]


def test_a_count_by_hand_goes_through_zero_and_back(crew):
    game, rook, ash = crew
    strings, grudge = tie(rook, rook, ash, relation="strings"), tie(rook, rook, ash, "hm", value=-2)
    for each, step in ((strings, -1), (strings, 1), (grudge, -1)):
        rook.do("count-tie", tie=each.id, step=step)
    assert reading(game) == [("Strings 1", 1), ("−3 · hm", -3)]


def test_a_relation_is_written_short_of_its_reset_and_an_npc_reaches_it(crew):
    game, rook, _ = crew
    foster = game.threat("Foster", visibility="shown")
    with refused("bad-number", "0 to 2"):
        tie(game.mc, foster, rook, relation="grudge", value=3)
    grudge = tie(game.mc, foster, rook, relation="grudge", value=2)
    game.mc.do("count-tie", tie=grudge.id, step=1)
    assert reading(game) == [("Grudge 0", 0)]


def test_the_reset_of_a_secret_tie_is_told_in_secret(crew):
    game, rook, ash = crew
    grudge = tie(game.mc, rook, ash, relation="grudge", value=2, readers="mc")
    game.mc.do("count-tie", tie=grudge.id, step=1)
    assert "Rook is quits." in game.said
    assert {line["audience"] for line in game.history[-1].lines} == {MC}


def test_revealing_a_relation_cannot_double_an_open_one(crew):
    game, rook, ash = crew
    secret = tie(game.mc, rook, ash, relation="strings", readers="mc")
    rook.roll("hook", whom=ash.id)
    with refused("tie-exists"):
        game.mc.do("edit-tie", {"readers": "open"}, tie=secret.id)


def test_a_private_relation_warns_of_rolls_and_stays_private_through_zero(crew):
    game, rook, ash = crew
    strings = tie(rook, rook, ash, relation="strings", readers="player")
    fields = {field.name: field for field in rook.question("edit-tie", tie=strings.id).fields}
    assert "A roll that adds it shows" in fields["readers"].hint
    rook.roll("pull", 2, whom=ash.id)
    rook.roll("hook", whom=ash.id)
    (kept,) = game.table.all(Tie)
    assert (kept.value, game.table.audience(kept)) == (2, rook.seat.key)


def test_players_can_neither_hide_nor_detect_a_tie_between_npcs(crew):
    game, rook, ash = crew
    one, other = (game.threat(name, visibility="shown") for name in ("Foster", "Dremmer"))
    known = tie(game.mc, one, other, "works for")
    rook.do("edit-tie", {"readers": "player"}, tie=known.id)
    tie(rook, one, other, relation="strings", readers="player")
    tie(ash, one, other, relation="strings")
    assert [each.readers for each in game.table.all(Tie)] == [EVERYONE, rook.seat.key, EVERYONE]


def test_a_new_tie_starts_from_whoever_was_asked_for(crew):
    game, rook, ash = crew
    foster = game.threat("Foster", visibility="shown")

    def ends(person, owner):
        return [field.value[0] for field in person.question("add-tie", owner=owner.id).fields[:2]]

    assert ends(ash, foster) == [foster.id, ash.id]
    game.mc.do("retire", character=ash.id, retired=1)
    assert ends(game.mc, ash) == [ash.id, rook.id]


@pytest.mark.parametrize("opened_to", ["player", "open"])
def test_undoing_a_reveal_leaves_no_words_in_a_players_log(db, game, mc, rook, marlow, opened_to):
    secret = tie(mc, rook, marlow, "Zqfather", value=1, readers="mc")
    mc.do("edit-tie", {"text": "Zqson", "value": 2, "readers": opened_to}, tie=secret.id)
    mc.undo()
    assert "Zq" not in overheard(game, rook) + overheard(game, marlow)


def test_words_written_in_the_open_by_mistake_go_with_their_undo(db, game, mc, rook, marlow):
    tie(rook, rook, marlow, "Zqowes 2 lives")
    rook.undo()
    assert "Zq" in overheard(game, rook)
    assert "Zq" not in overheard(game, marlow)


def test_a_recap_leaves_out_a_tie_that_has_become_secret(db, game, mc, rook, marlow):
    game.start_session()
    debt = tie(mc, rook, marlow, "owes 2 lives")
    assert "Rook → Marlow: owes 2 lives" in recapped(marlow)
    mc.do("edit-tie", {"readers": "mc"}, tie=debt.id)
    assert "lives" not in "".join(recapped(marlow))


def test_a_private_tie_goes_with_its_character_to_a_new_player(db, game, mc, rook, marlow):
    tie(rook, rook, marlow, "Zqsecret", readers="player")
    watching = OpenPages(marlow.seat)
    mc.do("hand-over", {"seat": "nobody"}, character=rook.id)
    assert view_for(rook.seat).table.all(Tie) == []
    assert "Zqsecret" not in "".join(watching.frames())
    mc.do("hand-over", {"seat": marlow.seat.key}, character=rook.id)
    assert "Zqsecret" in "".join(watching.frames())
