import pytest

from campaign.models import Campaign, Claim, Entry, Seat
from rules.engine.state.pieces import Character, Pack
from rules.engine.state.table import LIMITS
from tests.packs.helpers import FERRY, add, words_of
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
    assert [sheet.seat for sheet in game.table.all(Character)] == [visitor.seat.key]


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


def test_a_closed_invitation_seats_nobody_new_until_it_is_opened(mc, rook, campaign):
    mc.do("invitation", is_open=0)
    assert "Join the table" not in Visitor().get(invitation(campaign)).text
    assert "closed to new players" in Visitor().post(invitation(campaign), {"name": "Pat"}).text
    assert not Seat.objects.filter(name="Pat").exists()
    assert is_seated(Visitor(rook.seat))
    mc.do("invitation", is_open=1)
    assert Visitor().post(invitation(campaign), {"name": "Pat"}).status_code == 302


def test_a_closed_invitation_lets_a_seated_player_back_in(mc, rook, campaign):
    mc.do("invitation", is_open=0)
    assert "Go on as Rook" in Visitor(rook.seat).get(invitation(campaign)).text
    by_code = Visitor().get("/join/", {"code": campaign.code}, follow=True)
    assert "already at this table" in by_code.text
    visitor, claim = claim_for(rook, campaign)
    assert not is_seated(visitor)
    mc.do("answer-claim", claim=claim.pk, approve=1)
    visitor.get("/claim/")
    assert is_seated(visitor)


@pytest.mark.parametrize("is_open", [0, 1])
def test_resetting_the_invitation_asks_first_and_leaves_it_open_or_closed(game, mc, is_open):
    mc.do("invitation", is_open=is_open)
    visitor, before = Visitor(mc.seat), game.snapshot.campaign.invitation
    button = f'data-ask="invitation/?is_open={is_open}&amp;reset=1"'
    assert button in visitor.open().text
    assert "stop working for good" in visitor.ask("invitation", is_open=is_open, reset=1).text
    assert game.snapshot.campaign.invitation == before
    visitor.tap("invitation", is_open=is_open, reset=1)
    assert game.snapshot.campaign.invitation != before
    assert game.snapshot.campaign.invitation_open == is_open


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
    assert [sheet.name for sheet in game.table.all(Character)] == ["Rook"]


def test_deleting_a_campaign_takes_its_name_and_leaves_others_alone(mc, rook, epu):
    visitor = Visitor(mc.seat)
    assert "type its name" in visitor.tap("delete-campaign", {"name": "Test"}).text
    assert visitor.tap("delete-campaign", {"name": " test  CAMPAIGN"})["HX-Redirect"] == "/"
    assert [campaign.pk for campaign in Campaign.objects.all()] == [epu.campaign_id]
    assert not Entry.objects.exists()
    assert not is_seated(visitor)


def rename(person, whose, name):
    return Visitor(person.seat).tap("rename-seat", {"name": name}, seat=whose.seat.key)


def test_a_seat_is_renamed_by_its_player_or_the_mc_and_keeps_its_link(game, mc, rook, marlow):
    assert rename(rook, rook, " Réka ").status_code == 204
    assert game.said == "Rook now goes by Réka"
    assert "Only its own player" in rename(marlow, rook, "Fool").text
    assert "Réka is at this table already" in rename(mc, marlow, "RÉKA").text
    assert rename(mc, marlow, "Sam").status_code == rename(mc, mc, "Vi").status_code == 204
    assert [seat.name for seat in game.snapshot.seats.values()] == ["Vi", "Réka", "Sam"]
    assert is_seated(Visitor(rook.seat))
    assert rook.sheet.name == "Rook"


def test_a_revoked_seat_does_not_come_back_under_a_name_taken_since(game, mc, rook):
    mc.do("revoke-seat", seat=rook.seat.key)
    game.join("rook")
    assert "Rename one" in Visitor(mc.seat).tap("replace-link", seat=rook.seat.key).text
    rename(mc, rook, "Old Rook")
    assert Visitor(mc.seat).tap("replace-link", seat=rook.seat.key).status_code == 204


def test_a_player_is_seated_even_where_no_more_characters_fit(game, rook, campaign, monkeypatch):
    monkeypatch.setitem(LIMITS, Character.kind, 1)
    assert Visitor().post(invitation(campaign), {"name": "Pat"}, follow=True).status_code == 200
    assert Seat.objects.filter(name="Pat").exists()
    assert len(game.table.all(Character)) == 1


def test_the_way_in_speaks_of_the_game_that_a_pack_has_put_in_its_place(game, mc, rook, campaign):
    add(game, FERRY)
    invited = Visitor().get(invitation(campaign)).text
    assert "a game of The Night Ferry" in invited
    assert "the River lets this browser in" in invited
    assert "The River has been asked" in claim_for(rook, campaign)[0].get("/claim/").text
    assert "<strong>River</strong>" in Visitor().get(f"/seat/{mc.seat.token}/").text
    assert "Test campaign The Night Ferry Open as River" in words_of(Visitor(mc.seat).get("/"))

    mc.do("link-saved")
    mc.do("remove-pack", pack=game.table.all(Pack)[0].id)
    assert "Test campaign Apocalypse World Open as MC" in words_of(Visitor(mc.seat).get("/"))


def test_a_demo_says_on_every_way_in_and_at_every_seat_when_it_will_be_deleted(db):
    visitor = Visitor()
    side_by_side = visitor.post("/demo/", follow=True)
    demo = Campaign.objects.get()
    ways = ["/", invitation(demo), f"/seat/{demo.seats.first().token}/"]
    ways += [f"/at/{seat.slug}/" for seat in demo.seats.all()]
    for page in (side_by_side, *map(visitor.get, ways)):
        assert "be deleted in 24 hours" in words_of(page)


def test_a_campaign_that_is_kept_says_nothing_of_being_deleted(mc, campaign):
    for address in ("/", invitation(campaign)):
        assert "deleted" not in Visitor(mc.seat).get(address).text
