from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.live import presence


@pytest.fixture
def later(monkeypatch):
    def move_on(seconds):
        then = timezone.now() + timedelta(seconds=seconds)
        monkeypatch.setattr(timezone, "now", lambda: then)

    return move_on


@pytest.mark.parametrize("still_open", [True, False])
def test_presence_lasts_only_while_a_process_has_the_campaign_open(game, rook, later, still_open):
    """A page may close while the database is away, and then its leaving is never reported."""
    presence.report(game.campaign_id, [rook.seat.pk])
    for _ in range(4):
        later(presence.HEARTBEAT_SECONDS)
        presence.heartbeat([game.campaign_id] if still_open else [])
    assert presence.present(game.campaign_id) == ({rook.seat.key} if still_open else set())
