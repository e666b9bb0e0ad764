"""Taps that are sent twice, or at the same moment."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from campaign.writes import writing
from play.demo.sitter import filled_in
from rules.engine.state.pieces import Character, Roll
from tests.visitors import Visitor

real_commits = pytest.mark.django_db(transaction=True)


def at_once(*taps):
    """Each tap in a thread, and so on a database connection, of its own."""
    barrier = Barrier(len(taps))

    def run(tap):
        barrier.wait()
        try:
            return tap()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(taps)) as pool:
        return list(pool.map(run, taps))


def test_a_retry_gets_the_first_answer_and_never_rerolls(game, rook, monkeypatch):
    faces = iter([1, 2, 6, 6])
    monkeypatch.setattr(writing, "die", lambda sides: next(faces))
    visitor, roll = Visitor(rook.seat), {"character": rook.id, "move": "act-under-fire"}
    first = visitor.tap("roll", tap_key="one-tap", **roll)
    rook.set(harm=1)
    again = visitor.tap("roll", tap_key="one-tap", **roll)
    assert (again.status_code, again["Sitch-Version"]) == (204, first["Sitch-Version"])
    assert [roll.dice for roll in game.table.all(Roll)] == [[1, 2]]


def test_a_retry_leads_where_the_first_try_led(game, mc):
    visitor = Visitor(mc.seat)
    led = {visitor.tap("new-character", tap_key="one-tap")["HX-Redirect"] for _ in range(2)}
    assert led == {visitor.address(character=sheet.id) for sheet in game.table.all(Character)}


def test_a_retry_after_an_undo_does_not_do_it_again(rook):
    visitor = Visitor(rook.seat)
    visitor.tap("mark", tap_key="one-tap", holder=rook.id, track="harm")
    rook.undo()
    visitor.tap("mark", tap_key="one-tap", holder=rook.id, track="harm")
    assert rook["harm"] == 0


def test_another_seats_key_gives_away_nothing(mc, rook):
    Visitor(mc.seat).tap("new-character", tap_key="one-tap")
    response = Visitor(rook.seat).tap("new-character", tap_key="one-tap")
    assert response.status_code == 422
    assert mc.seat.slug not in response.text + str(response.headers)


@real_commits
def test_one_tap_that_arrives_four_times_at_once_applies_once(rook):
    visitors = [Visitor(rook.seat) for _ in range(4)]
    answers = at_once(
        *(
            lambda v=v: v.tap("mark", tap_key="one-tap", holder=rook.id, track="harm")
            for v in visitors
        )
    )
    assert [answer.status_code for answer in answers] == [204] * 4
    assert rook["harm"] == 1


@real_commits
def test_two_taps_on_one_resupply_spend_it_once(game, mc, gabi):
    gabi.do("report-mission", character=gabi.id, mission="scout")
    mc.answer("mission")
    prompt = gabi.prompt("resupply").id
    picks = filled_in(gabi.question("answer", prompt=prompt), {})
    visitors = [Visitor(person.seat) for person in (gabi, mc)]
    version = game.snapshot.campaign.version
    answers = at_once(*(lambda v=v: v.tap("answer", picks, prompt=prompt) for v in visitors))
    assert sorted(answer.status_code for answer in answers) == [204, 422]
    assert game.snapshot.campaign.version == version + 1


@real_commits
def test_two_people_changing_one_sheet_both_land(mc, rook):
    def steps(person, track):
        visitor = Visitor(person.seat)
        return lambda: [visitor.tap("mark", holder=rook.id, track=track) for _ in range(3)]

    at_once(steps(mc, "harm"), steps(rook, "harm"), steps(rook, "experience"))
    assert (rook["harm"], rook["experience"]) == (6, 3)


def test_a_form_left_open_does_not_overwrite_what_it_did_not_change(mc, rook):
    shown = {"stat:cool": "0", "was:stat:cool": "0", "stat:hard": "0", "was:stat:hard": "0"}
    mc.do("edit-character", shown | {"stat:cool": "2"}, character=rook.id)
    rook.do("edit-character", shown | {"stat:hard": "1"}, character=rook.id)
    assert (rook["cool"], rook["hard"]) == (2, 1)
