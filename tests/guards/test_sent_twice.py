"""Plain forms on a slow line: sent twice at once, or again after the answer was lost."""

import re
from copy import deepcopy
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from campaign.models import Campaign, Claim, Seat
from campaign.models.table import Receipt
from rules.engine.state.pieces import Character, Pack
from tests.guards.test_races import at_once, real_commits
from tests.packs.helpers import COURIER, add
from tests.table import EPU
from tests.visitors import Visitor


class Form:
    """A form as one browser was given it."""

    def __init__(self, page, action="", browser=None, **fields):
        self.browser = browser or Visitor(enforce_csrf_checks=True)
        html = self.browser.get(page).text
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', html)[1]
        self.action, self.fields = action or page, {"csrfmiddlewaretoken": token, **fields}

    def send(self, browser=None, **changed):
        return (browser or self.browser).post(self.action, deepcopy(self.fields | changed))

    def send_and_lose_the_answer(self):
        return self.send(twin_of(self.browser))


def twin_of(browser):
    twin = Visitor(enforce_csrf_checks=True)
    twin.cookies = deepcopy(browser.cookies)
    return twin


def arrives(browser, answer):
    return answer.status_code == 302 and browser.get(answer.url).status_code == 200


def invitation(game):
    return f"/join/{game.snapshot.campaign.invitation}/"


def joining(game):
    return Form(invitation(game), name="Pat"), Seat.objects


def starting(game):
    return Form("/start/", name="Salt"), Campaign.objects


def trying_the_demo(game):
    return Form("/", "/demo/", demo=EPU), Campaign.objects


def importing(game):
    saved = Visitor(game.mc.seat).open("export.json").getvalue()
    return Form("/import/", file=SimpleUploadedFile("saved.json", saved)), Campaign.objects


def importing_a_character(game):
    rook = game.blank("Rook")
    player = Visitor(rook.seat)
    saved = SimpleUploadedFile("rook.json", player.open(f"characters/{rook.id}.json").getvalue())
    form = Form(player.address("import-character/"), browser=player, file=saved, name="Vi")
    return form, game.entries.filter(action="import-character")


def removing_a_pack(game):
    add(game, COURIER)
    mc = Visitor(game.mc.seat)
    form = Form(mc.address("packs/"), browser=mc, remove=game.table.all(Pack)[0].id)
    return form, game.entries.filter(action="remove-pack")


every_form = pytest.mark.parametrize(
    "case", [joining, starting, trying_the_demo, importing, importing_a_character, removing_a_pack]
)


@every_form
def test_a_form_sent_again_after_a_lost_answer_happens_once_and_seats_its_sender(game, case):
    form, made = case(game)
    before = made.count()
    lost = form.send_and_lose_the_answer()
    again = form.send()
    assert again.url == lost.url
    assert arrives(form.browser, again)
    # The cookie has come now, but the next page has not.
    assert form.send().url == lost.url
    assert made.count() == before + 1


@real_commits
@every_form
def test_a_form_sent_twice_at_once_happens_once_and_either_answer_seats(game, case):
    form, made = case(game)
    before = made.count()
    twins = [twin_of(form.browser) for _ in range(2)]
    answers = at_once(*(lambda twin=twin: form.send(twin) for twin in twins))
    assert made.count() == before + 1
    assert all(map(arrives, twins, answers))


def test_filling_in_a_new_form_makes_another_only_for_someone_who_got_the_first(db):
    first = Form("/start/", name="Salt")
    lost = first.send_and_lose_the_answer()
    assert Form("/start/", browser=first.browser, name=" SALT").send().url == lost.url
    assert Form("/start/", browser=first.browser, name="Salt").send().url != lost.url
    assert Campaign.objects.count() == 2


def test_going_back_and_changing_the_form_makes_what_it_now_says(db):
    form = Form("/start/", name="Salt")
    assert len({form.send().url, form.send(name="Ash").url, form.send(game=EPU).url}) == 3


def test_a_refused_form_can_be_put_right_and_a_repeat_needs_no_password(db, settings):
    settings.SITCH_HOST_PASSWORD = "open"
    form = Form("/start/", name="Salt", password="open")
    assert form.send(password="shut").status_code == 422
    assert form.send().url == form.send(password="").url
    assert Form("/start/", name="Salt").send().status_code == 422


def test_someone_who_gives_up_on_the_answer_finds_their_seat_at_either_door(game):
    form, _ = joining(game)
    form.send_and_lose_the_answer()
    assert "Go on as Pat" in twin_of(form.browser).get(invitation(game)).text
    assert "Open as Pat" in twin_of(form.browser).get("/").text
    afresh = Form(invitation(game), browser=form.browser, name="pat")
    assert arrives(form.browser, afresh.send())
    assert len(game.table.all(Character)) == 1


@pytest.mark.parametrize("change", [{"is_open": 0}, {"is_open": 1, "reset": 1}])
def test_a_repeat_is_seated_though_the_invitation_has_ended_meanwhile(game, mc, change):
    form, _ = joining(game)
    form.send_and_lose_the_answer()
    mc.do("invitation", **change)
    assert arrives(form.browser, form.send())


def test_another_browser_gets_nothing_by_the_same_name(game):
    joining(game)[0].send_and_lose_the_answer()
    other, _ = joining(game)
    assert other.send().status_code == 422
    assert "Pat" not in other.browser.get("/").text


@pytest.mark.parametrize("action", ["replace-link", "revoke-seat"])
def test_a_repeat_does_not_reopen_a_seat_that_the_mc_has_shut(game, mc, action):
    form, _ = joining(game)
    lost = form.send_and_lose_the_answer()
    mc.do(action, seat=Seat.objects.get(name="Pat").key)
    form.send()
    assert form.browser.get(lost.url).status_code == 404


def test_a_receipt_lapses_after_a_day(game):
    form, _ = joining(game)
    form.send_and_lose_the_answer()
    Receipt.objects.update(created=timezone.now() - timedelta(hours=25))
    assert form.send().status_code == 422
    starting(game)[0].send()
    assert Receipt.objects.count() == 1


@real_commits
def test_a_claim_is_put_to_the_mc_once_and_its_approval_outlives_a_lost_answer(game, mc, rook):
    form = Form(invitation(game), seat=rook.seat.key)
    at_once(form.send_and_lose_the_answer, form.send_and_lose_the_answer)
    assert form.send().url == "/claim/"
    assert game.entries.filter(action="claim").count() == 1
    mc.do("answer-claim", claim=Claim.objects.get().pk, approve=1)

    lost = at_once(*[lambda: twin_of(form.browser).get("/claim/")] * 2)
    again = form.browser.get("/claim/")
    assert {answer.url for answer in (*lost, again)} == {f"/at/{rook.seat.slug}/"}
    assert arrives(form.browser, again)
    assert form.send().url == again.url
    assert not Claim.objects.exists()
