"""A page holds the start of a long list, and the rest comes while it is unfolded."""

import re

import pytest

from bench.rig.crowding import grow
from campaign.drawing.folds import first_few, the_rest
from campaign.drawing.panels import Page
from campaign.models import Seat
from play.demo import campaigns
from rules.engine.state.pieces import Threat
from tests.table import AW
from tests.visitors import view_for


@pytest.mark.parametrize(("count", "shown"), [(0, 0), (12, 12), (15, 15), (16, 12), (500, 12)])
def test_a_fold_hides_at_least_four_and_loses_none(count, shown):
    things = list(range(count))
    assert len(first_few(things)) == shown
    assert [*first_few(things), *the_rest(things)] == things


def test_a_large_campaigns_page_is_small_and_everything_is_a_fold_away(db):
    campaign = campaigns.build(AW)
    grow(campaign.pk, "large")
    view = view_for(Seat.objects.get(campaign=campaign, name="MC"))
    page = Page("dashboard").whole(view)
    assert len(page.encode()) < 400_000
    assert "48 more characters" in page

    def drawn(name, later):
        assert f'data-later="{later}"' in page
        return re.findall(f'id="{name}:([^"]+)"', page + Page(later).whole(view))

    assert drawn("member", "more-members") == [sheet.id for sheet in view.table.party()]
    running = view.table.where(Threat, lambda each: each.has_countdown and not each.archived)
    assert sorted(drawn("threat-in-brief", "more-countdowns")) == sorted(t.id for t in running)
    assert set(drawn("threat", "threats")) >= {each.id for each in running}
