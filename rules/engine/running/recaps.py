"""What people write of a game session: its title, summary and cliffhanger, stars and wishes."""

from rules.engine.core import questions
from rules.engine.core.questions import Answers, Field, Question
from rules.engine.state.events import Event
from rules.engine.state.pieces import Change, Feedback, Recap
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import NAME_LIMIT

SUMMARY_LIMIT = 2000
_WORDS = {Recap.kind: ("title", "summary", "cliffhanger"), Feedback.kind: ("star", "wish")}
CREDIT = "Stars and wishes is by Lu Quade."


def of(table: Table, session: int) -> Recap:
    """A blank one, if nothing has been written."""
    found = table.where(Recap, lambda recap: recap.session == session)
    return found[-1] if found else Recap(session=session)


def heading(table: Table, session: int) -> str:
    if not session:
        return "Before the first session"
    title = of(table, session).title
    return f"Session {session}: {title}" if title else f"Session {session}"


def feedback_of(table: Table, session: int, seat: str) -> Feedback:
    found = table.where(Feedback, lambda each: (each.session, each.seat) == (session, seat))
    return found[-1] if found else Feedback(session=session, seat=seat)


def all_feedback(table: Table, session: int) -> list[Feedback]:
    return table.where(
        Feedback, lambda each: each.session == session and bool(each.star or each.wish)
    )


def forget(table: Table, session: int) -> None:
    """Drop what was written of a game session of this number whose start was then undone."""
    recaps = table.where(Recap, lambda each: each.session == session)
    for piece in (*recaps, *table.where(Feedback, lambda each: each.session == session)):
        table.remove(piece)


def _check_played(table: Table, session: int) -> None:
    if not 1 <= session <= table.game.session:
        raise Refusal("no-such-session", f"Session {session} has not been played.")


def fields(recap: Recap) -> list[Field]:
    hint = "A sentence or two. What happened in play is listed for you."
    return [
        questions.text("title", "Title", recap.title, most=NAME_LIMIT),
        Field("summary", "Summary", "long", [recap.summary], most=SUMMARY_LIMIT, hint=hint),
        questions.text("cliffhanger", "Cliffhanger", recap.cliffhanger),
    ]


def editing(table: Table, session: int) -> Question:
    _check_played(table, session)
    text = "Everyone can read these."
    return Question(f"Session {session}", fields(of(table, session)), text)


def edit(table: Table, session: int, answers: Answers) -> None:
    recap = of(table, session)
    if write(table, recap, answers):
        table.headline(Event.WROTE, f"Edited the recap of {heading(table, session)}", recap)
        if session == table.game.session and recap.entry:
            # Mending a word must not stand in the way of undoing the end.
            table.follows = recap.entry


def write(table: Table, piece: Recap | Feedback, answers: Answers) -> bool:
    """Returns whether anything changed."""
    changed = [name for name in _WORDS[piece.kind] if answers.text(name) != getattr(piece, name)]
    for name in changed:
        setattr(piece, name, answers.text(name))
    if changed and not piece.id:
        table.add(piece)
    return bool(changed)


def restore_words(blank: Recap | Feedback, change: Change) -> None:
    """Fill it with what an undone change had written, if that was of the same game session."""
    written = {change["key"]: change["after"]} if change["key"] else change["after"] or {}
    if written.get("session", blank.session) == blank.session:
        for name in written.keys() & _WORDS[blank.kind]:
            setattr(blank, name, written[name])


def feedback_fields(given: Feedback) -> list[Field]:
    star = "A moment that you loved, or something that someone did."
    wish = f"What you hope for next time. {CREDIT}"
    return [
        questions.text("star", "Your star", given.star, hint=star),
        questions.text("wish", "Your wish", given.wish, hint=wish),
    ]


def giving_feedback(table: Table, session: int, seat: str) -> Question:
    _check_played(table, session)
    asked = feedback_fields(feedback_of(table, session, seat))
    return Question(f"Session {session}: star and wish", asked, "Everyone can read these.")


def give_feedback(table: Table, session: int, seat: str, answers: Answers) -> None:
    given = feedback_of(table, session, seat)
    verb = "Edited a" if given.id else "A"
    if write(table, given, answers):
        table.headline(Event.WROTE, f"{verb} star and wish for session {session}", given)
