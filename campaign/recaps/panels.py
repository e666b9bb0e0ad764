"""What greets a seat after a gap, the offer of a star and a wish, and the timeline."""

from campaign.drawing import topics
from campaign.drawing.faces import face_of
from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from campaign.models import Entry
from campaign.recaps import gaps, sessions, story, unfinished
from campaign.recaps.moments import Kind
from campaign.talk import names
from campaign.writes.registry import AT_THE_TABLE
from rules.engine.figures import forms
from rules.engine.running import people, recaps
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Figure, Threat


@panel("last-time", "recaps/last-time.html")
def last_time(view: View, sheet_id: str = "") -> Context:
    """Its parts are panels of their own, so that a mark does not send this back to the journal."""
    view.noted.add(topics.dismissals(view.seat.key))
    gap = gaps.ungreeted(view)
    if gap is None:
        return {"gap": None}
    return {
        "gap": gap,
        "heading": recaps.heading(view.table, gap.session),
        "sheet_id": sheet_id,
    }


@panel("what-happened", "recaps/what-happened.html")
def what_happened(view: View, session: str) -> Context:
    """Who was met and lost is as the players know it, for the MC too."""
    group = view.for_the_group
    found: dict[Kind, dict[str, Figure]] = {Kind.MET: {}, Kind.DIED: {}}
    for moment in story.of_the_cast(group, int(session)).moments:
        if moment.kind in found:
            found[moment.kind] |= {one.id: one for one in moment.who if isinstance(one, Figure)}
    lost = {key: each for key, each in found[Kind.DIED].items() if face_of(group, each).dead}
    met = [
        each
        for each in found[Kind.MET].values()
        if isinstance(each, Threat) and each.id not in lost
        if forms.listed_as(view.rules, each) in ("person", "group")
    ]
    return {
        "written": recaps.of(view.table, int(session)),
        "known": names.known_to(view),
        "rows": {"Met": met, "Lost": list(lost.values())},
        "group": group,
        "without_a_card": {
            each.id for each in (*met, *lost.values()) if not group.table.find(Figure, each.id)
        },
    }


@panel("unfinished", "recaps/unfinished.html")
def left_unfinished(view: View, session: str, sheet_id: str = "") -> Context:
    if view.is_mc:
        return {"rows": unfinished.of_the_mc(view, int(session))}
    sheet = view.table.find(Character, sheet_id)
    if sheet is None or sheet.step or view.table.is_out(sheet):
        return {"rows": []}
    return {"rows": unfinished.of_a_character(view, sheet)}


@panel("star-offer", "recaps/star-offer.html")
def star_offer(view: View, place: str) -> Context:
    """From the end of a game session until the next begins. `place` keeps its copies apart."""
    game, seat = view.table.game, view.seat
    view.noted.add(topics.dismissals(seat.key))
    if game.playing or not game.session:
        return {"end": None}
    ends = Entry.objects.filter(
        campaign=view.campaign,
        session=game.session,
        event=Event.SESSION_ENDED,
        undone=False,
        number__gt=seat.skipped,
    )
    has_given = recaps.feedback_of(view.table, game.session, seat.key).id
    end = None if has_given else ends.values_list("number", flat=True).first()
    return {"end": end, "session": game.session, "place": place}


@panel("timeline", "recaps/timeline.html", later_for=AT_THE_TABLE)
def timeline(view: View) -> Context:
    cast = [each for each in people.listed(view.table, "person", "group") if each.is_known]
    return {
        "known": names.known_to(view),
        "played": [
            (each, [person for person in cast if str(each.number) in person.sessions])
            for each in reversed(sessions.listed(view))
        ],
    }
