"""A page that is sent only its changed panels must equal the same page drawn afresh."""

import random
import re

import pytest

from campaign.drawing import panels, topics
from campaign.drawing.viewing import Reading, View
from tests.random_play import random_tap, seat_a_party
from tests.table import AW, EPU, Game


def with_panel_replaced(html, fresh):
    """What the browser's morph does, on text."""
    start = html.index(fresh[: fresh.index(">") + 1])
    depth = 0
    for tag in re.compile(r"</?div\b[^>]*>").finditer(html, start):
        depth += -1 if tag[0].startswith("</") else 1
        if not depth:
            return html[:start] + with_kept_items(fresh, html) + html[tag.end() :]
    raise AssertionError("The panel never closes")


def with_kept_items(fresh, html):
    """An entry of the log that comes empty is as the page has it."""

    def kept(found):
        return re.search(rf"<!--item {found[1]}-->.*?<!--/item-->", html, re.DOTALL)[0]

    return re.sub(r"<!--item (\d+)--><!--/item-->", kept, fresh)


@pytest.mark.parametrize(("key", "seed"), [(AW, 1), (EPU, 3)])
def test_after_any_taps_a_live_page_equals_a_fresh_one(db, key, seed, taps=120):
    game, rng = Game(key), random.Random(seed)
    people = seat_a_party(game)
    watching = [
        (game.mc, "dashboard"),
        (game.mc, f"character:{people[2].id}"),
        (people[1], "character"),
        (people[2], f"character:{people[1].id}"),
        (game.screen(), "screen"),
    ]
    old = game.snapshot
    pages = [panels.Page(root) for _, root in watching]
    shown = [
        page.whole(View(Reading(old), who.seat))
        for page, (who, _) in zip(pages, watching, strict=True)
    ]
    for _ in range(taps):
        tapped = random_tap(game, people, rng)
        new = game.snapshot
        touched, reading = topics.between(old, new), Reading(new)
        for n, (who, root) in enumerate(watching if new is not old else ()):
            seat = new.seats[who.seat.key]
            for fresh in pages[n].updates(View(reading, seat), touched):
                shown[n] = with_panel_replaced(shown[n], fresh)
            afresh = panels.Page(root).whole(View(Reading(new), seat))
            assert shown[n].splitlines() == afresh.splitlines(), (root, tapped.action)
        old = new
    for html in shown:
        ids = re.findall(r' id="([^"]+)"', html)
        assert len(ids) == len(set(ids)), [each for each in ids if ids.count(each) > 1]
