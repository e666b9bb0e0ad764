from campaign.drawing import panels
from campaign.drawing.viewing import Reading, View


def test_a_page_just_loaded_is_sent_only_what_shows_who_is_present(game, gabi, rook):
    page, view = panels.Page("character"), View(Reading(game.snapshot, frozenset()), gabi.seat)
    page.assume_drawn(view)
    sent = sorted(html.split('"')[1] for html in page.updates(view, set()))
    assert sent == [f"member:{rook.id}"]
    assert page.updates(view, set()) == []
