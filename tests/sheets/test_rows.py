"""What the MC's row says of a character: hold, debts, and how long since they rolled."""

from datetime import timedelta

from django.db.models import F

from campaign.models import Campaign
from campaign.models.table import new_stamp
from rules.engine.state.pieces import Threat
from tests.rules.helpers import add_item
from tests.sheets.reading import seen
from tests.table import EPU, Game
from tests.visitors import view_for


def chips(viewer, person):
    return [chip.text for chip in seen(viewer, "member", person.id).all(".chip")]


def test_it_says_on_whom_hold_is_and_tells_only_the_mc_of_debts(game, mc, gabi, rook):
    dremmer = game.threat("Dremmer", visibility="shown")
    rook.roll("read-a-person", "6 6", target=dremmer.id)
    ends = {"owner": rook.id, "other": dremmer.id}
    rook.do("add-tie", ends | {"text": "owes 3 barter", "readers": "player"})
    assert {"Hold 3 on Dremmer", "Owes Dremmer 3 barter"} <= set(chips(mc, rook))
    assert [chip for chip in chips(gabi, rook) if "Dremmer" in chip] == ["Hold 3 on Dremmer"]
    assert "Read a person, on Dremmer" in seen(rook, "sheet", rook.id).text


def test_in_uncharted_it_shows_the_morph_the_trigger_and_both_kinds_of_debt(db):
    game = Game(EPU)
    ione = game.player("Ione", "transhuman", morph="Menton", trigger="A secret is out")
    add_item(ione, "debts", "Null Sato")
    game.threat("Triad", "faction", visibility="shown")
    ends = {"owner": ione.id, "other": game.table.all(Threat)[0].id}
    game.mc.do("add-tie", ends | {"relation": "faction-debt", "value": 3})
    row = seen(game.mc, "member", ione.id)
    assert (
        row.one(".particulars").text
        == "Morph Menton Trigger A secret is out Personal debts Null Sato"
    )
    assert "Debt 3 to Triad" in chips(game.mc, ione)


def test_the_time_since_a_roll_outlasts_the_log_and_forgets_what_is_undone(game, mc, gabi, rook):
    def idle_since(person):
        return view_for(mc.seat).idle_since(person.sheet)

    def wait(minutes):
        game.entries.update(created=F("created") - timedelta(minutes=minutes))
        Campaign.objects.update(stamp=new_stamp())

    rook.roll("act-under-fire", "4 4")
    assert idle_since(rook) is None
    game.start_session()
    began = game.entries.last()
    wait(30)
    began.refresh_from_db()
    assert idle_since(rook) == idle_since(gabi) == began.created
    rook.roll("act-under-fire", "4 4")
    rolled = game.entries.last()
    assert idle_since(rook) == rolled.created
    for _ in range(21):
        gabi.roll("act-under-fire", "1 1")
    wait(25)
    rook.roll("act-under-fire", "1 1")
    rook.undo()
    assert idle_since(rook) == rolled.created - timedelta(minutes=25)
    game.end_session()
    assert idle_since(rook) is None
