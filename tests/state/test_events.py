"""Each line of the journal says what happened, and to whom, as data."""

from campaign.models import Entry
from rules.engine.state.events import Event, Weight
from rules.engine.state.implied_events import with_events
from tests.released.test_releases import RELEASES, imported
from tests.rules.helpers import deal, overheard
from tests.table import AW


def events(game):
    return [(line["event"], line["about"]) for line in game.entries.last().told]


def test_a_killing_blow_is_story_and_names_its_victim(game, rook):
    foster = game.threat("Foster", visibility="shown")
    deal(game, foster, rook, harm=1, skip="yes")
    assert max(Event(event).weight for event, _ in events(game)) == Weight.ROLL
    deal(game, foster, harm=4)
    assert (Event.FELL, [foster.id]) in events(game)
    deal(game, rook, harm=20)
    assert (Event.FELL, [rook.id]) in events(game)


def test_undo_withdraws_by_subject_whatever_the_wording(game, mc, rook):
    """The threat is called what a character is, so no search of the words could tell them apart."""
    twin = game.threat("Rook", "countdown")
    mc.do("show-threat", threat=twin.id, visibility="shown")
    revealed = game.entries.last()
    deal(game, rook, harm=3, skip="yes")
    mc.undo()
    mc.undo(revealed)
    heard = overheard(game, rook, since=revealed.number - 1)
    assert "Harm to Rook" in heard and "Revealed" not in heard


def test_entries_from_the_first_release_get_the_events_that_their_changes_imply(db):
    entries = imported(RELEASES[0], AW).entries
    by_event = {event: entries.filter(event=event) for event in Event}
    assert [e.title for e in by_event[Event.SESSION_BEGAN]] == [
        e.title for e in entries.filter(title__regex=r"^Session \d+ begins$")
    ]
    for event, words in ((Event.ENTERED, "enters play"), (Event.REVEALED, "Revealed: ")):
        assert set(entries.filter(title__contains=words, undoes=None)) <= set(by_event[event])
        assert by_event[event] and all(entry.about for entry in by_event[event])
    assert not Entry.objects.filter(roll__has_key="tier", event=Event.EDITED)


def test_a_damaged_entry_is_left_for_the_checks_to_refuse():
    damaged = {"action": [], "lines": [1], "changes": [{"after": {"scene": 1}}, None]}
    assert with_events(damaged) == damaged | {"event": Event.EDITED, "about": []}
