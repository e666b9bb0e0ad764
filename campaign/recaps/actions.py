"""Writing of a game session, and waving away what greets a seat."""

from campaign.models import Seat
from campaign.writes.registry import MC_ONLY, Act, action
from rules.engine.core.questions import Answers, Question
from rules.engine.running import recaps

action("edit-recap", MC_ONLY, asks=recaps.editing)(recaps.edit)


def _giving(act: Act, session: int) -> Question:
    return recaps.giving_feedback(act.table, session, act.seat.key)


@action("star-and-wish", asks=_giving)
def star_and_wish(act: Act, session: int, answers: Answers) -> None:
    recaps.give_feedback(act.table, session, act.seat.key, answers)


@action("skip-star-and-wish", journaled=False)
def skip_star_and_wish(act: Act, entry: int) -> None:
    _note_seen(act, "skipped", entry)


@action("dismiss-last-time", journaled=False)
def dismiss_last_time(act: Act, entry: int) -> None:
    _note_seen(act, "greeted", entry)


def _note_seen(act: Act, name: str, entry: int) -> None:
    """The tap names the entry, so one that waited in an outbox cannot dismiss a later card."""
    if getattr(act.seat, name) < entry <= act.campaign.version:
        Seat.objects.filter(pk=act.seat.pk).update(**{name: entry})
