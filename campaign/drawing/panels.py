"""The registry of panels: the parts of a page that are kept live.

A page is a tree of panels. Each is drawn again only when something that it read has changed,
and is sent only if it then looks different.
"""

import re
import sys
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache, lru_cache
from inspect import signature
from typing import Any, NamedTuple

from django.template import engines
from jinja2 import Environment, Template
from markupsafe import Markup, escape

from campaign.drawing.topics import EVERYTHING, PRESENCE
from campaign.drawing.viewing import View
from campaign.models import Role

Context = dict[str, Any]
# Users' text is escaped, so only a template can leave this mark.
_CHILD = re.compile(r"<!--panel (\S+)-->")
_ITEM = re.compile(r"<!--item (\d+)-->[^<]*(?:<(?!!--/item-->)[^<]*)*<!--/item-->")
MOST_LATER = 4


@dataclass(frozen=True)
class Panel:
    template: str
    context: Callable[..., Context]
    # The roles that may ask for it as a whole page.
    page_for: Collection[str]
    # The roles that may open it later, beside their page. It must bear any id, a secret's too.
    later_for: Collection[str]
    # It is drawn once for all the seats of one role, from only what they all see.
    shared: bool


registry: dict[str, Panel] = {}


def panel(
    name: str,
    template: str,
    *,
    page_for: Collection[str] = (),
    later_for: Collection[str] = (),
    shared: bool = False,
) -> Callable[[Callable[..., Context]], Callable[..., Context]]:
    """Register a function from a `View`, and perhaps a piece's id, to a template's context."""

    def register(context: Callable[..., Context]) -> Callable[..., Context]:
        registry[name] = Panel(template, context, page_for, later_for, shared)
        return context

    return register


def is_page(panel_id: str, role: str) -> bool:
    found = _asked_for(panel_id)
    return bool(found and role in found.page_for)


def later_ids(asked: str, role: str) -> list[str]:
    """Those that this role may open, of the ids that a browser lists with spaces between."""
    wanted = dict.fromkeys(asked.split(maxsplit=MOST_LATER)[:MOST_LATER])
    return [key for key in wanted if (found := _asked_for(key)) and role in found.later_for]


def _asked_for(panel_id: str) -> Panel | None:
    parts = re.fullmatch(r"([a-z-]+)(:[a-z]{1,20}(?:-[0-9]{1,9})?)?", panel_id)
    found = registry.get(parts[1]) if parts else None
    takes_an_id = found and len(signature(found.context).parameters) > 1
    return found if parts and (takes_an_id or not parts[2]) else None


@cache
def template(name: str) -> Template:
    env: Environment = engines["jinja2"].env  # type: ignore[attr-defined]
    return env.get_template(name)


def child(*name_and_arguments: str) -> Markup:
    """In a template, `panel("sheet", sheet.id)` leaves the place for another panel."""
    return Markup(f"<!--panel {':'.join(name_and_arguments)}-->")


def item(number: int, html: Markup) -> Markup:
    """Part of a panel that the browser keeps, and so is sent again only if it has changed."""
    return Markup(f"<!--item {number}-->{html}<!--/item-->")


class Shown(NamedTuple):
    """All that a process remembers of a panel on an open page."""

    digest: int
    read: frozenset[str]
    children: tuple[str, ...]
    items: tuple[int, ...]


@lru_cache(maxsize=20_000)
def _shared(read: frozenset[str]) -> frozenset[str]:
    """Thousands of pages read the same topics, and can keep one copy of them."""
    return frozenset(map(sys.intern, read))


def _draw(view: View, panel_id: str) -> tuple[str, Shown]:
    """A panel's own HTML, with a mark where each of its children goes."""
    name, *arguments = panel_id.split(":")
    found = registry[name]
    key = panel_id, view.seat.role if found.shared else view.seat.key + view.origin

    def draw() -> tuple[str, Shown]:
        seen = view.for_any_player if found.shared and view.seat.role == Role.PLAYER else view
        seen.start_noting()
        context = found.context(seen, *arguments)
        inner = template(found.template).render(context, view=seen, rules=view.rules)
        html = f'<div id="{escape(panel_id)}" data-panel>{inner}</div>'
        children = tuple(map(sys.intern, _CHILD.findall(html)))
        items = tuple(hash(found[0]) for found in _ITEM.finditer(html))
        return html, Shown(hash(html), _shared(frozenset(view.noted)), children, items)

    return view.drawn(key, draw)


class Page:
    """What one open page is showing."""

    def __init__(self, root: str) -> None:
        self.root = root
        self.shown: dict[str, Shown] = {}

    def whole(self, view: View, panel_id: str = "") -> str:
        panel_id = panel_id or self.root
        html, self.shown[panel_id] = _draw(view, panel_id)
        return _CHILD.sub(lambda mark: self.whole(view, sys.intern(mark[1])), html)

    def assume_drawn(self, view: View) -> None:
        """The browser has this page already, though who is present may have changed since."""
        self.whole(view)
        self.shown = {key: shown for key, shown in self.shown.items() if PRESENCE not in shown.read}

    def updates(self, view: View, touched: set[str]) -> list[str]:
        """The panels that no longer look as they did."""
        changed, due, everything = [], [self.root], EVERYTHING in touched
        while due:
            panel_id = due.pop()
            was = now = self.shown.get(panel_id)
            if was and (everything or not was.read.isdisjoint(touched)):
                now = self.shown[panel_id] = _draw(view, panel_id)[1]
            if was and now and was.digest == now.digest:
                due += now.children
            else:
                changed.append(_without(was.items if was else (), self.whole(view, panel_id)))
        return changed


def _without(sent: tuple[int, ...], html: str) -> str:
    def emptied(found: re.Match[str]) -> str:
        return f"<!--item {found[1]}--><!--/item-->" if hash(found[0]) in sent else found[0]

    return _ITEM.sub(emptied, html) if sent else html
