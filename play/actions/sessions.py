"""Game sessions, the passing of time, and the campaign's rulings."""

from campaign.models import Entry
from campaign.writes.registry import MC_ONLY, Act, action
from rules.engine.core import tracks
from rules.engine.core.questions import Answers, Question
from rules.engine.running import recaps, sessions
from rules.engine.state.events import Event
from rules.engine.state.pieces import Change, kind_of
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table

action("start-session", MC_ONLY, asks=sessions.starting)(sessions.start)
action("time-passes", MC_ONLY, asks=sessions.passing)(sessions.pass_time)


def _ending(act: Act) -> Question:
    table, session = act.table, act.table.game.session
    recap, given = recaps.of(table, session), recaps.feedback_of(table, session, act.seat.key)
    if act.snapshot.log:
        # Nothing is typed twice: what went with an undone end is offered again.
        for change in _taken_back(act):
            for blank in (recap, given):
                if not blank.id and kind_of(change["subject"]) == blank.kind:
                    recaps.restore_words(blank, change)
    return sessions.ending(table, recap, given)


def _taken_back(act: Act) -> list[Change]:
    """What the last undone end of this game session changed, and the edits that went with it."""
    undone = Entry.objects.filter(
        campaign=act.campaign, session=act.table.game.session, undone=True, seat=act.seat.key
    ).order_by("number")
    end = undone.filter(event=Event.SESSION_ENDED).last()
    entries = [end, *undone.filter(follows=end.number)] if end else []
    return [change for entry in entries for change in entry.changes]


@action("end-session", MC_ONLY, asks=_ending)
def end_session(act: Act, seen: int, answers: Answers) -> None:
    sessions.end(act.table, seen, act.seat.key, answers)


@action("setting", MC_ONLY)
def setting(table: Table, key: str, on: bool) -> None:
    if key not in table.rules.settings:
        raise Refusal("dropped-from-rules", "The rules no longer have that setting.")
    if table.ruling(key) != on:
        tracks.put(table.game.settings, key, on)
        table.headline(
            Event.SETUP, f"Ruling {'on' if on else 'off'}: {table.rules.settings[key].name}"
        )
