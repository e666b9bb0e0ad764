"""Lines and veils: what never appears in the game, and what happens only off screen."""

from rules.engine.core import questions
from rules.engine.core.prompts import Notice
from rules.engine.state.events import Event
from rules.engine.state.pieces import Boundary
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import MC
from rules.typed import capital, folded, one_line

LONGEST = 200
_NEWS = "There is something new under Lines and veils"


def listed(table: Table, *, veils: bool) -> list[Boundary]:
    """By their words, since the order in which they came might tell whose they are."""
    found = table.where(Boundary, lambda each: each.is_veil == veils)
    return sorted(found, key=lambda each: folded(each.text))


def add(table: Table, typed: str, *, is_veil: bool) -> None:
    """Asking twice changes nothing. A veil can become a line, but never the other way round."""
    text = capital(questions.within_limit(one_line(typed), "A line or veil", LONGEST))
    if not text:
        raise Refusal("needs-answer", "Type what to keep out of the game, or off screen.")
    same = table.where(Boundary, lambda each: folded(each.text) == folded(text))
    if same and (is_veil or not same[0].is_veil):
        return
    boundary = same[0] if same else table.add(Boundary(text=text))
    boundary.is_veil = is_veil
    table.headline(Event.SETUP, "Lines and veils were added to", to=MC)
    if not any(prompt.data.get("text") == _NEWS for prompt in Notice.open_for(table)):
        Notice.leave(table, None, {"text": _NEWS})


def remove(table: Table, boundary: Boundary) -> None:
    """In the open, so that whoever asked for it finds out."""
    table.headline(Event.TOLD, _no_longer(boundary))
    table.remove(boundary)


def tell_what_is_lifted(table: Table, before: Table) -> bool:
    """After an undo, which must not take one away any more quietly than removing it does."""
    lifted = []
    for was in before.all(Boundary):
        now = table.find(Boundary, was.id)
        if now is None:
            lifted.append(_no_longer(was))
        elif now.is_veil and not was.is_veil:
            lifted.append(f"No longer a line, only a veil: {was.text}")
    for text in lifted:
        table.headline(Event.UNDID, text)
    return bool(lifted)


def _no_longer(boundary: Boundary) -> str:
    return f"No longer a {'veil' if boundary.is_veil else 'line'}: {boundary.text}"
