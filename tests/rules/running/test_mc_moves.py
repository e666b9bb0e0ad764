"""What the dashboard offers the MC on a miss, and what comes of it."""

import re
from html import unescape
from urllib.parse import parse_qsl

import pytest

from campaign.drawing.panels import Page
from rules.engine.combat import weapons
from rules.engine.running import mc_moves
from rules.engine.state.pieces import Threat
from rules.reference import shelf
from rules.searching import Query
from tests.memory import MemoryGame, rules_of
from tests.rules.helpers import deal, fresh, overheard, refused, start_battle
from tests.table import AW, EPU
from tests.visitors import OpenPages, view_for


def drawn(game):
    return unescape(Page("mc-moves").whole(view_for(game.mc.seat)))


def offers(game):
    return drawn(game).count("a miss: your move")


def tap(game, name, /, **answers):
    """Tap a chip, and confirm its dialog as it opens, but for these answers."""
    (query,) = re.findall(rf'mc-move/\?([^"]*)">\s*{name}\s*<', drawn(game))
    args = dict(parse_qsl(query))
    presets = {key[5:]: value for key, value in args.items() if key.startswith("with_")}
    game.mc.do("mc-move", presets | answers, **args)


def behind(game):
    return [(each.threat.name, each.through.name) for each in mc_moves.behind(game.table)]


def bring_on(game, name, **answers):
    person = game.threat(name, visibility="shown", **answers)
    game.mc.do("set-present", figure=person.id, present=1)
    return person


def test_the_lists_are_as_long_as_the_games_own():
    rules = rules_of(AW)
    lists = rules.running
    assert [len(each) for each in (lists.agenda, lists.principles, lists.moves)] == [3, 11, 14]
    assert [len(kind.moves) for kind in rules.threats.types.values()] == [10, 11, 11, 10, 8]
    assert sum(bool(playbook.prices) for playbook in rules.playbooks.values()) == 9


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("agenda", "The MC's agenda"),
        ("hide the menu", "The MC's principles"),
        ("barter buys", "What 1 barter buys"),
        ("chauffeur", "What a rich client pays 1 barter for"),
        ("parade strength", "Warlord"),
    ],
)
def test_the_reference_finds_the_mcs_lists(words, found):
    hits = shelf.search([shelf.Book(rules_of(AW), "rules/")], Query(words))
    assert hits[0].entry.name == found


def test_threats_are_behind_their_cast_their_ties_the_place_and_the_battle(game, rook, mc):
    front = game.threat("Drought", "front")
    game.threat("Choir", "threat", impulse="cult", front=front.id)
    dremmer, plague = (
        game.threat("Dremmer", impulse="dictator"),
        game.threat("Rot", impulse="disease"),
    )
    foster, mice = bring_on(game, "Foster"), bring_on(game, "Mice")
    assert behind(game) == []
    mc.do("take-into-cast", {"who": foster.id}, threat=dremmer.id)
    mc.do("add-tie", {"owner": plague.id, "other": mice.id, "text": "infects"})
    bring_on(game, "Cantor", front=front.id)
    mc.do("go-to", threat=game.threat("Levee", "place", impulse="maze").id)
    for person in game.table.where(Threat, lambda t: t.name in ("Foster", "Mice", "Cantor")):
        mc.do("set-present", figure=person.id, present=1)
    start_battle(game, 0, [game.threat("Riders", "gang", impulse="mob")])
    assert behind(game) == [
        *(("Dremmer", "Foster"), ("Rot", "Mice"), ("Choir", "Cantor")),
        *(("Riders", "Riders"), ("Levee", "Levee")),
    ]
    mc.do("set-dead", threat=dremmer.id, dead=1)
    mc.do("set-present", figure=mice.id, present=0)
    assert [name for name, _ in behind(game)] == ["Choir", "Riders", "Levee"]


def test_a_miss_offers_once_and_a_move_closes_it_unseen_by_players(db, game, rook, marlow, mc):
    dremmer = game.threat("Dremmer", impulse="dictator")
    mc.do("take-into-cast", {"who": bring_on(game, "Foster").id}, threat=dremmer.id)
    rook.roll("act-under-fire", "6 6")
    assert offers(game) == 0
    marlow.roll("act-under-fire", "1 1")
    rook.roll("act-under-fire", "1 2")
    assert offers(game) == 1
    assert drawn(game).count("Rook · ") == 1
    assert "Dremmer, a warlord, through Foster" in drawn(game)
    pages, since = OpenPages(rook.seat), game.entries.last().number
    tap(game, "Surround them")
    assert (game.said, offers(game)) == ("Dremmer: Surround them, on Rook's miss", 0)
    mc.undo()
    assert offers(game) == 1
    mc.do("let-miss-go", roll=rook.last_roll.id)
    assert (offers(game), pages.frames(), overheard(game, rook, since)) == (0, [], "")


def test_the_offer_goes_with_help_or_undo_and_never_comes_for_harm(db, game, rook, marlow):
    missed = rook.roll("act-under-fire", "3 3")
    assert offers(game) == 1
    marlow.roll("help", "6 6", on=missed.id)
    assert (rook.last_roll.grade, offers(game)) == ("weak", 0)
    rook.roll("act-under-fire", "1 1")
    rook.undo()
    deal(game, rook, harm=1)
    rook.answer("roll", dice="6 6")
    assert (rook.last_roll.grade, offers(game)) == ("miss", 0)


def test_each_mechanism_opens_for_whoever_missed_and_is_one_entry(db, game, marlow, mc):
    keeler = game.player("Keeler", "gunlugger")
    keeler.do("add-item", {"name": "Gate key"}, character=keeler.id, group="gear")
    dremmer = bring_on(game, "Dremmer", impulse="dictator", harm=4, has_countdown="yes")
    keeler.roll("act-under-fire", "1 1")
    guns = len(weapons.carried(keeler.profile))
    carried = mc.question("take-gear", {"who": keeler.id}).fields[1].options

    def guns_and_gear():
        return len(weapons.carried(keeler.profile)), len(keeler.items("gear"))

    for name, answers, measure, after in [
        (
            "Cost them gear",
            {"what": [carried[0].key, carried[-1].key]},
            guns_and_gear,
            (guns - 1, 0),
        ),
        ("A sudden all-out blow", {}, lambda: keeler["harm"], 4 - keeler["armor"]),
        ("Take ground", {}, lambda: game.track(dremmer, "countdown"), 1),
        ("Dangle a chance", {}, lambda: len(keeler.prompts()), 1),
        (
            "Trouble coming",
            {"countdown": "new", "name": "Rain"},
            lambda: len(game.table.all(Threat)),
            2,
        ),
    ]:
        before, since = measure(), game.entries.last().number
        tap(game, name, **answers)
        assert (measure(), offers(game)) == (after, 0), name
        assert name not in overheard(game, marlow, since)
        mc.undo()
        assert (measure(), offers(game)) == (before, 1), name
    assert fresh(game, dremmer).tracks == {}


def test_a_gm_writes_their_own_moves_beside_the_packs():
    game = MemoryGame(EPU)
    game.mc.do("write-mc-lists", {"moves": "Cut the power: lights, then doors\n\nFork them"})
    moves = mc_moves.listed(game.table, "moves")
    assert [move.name for move in moves.values()] == [
        "Cut the power",
        "Fork them",
        "Involve a faction",
    ]
    game.mc.do("mc-move", move=next(iter(moves)))
    assert game.said == "Your move: Cut the power"
    game.mc.do("write-mc-lists", {"moves": ""})
    with refused("not-on-offer"):
        game.mc.do("mc-move", move=next(iter(moves)))


def test_taking_the_armor_that_someone_wears_takes_its_protection(game, rook, mc):
    rook.do("add-item", {"name": "Plates", "text": "2-armor"}, character=rook.id, group="gear")
    rook.set(armor=2)
    mc.do("take-gear", {"who": rook.id, "what": rook.items("gear")[0].id})
    assert game.said == "Rook loses Plates\nRook: Armor 2 → 0"
