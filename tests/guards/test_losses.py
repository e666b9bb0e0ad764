"""Whatever destroys work offers Undo with its answer, and nothing else does."""

from urllib.parse import unquote

from rules.engine.state.pieces import CustomMove, Pack
from tests.servers import ROOT
from tests.visitors import Visitor


def undone_on_the_spot(person, action, answers=None, **args):
    """Do it and take the offer, which must put everything back. Returns the offer's words."""
    page, before = Visitor(person.seat), person.table.pieces()
    answer = page.tap(action, answers, **args)
    assert person.table.pieces() != before
    assert page.tap("undo", entry=answer["Sitch-Version"]).status_code == 204
    assert person.table.pieces() == before
    return unquote(answer["Sitch-Undo-Offer"])


def test_whatever_removes_or_puts_away_offers_undo(game, mc, gabi, rook):
    gabi.do("add-item", {"name": "Réalta’s <b>"}, character=gabi.id, group="gear")
    gabi.do("add-kit", {"kit": "holding"}, character=gabi.id)
    mc.do("write-move", {"name": "Drink the brine"})
    mc.do("ask-roll", {"who": gabi.id, "move": "go-aggro"})
    mc.do("start-battle", {"party": [gabi.id]})
    gabi.roll("stay-down", "6 6")
    threat = game.threat("Dremmer")
    knife = gabi.items("gear")[-1]
    assert "Réalta’s &lt;b&gt;" in undone_on_the_spot(gabi, "remove-item", item=knife.id)
    assert undone_on_the_spot(gabi, "remove-kit", gear=gabi.kit("holding").id)
    rook.do("add-kit", {"kit": "arsenal"}, character=rook.id)
    rook.answer()
    arms = rook.kit("arsenal")
    group, (option, *_) = next(iter(arms.picks.items()))
    assert undone_on_the_spot(rook, "remove-kit-option", gear=arms.id, group=group, option=option)
    assert undone_on_the_spot(gabi, "dismiss", prompt=gabi.prompt("go-aggro").id)
    assert undone_on_the_spot(gabi, "give-up-position", character=gabi.id)
    assert undone_on_the_spot(mc, "remove-suit", suit=gabi.suit.id)
    assert undone_on_the_spot(mc, "remove-move", move=game.table.all(CustomMove)[0].id)
    assert undone_on_the_spot(mc, "retire", character=gabi.id, retired=1)
    assert undone_on_the_spot(mc, "end-battle")
    assert undone_on_the_spot(mc, "archive-threat", threat=threat.id, archived=1)
    assert undone_on_the_spot(mc, "delete-threat", threat=threat.id)


def test_in_creation_another_playbook_offers_undo_and_the_first_does_not(game):
    alex = game.join("Alex")
    step = {"character": alex.id, "step": alex.sheet.step}
    first = Visitor(alex.seat).tap("create", {"playbook": "chopper"}, **step)
    assert "Sitch-Undo-Offer" not in first
    alex.do("create-back", character=alex.id, step="name")
    assert "cleared" in undone_on_the_spot(alex, "create", {"playbook": "angel"}, **step)


def test_a_retry_gets_the_same_offer_and_ordinary_play_gets_none(game, rook):
    page = Visitor(rook.seat)
    rook.do("add-item", {"name": "Knife"}, character=rook.id, group="gear")
    knife = rook.items("gear")[-1].id
    first, again = (page.tap("remove-item", item=knife, tap_key="once") for _ in range(2))
    assert first["Sitch-Undo-Offer"] == again["Sitch-Undo-Offer"]

    game.mc.do("ask-roll", {"who": rook.id, "move": "act-under-fire"})
    for answer in (
        page.tap("answer", prompt=rook.prompt().id),
        page.tap("mark", holder=rook.id, track="harm"),
        page.tap("undo", entry=game.last_live_entry.number),
    ):
        assert answer.status_code == 204 and "Sitch-Undo-Offer" not in answer


def test_a_removed_pack_is_undone_from_its_own_page(game, mc):
    page = Visitor(mc.seat)
    example = ROOT / "docs/examples/night-ferry.yaml"
    mc.do("upload-pack", {"text": example.read_text()})
    (pack,) = game.table.all(Pack)
    shown = page.post(page.address("packs/"), {"remove": pack.id}, follow=True)
    number = game.last_live_entry.number
    assert f'name="undo" value="{number}"' in shown.text
    page.post(page.address("packs/"), {"undo": number})
    assert game.table.all(Pack) == [pack]


def test_a_move_saved_with_no_dice_keeps_its_tiers_for_when_it_rolls_again(game, mc):
    mc.do("write-move", {"name": "Drink the brine", "roll": "hard", "7-9:text": "It burns."})
    move = game.table.all(CustomMove)[0].id
    for roll in ("", "hard"):
        mc.do("write-move", {"roll": roll}, move=move)
    assert game.table.get(CustomMove, move).form["7-9:text"] == "It burns."
