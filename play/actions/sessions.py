"""Game sessions, the passing of time, and the campaign's rulings."""

from campaign.models import Entry
from campaign.writes.registry import MC_ONLY, Act, action
from rules.engine.core import tracks
from rules.engine.core.questions import Answers, Question
from rules.engine.running import recaps, sessions
from rules.engine.state.events import Event
from rules.engine.state.pieces import Recap, kind_of
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table

action("start-session", MC_ONLY, asks=sessions.starting)(sessions.start)
action("time-passes", MC_ONLY, asks=sessions.passing)(sessions.pass_time)


def _ending(act: Act) -> Question:
    return sessions.ending(act.table, act.seat.key, _taken_back(act))


def _taken_back(act: Act) -> Recap | None:
    """The words that went with an undone end of this game session, so that none are retyped."""
    session = act.table.game.session
    if not act.snapshot.log or recaps.of(act.table, session).id:
        return None
    undone = Entry.objects.filter(campaign=act.campaign, session=session, undone=True)
    end = undone.filter(event=Event.SESSION_ENDED).order_by("number").last()
    if end is None:
        return None
    draft = Recap()
    for entry in (end, *undone.filter(follows=end.number).order_by("number")):
        for change in (c for c in entry.changes if kind_of(c["subject"]) == Recap.kind):
            if not change["key"]:
                draft = Recap(**change["after"])
            elif change["key"] in recaps.WORDS:
                setattr(draft, change["key"], change["after"])
    return draft if draft.session == session else None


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
