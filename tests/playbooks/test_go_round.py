import pytest

from rules.engine.core import prompts
from rules.engine.state.pieces import Tie
from tests.memory import MemoryGame, rules_of
from tests.packs.helpers import extension
from tests.playbooks.helpers import CORE, answer_everything, asked
from tests.rules.helpers import refused, tie
from tests.table import AW

# For each playbook: its answers about A, B, C and D, what it then tells each of them, and what it
# writes for each when all four tell it −1.
TURNS = {
    "angel": ("tell:saved A, tell:companion B, tell:doomed C", [2, 2, -1, 1], [-2, -2, -2, -2]),
    "battlebabe": ("hear:distrusted A", [1, 1, 1, 1], [3, -1, -1, -1]),
    "brainer": ("hear:slept A, hear:watched B, hear:dislikes C", [-1, -1, -1, -1], [3, 3, 3, 0]),
    "chopper": ("hear:defied A", [1, 1, 1, 1], [0, -2, -2, -2]),
    "driver": ("tell:companion A, tell:rescuer B", [2, 2, 1, 1], [-2, -2, -2, -2]),
    "gunlugger": (
        "tell:fought A, tell:abandoned B, tell:prettiest C, hear:smartest A",
        [2, -2, 2, 0],
        [0, -1, -1, -1],
    ),
    "hardholder": ("hear:associate A, hear:betrayer B", [1, 1, 1, 1], [0, 3, -1, -1]),
    "hocus": ("tell:followers AB, hear:soul C", [2, 2, 0, 0], [0, 0, 3, 0]),
    "operator": ("tell:came-through A, tell:let-down B", [2, -1, 1, 1], [0, 0, 0, 0]),
    "savvyhead": ("tell:strangest A, hear:trouble B", [1, -1, -1, -1], [-2, 0, -2, -2]),
    "skinner": (
        "tell:friend A, tell:lover B, tell:smitten C, hear:favored AD",
        [2, 1, -1, 0],
        [0, -2, -2, 0],
    ),
}


def go(person, **named):
    """Answer the go-round. `tell_saved=rook` names Rook for the question `tell:saved`."""
    answers = {key.replace("_", ":"): getattr(who, "id", who) for key, who in named.items()}
    person.answer("go-round", **answers)


@pytest.mark.parametrize("playbook", CORE)
def test_each_playbook_tells_and_hears_by_its_own_numbers(game, playbook):
    ash, others = game.player("Ash", playbook), {name: game.blank(name) for name in "ABCD"}
    game.mc.do("go-round")
    script, told, written = TURNS[playbook]
    pairs = (answer.split() for answer in script.split(", "))
    ash.answer("go-round", **{key: [others[n].id for n in names] for key, names in pairs})
    for other in others.values():
        other.answer("go-round", **{f"tell:{ash.id}": -1})
    assert [other.hx(ash) for other in others.values()] == told
    assert [ash.hx(other) for other in others.values()] == written


@pytest.fixture
def table(game, gabi):
    """An Angel, a Gunlugger and a Brainer who have been round, beside the dolphin."""
    angel, gun, brainer = (
        game.player(key.title(), key) for key in ("angel", "gunlugger", "brainer")
    )
    game.mc.do("go-round")
    go(brainer, hear_slept=gun)
    go(angel, tell_saved=gun)
    go(gun, tell_abandoned=angel, tell_prettiest=brainer, hear_smartest=angel)
    return angel, gun, brainer


def test_both_directions_are_worked_out_and_the_dolphin_stays_at_minus_two(table, gabi):
    angel, gun, brainer = table
    assert (angel.hx(gun), angel.hx(brainer)) == (-2 - 1, -1 - 1)
    assert (gun.hx(angel), gun.hx(brainer)) == (2 + 1, -1)
    assert (brainer.hx(angel), brainer.hx(gun)) == (1 + 1, 3)
    assert {hx for other in table for hx in (gabi.hx(other), other.hx(gabi))} == {-2}
    assert not any("history" in title for title in gabi.waiting)


def test_highlights_follow_from_the_highest_hx_and_from_the_mc(game, table, gabi):
    angel, gun, _ = table
    angel.answer("highlight", stat="hot")
    assert "hot" not in [option.key for option in asked(game.mc, "highlight", gun.id).options]
    game.mc.answer("highlight", gun.id, stat="weird")
    assert set(gun.sheet.highlights.values()) == {"hot", "weird"}
    assert "Highlight a stat for Brainer" in gun.waiting
    assert "Highlight a stat for Gabi" not in game.mc.waiting


def test_a_latecomer_goes_round_with_everyone_and_earlier_numbers_stay(game, table, gabi):
    angel, gun, brainer = table
    answer_everything(game)
    late = game.player("Late", "hardholder")
    assert angel.waiting == ["Your history with Late"]
    go(late, tell_="reserved", hear_betrayer=brainer)
    for person in table:
        go(person)
    assert [late.hx(other) for other in (*table, gabi)] == [1, 0, 3, -2]
    assert [other.hx(late) for other in (*table, gabi)] == [-1, 0, 1, -2]
    assert (gun.hx(angel), brainer.hx(gun)) == (3, 3)
    assert game.mc.waiting == ["Highlight a stat for Late"]


def test_a_turn_must_name_someone_and_nobody_twice(game, rook, marlow):
    angel = game.player("Ash", "angel")
    game.mc.do("go-round")
    with refused("wrong-count"):
        go(angel)
    with refused("same-person"):
        go(angel, tell_saved=rook, tell_doomed=rook)


def test_someone_alone_with_the_dolphin_goes_straight_to_highlights(game, gabi):
    angel = game.player("Ash", "angel")
    game.mc.do("go-round")
    assert (angel.waiting, gabi.waiting) == ([], ["Highlight a stat for Ash"])


def test_a_lone_question_takes_one_pick_and_the_top_says_how_many_to_answer(game, rook, marlow):
    gun = game.player("Ash", "gunlugger")
    game.mc.do("go-round")
    _, question = prompts.opened(gun.table, gun.prompt("go-round"))
    assert [(field.least, field.most) for field in question.fields] == [(0, 1)] * 3 + [(1, 1)]
    assert question.text.startswith(
        "Answer at least 1 of the first 3 questions. Answer the last question."
    )


def test_answers_become_ties_once_and_go_with_the_answer():
    game = MemoryGame()
    gun, ash, bo = game.player("Gun", "gunlugger"), game.blank("Ash"), game.blank("Bo")
    tie(gun, gun, bo, "the smartest of us")
    game.mc.do("go-round")
    go(gun, tell_abandoned=ash, hear_smartest=bo)
    game.mc.do("go-round")
    assert [(each.owner, each.other, each.text) for each in game.table.all(Tie)] == [
        (gun.id, bo.id, "the smartest of us"),
        (gun.id, ash.id, "left me to bleed"),
    ]
    while any(played.action == "answer" for played in game.history[-2:]):
        game.take_back_newest()
    assert len(game.table.all(Tie)) == 1


def test_every_bundled_question_has_short_words_for_its_tie():
    setups = [playbook.hx for playbook in rules_of(AW).playbooks.values() if playbook.hx]
    asked = [
        q for setup in setups for turn in (setup.tell, setup.hear) for q in turn.questions.values()
    ]
    assert asked
    assert all(0 < len(question.tie) < 30 for question in asked)


def test_a_question_with_no_words_for_its_tie_gives_its_own():
    questions = "{a: {name: 'Who sold you out?', hx: 1}, b: {name: 'Whom do you fear?', hx: 1}}"
    book = f"playbooks:\n  rat: {{name: Rat, hx: {{tell: {{questions: {questions}}}}}}}"
    game = MemoryGame(packs=[extension("rats", book)])
    rat, ash, bo = game.player("Rat", "rat"), game.blank("Ash"), game.blank("Bo")
    game.mc.do("go-round")
    go(rat, tell_a=ash, tell_b=bo)
    assert [each.text for each in game.table.all(Tie)] == ["sold you out", "Whom do you fear?"]
