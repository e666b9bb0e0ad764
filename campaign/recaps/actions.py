"""Writing of a game session, and waving away what greets a seat."""

from django.utils import timezone

from campaign.models import Seat
from campaign.recaps import gaps
from campaign.writes.registry import MC_ONLY, Act, action
from rules.engine.core.questions import Answers, Question
from rules.engine.running import recaps

action("edit-recap", MC_ONLY, asks=recaps.editing)(recaps.edit)


def _giving(act: Act, session: int) -> Question:
    return recaps.giving_feedback(act.table, session, act.seat.key)


@action("star-and-wish", asks=_giving)
def star_and_wish(act: Act, session: int, answers: Answers) -> None:
    recaps.give_feedback(act.table, session, act.seat.key, answers)


# These two name an entry, so that a tap that waited in an outbox cannot dismiss a later card.
@action("skip-star-and-wish", journaled=False)
def skip_star_and_wish(act: Act, entry: int) -> None:
    if act.seat.skipped < entry <= act.campaign.version:
        Seat.objects.filter(pk=act.seat.pk).update(skipped=entry)


@action("dismiss-last-time", journaled=False)
def dismiss_last_time(act: Act, entry: int) -> None:
    if gaps.is_due(act.seat, entry) and entry <= act.campaign.version:
        Seat.objects.filter(pk=act.seat.pk).update(greeted=entry, greeted_on=timezone.now())
