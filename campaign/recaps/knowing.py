"""What a seat may still be told of the past. What was open then may be secret now."""

from campaign.drawing.viewing import View
from campaign.models import Entry
from campaign.recaps.recalling import is_recalled
from rules.engine.core import tracks
from rules.engine.state.events import Event
from rules.engine.state.pieces import Change, Line, Piece, Threat, Tie, kind_of
from rules.engine.state.values import MC

# These tell no more of a threat than "Name only" does.
_ONLY_NAMES = {Event.SCENE, Event.POSITION, Event.RELATION, Event.RESET}
_OF_ITS_COUNTDOWN = {Event.SEGMENT, Event.COUNTDOWN_SHOWN}


def line(view: View, told: Line) -> bool:
    key = tracks.ITS_COUNTDOWN if told["event"] in _OF_ITS_COUNTDOWN else ""
    for subject in (each for each in told["about"] if kind_of(each) == Threat.kind):
        threat = view.table.find(Threat, subject)
        if threat and threat.is_known and told["event"] in _ONLY_NAMES:
            continue
        if not view.seat.sees(view.table.audience(threat, key) if threat else MC):
            return False
    return view.seat.sees(told["audience"])


def change(view: View, made: Change) -> bool:
    piece = view.table.find(Piece, made["subject"])
    if piece is None:
        return False
    now = view.table.audience(piece, made["key"])
    return view.seat.sees(made["audience"]) and view.seat.sees(now)


def tie(view: View, made: Change, last: Tie) -> bool:
    """`last` is the tie as it is, or as it was when it was removed."""
    ends = [view.table.find(Piece, end) for end in (last.owner, last.other)]
    # A tie to someone who has left is the MC's, who may have changed it since.
    if any(is_recalled(view, end) for end in (last.owner, last.other)):
        return False
    now = view.table.audience(last)
    return all(ends) and view.seat.sees(made["audience"]) and view.seat.sees(now)


def removed_ties(view: View, ids: set[str]) -> dict[str, Tie]:
    """Those of these ties that are gone, as they last were."""
    removals = Entry.objects.filter(
        campaign=view.campaign, touches__overlap=[f"{key}/" for key in ids], undone=False
    )
    latest = {
        made["subject"]: made
        for changes in removals.order_by("number").values_list("changes", flat=True)
        for made in changes
        if made["subject"] in ids and not made["key"]
    }
    return {key: Tie(**made["before"]) for key, made in latest.items() if not made["after"]}
