"""The registry of panels: the parts of a page that are kept live.

A page is a tree of panels. Each says which topics it reads, and is drawn again only when one of
them has changed; it is sent only if it then looks different.
"""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cache
from inspect import signature
from typing import Any

from django.template import engines
from jinja2 import Environment, Template
from markupsafe import Markup, escape

from campaign.snapshots import Snapshot
from campaign.viewing import View
from rules.engine.pieces import Game, Piece, Prompt, Roll, Sheet, Threat

Context = dict[str, Any]
# Topics are the kinds of piece, the id of a character or threat (for it and what it owns), and:
OWN, LOG, PRESENCE, EVERYTHING = "own", "log", "presence", "everything"
# Users' text is escaped, so only a template can leave this mark.
_CHILD = re.compile(r"<!--panel (\S+)-->")


@dataclass(frozen=True)
class Panel:
    template: str
    context: Callable[..., Context]
    reads: frozenset[str]
    # The roles that may ask for it as a whole page.
    page_for: Collection[str]
    # It looks the same to every seat of one role, and is drawn once for them.
    shared: bool


registry: dict[str, Panel] = {}


def panel(
    name: str, template: str, *reads: str, page_for: Collection[str] = (), shared: bool = False
) -> Callable[[Callable[..., Context]], Callable[..., Context]]:
    """Register a function from a `View`, and perhaps a piece's id, to a template's context."""

    def register(context: Callable[..., Context]) -> Callable[..., Context]:
        registry[name] = Panel(template, context, frozenset(reads), page_for, shared)
        return context

    return register


def is_page(panel_id: str, role: str) -> bool:
    found = re.fullmatch(r"([a-z-]+)(:[a-z]+-[0-9]{1,9})?", panel_id)
    page = registry.get(found[1]) if found else None
    if not (found and page and role in page.page_for):
        return False
    return not found[2] or len(signature(page.context).parameters) > 1


@cache
def template(name: str) -> Template:
    env: Environment = engines["jinja2"].env  # type: ignore[attr-defined]
    return env.get_template(name)


def _child(name: str, argument: str = "") -> Markup:
    return Markup(f"<!--panel {name}:{argument}-->" if argument else f"<!--panel {name}-->")


def _shell(view: View, panel_id: str) -> str:
    """A panel's own HTML, with a mark where each of its children goes."""
    name, *argument = panel_id.split(":")
    found = registry[name]
    key = panel_id, view.seat.role if found.shared else view.seat.key + view.origin
    if key not in view.reading.drawn:
        context = found.context(view, *argument)
        inner = template(found.template).render(context, view=view, rules=view.rules, panel=_child)
        view.reading.drawn[key] = f'<div id="{escape(panel_id)}" data-panel>{inner}</div>'
    return view.reading.drawn[key]


class Page:
    """What one open page is showing, as a digest of each panel."""

    def __init__(self, root: str) -> None:
        self.root = root
        self.shown: dict[str, tuple[int, list[str]]] = {}

    def whole(self, view: View, panel_id: str = "") -> str:
        panel_id = panel_id or self.root
        shell = _shell(view, panel_id)
        self.shown[panel_id] = hash(shell), _CHILD.findall(shell)
        return _CHILD.sub(lambda child: self.whole(view, child[1]), shell)

    def updates(self, view: View, topics: set[str], panel_id: str = "") -> Iterator[str]:
        """The panels that no longer look as they did."""
        panel_id = panel_id or self.root
        name, _, argument = panel_id.partition(":")
        reads = registry[name].reads
        stale = EVERYTHING in topics or reads & topics or (OWN in reads and argument in topics)
        digest, children = self.shown.get(panel_id, (None, []))
        if digest is None or (stale and hash(_shell(view, panel_id)) != digest):
            yield self.whole(view, panel_id)
            return
        for child in children:
            yield from self.updates(view, topics, child)


def topics_between(old: Snapshot, new: Snapshot) -> set[str]:
    if old.rules is not new.rules or (
        old.seats is not new.seats and _seating(old) != _seating(new)
    ):
        return {EVERYTHING}
    topics = {LOG} if _logged(old) != _logged(new) else set()
    for kind, now in new.pieces.items():
        before = old.pieces[kind]
        for piece_id in () if now is before else before.keys() | now.keys():
            was, piece = before.get(piece_id), now.get(piece_id)
            if was is not piece and was != piece:
                topics |= _topics(was, piece)
    return topics


def _seating(snapshot: Snapshot) -> list[object]:
    campaign = snapshot.campaign
    seats = [(s.key, s.name, s.token, s.revoked, s.link_saved) for s in snapshot.seats.values()]
    return [campaign.name, campaign.invitation, campaign.invitation_open, seats, snapshot.claims]


def _logged(snapshot: Snapshot) -> list[tuple[int, bool]]:
    return [(entry.number, entry.undone) for entry in snapshot.log]


def _topics(was: Piece | None, now: Piece | None) -> set[str]:
    pieces = [piece for piece in (was, now) if piece]
    if isinstance(pieces[0], Game) or _standing(was) != _standing(now):
        return {EVERYTHING}
    if isinstance(pieces[0], Prompt | Roll):
        return {pieces[0].kind}
    return {pieces[0].kind, *(p.id if isinstance(p, Sheet | Threat) else p.owner for p in pieces)}


def _standing(piece: Piece | None) -> object:
    """Who a character is, which nearly every panel shows somewhere."""
    if not isinstance(piece, Sheet):
        return None
    return piece.name, piece.seat, piece.playbook, bool(piece.step), piece.retired
