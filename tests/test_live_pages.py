"""A page that is sent only its changed panels must equal the same page drawn afresh."""

import random
import re

import pytest

from bench.chaos.screens import with_element
from campaign.drawing import panels, topics
from campaign.drawing.viewing import Reading, View
from tests.random_play import random_tap, seat_a_party
from tests.table import AW, EPU, Game


@pytest.mark.parametrize(("key", "seed"), [(AW, 1), (EPU, 3)])
def test_after_any_taps_a_live_page_equals_a_fresh_one(db, key, seed, taps=70):
    game, rng = Game(key), random.Random(seed)
    people = seat_a_party(game)
    watching = [
        (game.mc, "dashboard"),
        (game.mc, f"character:{people[2].id}"),
        (people[1], "character"),
        (people[2], f"character:{people[1].id}"),
        (game.screen(), "screen"),
    ]
    old, memory = game.snapshot, topics.Memory()
    pages = [panels.Page(root) for _, root in watching]
    shown = [
        page.whole(View(Reading(old), who.seat))
        for page, (who, _) in zip(pages, watching, strict=True)
    ]
    for _ in range(taps):
        tapped = random_tap(game, people, rng)
        new = game.snapshot
        touched, reading = topics.between(old, new), Reading(new, memory=memory)
        memory.forget(touched)
        for n, (who, root) in enumerate(watching if new is not old else ()):
            seat = new.seats[who.seat.key]
            for fresh in pages[n].updates(View(reading, seat), touched):
                shown[n] = with_element(shown[n], fresh)
            afresh = panels.Page(root).whole(View(Reading(new), seat))
            assert shown[n].splitlines() == afresh.splitlines(), (root, tapped.action)
        old = new
    for html in shown:
        ids = re.findall(r' id="([^"]+)"', html)
        assert len(ids) == len(set(ids)), [each for each in ids if ids.count(each) > 1]
