import pytest

from campaign.models import Campaign, Claim, Entry, Seat
from rules.engine.pieces import Sheet
from tests.visitors import SCRIPT, Visitor


@pytest.fixture
def campaign(game):
    return game.snapshot.campaign


def invitation(campaign):
    return f"/join/{campaign.invitation}/"


def is_seated(visitor):
    return visitor.open("log.md").status_code == 200


def claim_for(person, campaign):
    visitor = Visitor()
    assert visitor.post(invitation(campaign), {"seat": person.seat.key}).url == "/claim/"
    visitor.seat = person.seat
    return visitor, Claim.objects.last()


def test_a_link_and_a_name_put_a_player_at_the_table(game, campaign):
    visitor = Visitor()
    response = visitor.post(invitation(campaign), {"name": "  Pat \n"})
    visitor.seat = Seat.objects.get(name="Pat")
    assert response.url == visitor.address()
    assert is_seated(visitor)
    assert [sheet.seat for sheet in game.table.all(Sheet)] == [visitor.seat.key]


def test_opening_a_link_or_an_invitation_changes_nothing(game, mc, campaign):
    preview = Visitor()
    assert "Take this seat" in preview.get(f"/seat/{mc.seat.token}/").text
    assert preview.get(invitation(campaign)).status_code == 200
    preview.seat = mc.seat
    assert not is_seated(preview)
    assert game.snapshot.campaign.version == 0


def test_a_name_is_not_seated_twice(rook, campaign):
    response = Visitor().post(invitation(campaign), {"name": "ROOK"})
    assert (response.status_code, "at this table already" in response.text) == (422, True)


@pytest.mark.parametrize(
    "typed", ["{a}-{b}", "{a}{b}", " {a} {b} ", "{a}–{b}", "http://sitch.example/join/{a}-{b}/"]
)
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_a_code_works_however_it_is_typed(campaign, typed, case):
    code = case(typed.format(a=campaign.code[:4], b=campaign.code[4:]))
    assert Visitor().get("/join/", {"code": code}).url == invitation(campaign)


def test_a_closed_invitation_admits_nobody_until_it_is_opened(mc, rook, campaign):
    mc.do("invitation", is_open=0)
    for form in ({"name": "Pat"}, {"seat": rook.seat.key}):
        assert Visitor().post(invitation(campaign), form).status_code == 404
    assert Visitor().get("/join/", {"code": campaign.code}).status_code == 404
    assert is_seated(Visitor(rook.seat))
    mc.do("invitation", is_open=1)
    assert Visitor().post(invitation(campaign), {"name": "Pat"}).status_code == 302


def test_a_reset_ends_the_old_link_and_code_and_unseats_nobody(game, mc, rook, campaign):
    player = Visitor(rook.seat)
    mc.do("invitation", is_open=1, reset=1)
    assert Visitor().get(invitation(campaign)).status_code == 404
    assert Visitor().get("/join/", {"code": campaign.code}).status_code == 404
    assert Visitor().get(invitation(game.snapshot.campaign)).status_code == 200
    assert is_seated(player)


def test_an_mc_who_joins_by_their_own_invitation_keeps_both_seats(mc, campaign):
    visitor = Visitor(mc.seat)
    assert visitor.address() in visitor.get(invitation(campaign)).text
    as_player = visitor.post(invitation(campaign), {"name": "Pat"}).url
    assert visitor.open("export.json").status_code == 200
    assert visitor.get(as_player + "export.json").status_code == 403


def test_a_claim_seats_one_browser_once_the_mc_approves(mc, rook, campaign):
    old = Visitor(rook.seat)
    visitor, claim = claim_for(rook, campaign)
    assert str(claim.number) in visitor.get("/claim/").text
    assert visitor.get("/claim/", headers=SCRIPT).status_code == 204
    assert not is_seated(visitor)
    mc.do("answer-claim", claim=claim.pk, approve=1)
    assert Visitor().get("/claim/").status_code == 404
    assert visitor.get("/claim/").url == visitor.address()
    assert is_seated(visitor)
    assert is_seated(old)
    assert not Claim.objects.exists()


def test_a_claim_that_is_turned_down_or_outlived_by_a_revocation_seats_nobody(mc, rook, campaign):
    refused, claim = claim_for(rook, campaign)
    mc.do("answer-claim", claim=claim.pk, approve=0)
    late, claim = claim_for(rook, campaign)
    mc.do("answer-claim", claim=claim.pk, approve=1)
    mc.do("revoke-seat", seat=rook.seat.key)
    for visitor in (refused, late):
        assert visitor.get("/claim/").status_code == 404
        assert not is_seated(visitor)


def test_only_a_players_seat_can_be_claimed_and_only_its_own_mc_approves(game, rook, epu, campaign):
    for seat in (game.mc.seat, game.screen().seat):
        assert Visitor().post(invitation(campaign), {"seat": seat.key}).status_code == 422
    _, claim = claim_for(rook, campaign)
    assert Visitor(epu.mc.seat).tap("answer-claim", claim=claim.pk, approve=1).status_code == 422


@pytest.mark.parametrize("action", ["replace-link", "revoke-seat"])
def test_replacing_or_revoking_signs_out_the_old_link_for_good(game, mc, rook, action):
    old = Visitor(rook.seat)
    mc.do(action, seat=rook.seat.key)
    assert not is_seated(old)
    assert old.post(f"/seat/{rook.seat.token}/").status_code == 404
    assert "cannot be undone" in Visitor(mc.seat).tap("undo", entry=game.entries.last().number).text
    mc.do("replace-link", seat=rook.seat.key)
    assert is_seated(Visitor(Seat.objects.get(pk=rook.seat.pk)))
    assert not is_seated(old)


def test_an_mc_who_replaces_their_own_link_stays_seated_in_that_browser_alone(mc):
    here, elsewhere = Visitor(mc.seat), Visitor(mc.seat)
    assert here.tap("revoke-seat", seat=mc.seat.key).status_code == 422
    here.tap("replace-link", seat=mc.seat.key)
    assert (is_seated(here), is_seated(elsewhere)) == (True, False)


def test_handing_over_moves_control_and_clears_the_new_players_blank_start(game, mc, rook):
    pat = game.join("Pat")
    mc.do("hand-over", {"seat": pat.seat.key}, character=rook.id)
    taps = [Visitor(p.seat).tap("mark", holder=rook.id, track="harm") for p in (rook, pat)]
    assert [tap.status_code for tap in taps] == [422, 204]
    assert [sheet.name for sheet in game.table.all(Sheet)] == ["Rook"]


def test_deleting_a_campaign_takes_its_name_and_leaves_others_alone(mc, rook, epu):
    visitor = Visitor(mc.seat)
    assert "type its name" in visitor.tap("delete-campaign", {"name": "Test"}).text
    assert visitor.tap("delete-campaign", {"name": " test  CAMPAIGN"})["HX-Redirect"] == "/"
    assert [campaign.pk for campaign in Campaign.objects.all()] == [epu.campaign_id]
    assert not Entry.objects.exists()
    assert not is_seated(visitor)
