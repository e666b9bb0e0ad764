"""Triggers that a roll sets off, and effects for everyone."""

import pytest

from rules.engine.state.pieces import Prompt
from tests.memory import MemoryGame
from tests.packs.helpers import extension, refusal_in_game

LESSONS = extension(
    "lessons",
    """tracks:
  lessons: {name: Lessons, common: true, shape: boxes, max: 5}
  glory: {name: Glory, common: true, shape: counter, max: 9}
  sweat: {name: Sweat, common: true, shape: counter, max: 9}
flags:
  charm:
    name: Charm
    triggers: [{event: miss, effects: [{lose: charm}, {mark: glory, by: 3}]}]
everyone:
  triggers:
    - {event: miss, effects: [{mark: lessons}]}
    - {event: hit, to: leap, effects: [{mark: glory}]}
    - {event: strong hit, to: leap, effects: [{mark: glory}]}
    - {event: cool rolled, effects: [{mark: sweat}]}
  boosts: [{name: Push, add: 3}]
table:
  name: The band
  triggers: [{event: session ends, effects: [{ask: tales, who: mc}]}]
choices:
  tales:
    name: What did the band do?
    options: {found: {name: Found something, effects: [{mark: lessons, who: everyone}]}}
  share:
    name: Take a share?
    options: {take: {name: Take it, effects: [{mark: glory}]}}
moves:
  leap:
    name: Leap
    common: true
    roll: cool
    results: &plainly {10+: {text: Yes.}, 7-9: {text: Barely.}, 6-: {text: No.}}
  fate: {name: Fate, common: true, plain: true, roll: cool, results: *plainly}
  rouse:
    name: Rouse
    common: true
    roll: 0
    results:
      10+: {text: All share., effects: [{ask: share, who: everyone}]}
      7-9: {text: The others glow., effects: [{mark: glory, by: 2, who: others}]}
      6-: {text: All sweat., effects: [{mark: sweat, who: everyone, when: not charm}]}""",
)


@pytest.fixture
def band():
    game = MemoryGame(packs=[LESSONS])
    return game, game.blank("Rook"), game.blank("Ash")


def marks(person):
    return person["lessons"], person["glory"], person["sweat"]


def push(person, roll):
    person.do("boost", roll=roll.id, boost="Push")


@pytest.mark.parametrize(("dice", "marked"), [(6, (1, 0, 1)), (7, (0, 1, 1)), (10, (0, 2, 1))])
def test_each_grade_and_the_stat_set_off_their_triggers(band, dice, marked):
    _, rook, ash = band
    rook.roll("leap", dice)
    assert (marks(rook), marks(ash)) == (marked, (0, 0, 0))


def test_a_bare_stat_can_miss_and_a_plain_roll_cannot(band):
    _, rook, _ = band
    rook.roll("fate", 2)
    assert marks(rook) == (0, 0, 0)
    rook.roll("stat:hard", 2)
    rook.roll("stat:hard", 12)
    assert marks(rook) == (1, 0, 0)


def test_help_takes_back_what_a_miss_gave_and_undo_returns_it(band):
    game, rook, ash = band
    roll = rook.roll("leap", 6)
    missed = game.snapshot.pieces
    ash.roll("help", 12, on=roll.id)
    assert marks(rook) == (0, 1, 1)
    game.take_back_newest()
    assert game.snapshot.pieces == missed


def test_a_trigger_that_left_the_sheet_as_it_ran_is_still_taken_back(band):
    _, rook, _ = band
    rook.do("switch", holder=rook.id, flag="charm", on=1)
    roll = rook.roll("stat:hard", 6)
    assert (marks(rook), rook.sheet.flags) == ((1, 3, 0), {})
    push(rook, roll)
    assert (marks(rook), rook.sheet.flags) == ((0, 0, 0), {"charm": True})


def test_after_play_has_moved_on_only_that_rolls_part_changes(band):
    game, rook, _ = band
    missed = rook.roll("leap", 6)
    barely = rook.roll("leap", 7)
    rook.roll("leap", 2)
    rook.roll("leap", 7)
    assert marks(rook) == (2, 2, 4)
    push(rook, missed)
    assert marks(rook) == (1, 3, 4)
    push(rook, barely)
    assert marks(rook) == (1, 4, 4)
    assert game.table.all(Prompt) == []


def test_an_effect_for_several_goes_by_each_ones_own_conditions(band):
    game, rook, ash = band
    lark = game.blank("Lark")
    lark.do("switch", holder=lark.id, flag="charm", on=1)
    roll = rook.roll("rouse", 6)
    assert [each["sweat"] for each in (rook, ash, lark)] == [1, 1, 0]
    ash.do("mark", holder=ash.id, track="sweat", to=5)
    push(rook, roll)
    assert [marks(each) for each in (rook, ash, lark)] == [(0, 0, 0), (0, 2, 4), (0, 2, 0)]


def test_everyone_who_is_asked_answers_for_themselves(band):
    game, rook, ash = band
    rook.roll("rouse", 10)
    assert [prompt.owner for prompt in game.table.all(Prompt)] == [rook.id, ash.id]
    ash.do("answer", {"picks": "take"}, prompt=game.table.of(Prompt, ash.id)[0].id)
    assert (rook["glory"], ash["glory"]) == (0, 1)


def test_the_tables_question_is_asked_once_and_passes_over_whoever_was_away(band):
    game, rook, ash = band
    lark = game.blank("Lark")
    game.mc.do("start-session", {"present": [rook.id, lark.id]}, seen=0)
    game.mc.do("end-session", {}, seen=1)
    (asked,) = [prompt for prompt in game.table.all(Prompt) if prompt.for_mc]
    game.mc.do("answer", {"picks": "found"}, prompt=asked.id)
    assert [each["lessons"] for each in (rook, ash, lark)] == [1, 0, 1]


def test_what_could_do_nothing_is_refused():
    for old, new, cause in [
        ("{mark: lessons, who: everyone}", "{mark: lessons}", "give it `who: everyone`"),
        ("event: hit, to", "event: session ends, to", "`to` goes with the event of a roll"),
        ("cool rolled", "cooll rolled", "“cool rolled”"),
    ]:
        assert cause in refusal_in_game(LESSONS.replace(old, new))


def with_two_tiers(grade=""):
    tiers = "{7+: {text: Yes., effects: [{mark: barter}]" + grade + "}, 6-: {text: No.}}"
    short = extension("short", f"moves: {{leap: {{results: {tiers}}}}}")
    return MemoryGame(packs=[LESSONS, short]).blank("Rook")


@pytest.mark.parametrize(
    ("named", "total", "grade", "glory"),
    [("", 9, "weak", 1), ("", 10, "strong", 2), (", grade: weak", 10, "weak", 1)],
)
def test_a_tier_that_holds_every_hit_is_graded_by_the_total(named, total, grade, glory):
    rook = with_two_tiers(named)
    assert (rook.roll("leap", total).grade, rook["glory"]) == (grade, glory)


def test_a_boost_makes_a_strong_hit_within_one_tier_and_its_effects_count_once():
    rook = with_two_tiers()
    barter, roll = rook["barter"], rook.roll("leap", 8)
    rook.do("boost", roll=roll.id, boost=roll.offers[0])
    assert (rook.last_roll.grade, rook["glory"], rook["barter"]) == ("strong", 2, barter + 1)
