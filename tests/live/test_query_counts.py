import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import Campaign
from campaign.models.table import new_stamp
from tests.visitors import Visitor, forget_rates


@pytest.mark.parametrize("cached", [True, False], ids=["warm", "cold"])
def test_queries_do_not_grow_with_entries_characters_or_threats(game, mc, gabi, rook, cached):
    player, host = Visitor(gabi.seat), Visitor(mc.seat)
    requests = {
        "tap": lambda: player.tap("mark", tap_key=str(new_stamp()), holder=gabi.id, track="harm"),
        "sheet": player.open,
        "dashboard": host.open,
    }

    def counts():
        forget_rates()
        found = {}
        for name, request in requests.items():
            if not cached:  # as when another process has written
                Campaign.objects.update(stamp=new_stamp())
            with CaptureQueriesContext(connection) as queries:
                assert request().status_code in (200, 204)
            found[name] = len(queries)
        return found

    game.threat("The first")
    few = counts()
    for n in range(4):
        game.dolphin(f"Dolphin {n}").roll("act-under-fire", "4 4")
    for n in range(10):
        game.threat(f"Threat {n}", visibility="shown")
    for _ in range(30):
        mc.do("dice", {"formula": "2d6"})
    assert counts() == few
    assert all(few.values())
