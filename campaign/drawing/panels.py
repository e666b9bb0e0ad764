"""The registry of panels: the parts of a page that are kept live.

A page is a tree of panels. Each is drawn again only when something that it read has changed,
and is sent only if it then looks different.
"""

import re
import sys
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache
from inspect import signature
from typing import Any, NamedTuple

from django.template import engines
from jinja2 import Environment, Template
from markupsafe import Markup, escape

from campaign.drawing.topics import EVERYTHING, PRESENCE, shared
from campaign.drawing.viewing import View
from campaign.models import Role

Context = dict[str, Any]
# Users' text is escaped, so only a template can leave these marks.
_CHILD = re.compile(r"<!--panel (\S+)-->")
_ITEMS = "<!--items-->"
# Python gives nothing this hash.
_UNKNOWN = -1
MOST_LATER = 8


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
    # Whether, with these arguments, it is drawn once for every seat, from the table screen's view.
    is_open: Callable[..., bool] | None


registry: dict[str, Panel] = {}


def panel(
    name: str,
    template: str,
    *,
    page_for: Collection[str] = (),
    later_for: Collection[str] = (),
    shared: bool = False,
    is_open: Callable[..., bool] | None = None,
) -> Callable[[Callable[..., Context]], Callable[..., Context]]:
    """Register a function from a `View`, and perhaps a piece's id, to a template's context."""

    def register(context: Callable[..., Context]) -> Callable[..., Context]:
        registry[name] = Panel(template, context, page_for, later_for, shared, is_open)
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


class Item(NamedTuple):
    """One of a panel's `items`, which the browser keeps. It is drawn only if it may differ."""

    # A hash of all that its HTML depends on.
    inputs: int
    draw: Callable[[], str]


class Drawn(NamedTuple):
    """A panel's own HTML, with a mark where each of its children goes, and one for its items."""

    html: str
    read: frozenset[str]
    children: tuple[str, ...]
    items: Sequence[Item]


def _drawn_from(view: View, found: Panel, arguments: list[str]) -> View:
    if found.is_open and found.is_open(group := view.of_any(Role.SCREEN), *arguments):
        return group
    return view.of_any(Role.PLAYER) if found.shared and view.seat.role == Role.PLAYER else view


def _draw(view: View, panel_id: str) -> Drawn:
    name, *arguments = panel_id.split(":")
    found = registry[name]
    seen = _drawn_from(view, found, arguments)
    key = panel_id, seen.seat.role if found.shared else seen.seat.key + seen.origin

    def afresh() -> Drawn:
        seen.start_noting()
        context = found.context(seen, *arguments)
        inner = template(found.template).render(context, view=seen, rules=view.rules)
        html = f'<div id="{escape(panel_id)}" data-panel>{inner}</div>'
        children = tuple(map(sys.intern, _CHILD.findall(html)))
        items = context["items"] if _ITEMS in html else ()
        return Drawn(html, shared(frozenset(seen.noted)), children, items)

    return view.drawn(key, afresh)


class Shown(NamedTuple):
    """All that a process remembers of a panel on an open page."""

    digest: int
    read: frozenset[str]
    children: tuple[str, ...]


class Page:
    """What one open page is showing."""

    def __init__(self, root: str) -> None:
        self.root = root
        self.shown: dict[str, Shown] = {}
        # By panel, the digest of each item's HTML under the hash of its inputs.
        self._items: dict[str, dict[int, int]] = {}

    def whole(self, view: View, panel_id: str = "") -> str:
        panel_id = panel_id or self.root
        self._items.pop(panel_id, None)
        drawn = _draw(view, panel_id)
        return self._filled(view, drawn, self._keep(panel_id, drawn), had=set())

    def assume_drawn(self, view: View) -> None:
        """The browser has this page already, though who is present may have changed since."""
        self.whole(view)
        for panel_id, shown in self.shown.items():
            if PRESENCE in shown.read:
                self.shown[panel_id] = shown._replace(digest=_UNKNOWN)

    def updates(self, view: View, touched: set[str]) -> list[str]:
        """The panels that no longer look as they did, each before those inside it."""
        if not self.shown:
            return [self.whole(view)]
        changed, due, everything = [], [self.root], EVERYTHING in touched
        for panel_id in due:
            was = self.shown[panel_id]
            if was.read.isdisjoint(touched) and not everything and was.digest != _UNKNOWN:
                due += was.children
                continue
            now, had = _draw(view, panel_id), set(was.children)
            items = self._keep(panel_id, now)
            if items or hash(now.html) != was.digest:
                changed.append(self._filled(view, now, items, had))
            due += (child for child in now.children if child in had)
        if len(self.shown) > len(due):
            self.shown = {key: self.shown[key] for key in self._on_the_page()}
        return changed

    def _on_the_page(self) -> list[str]:
        found = [self.root]
        for panel_id in found:
            found += self.shown[panel_id].children
        return found

    def _filled(self, view: View, drawn: Drawn, items: str, had: set[str]) -> str:
        """A child that the browser has is only named. If it changed too, it is sent by itself."""

        def child(mark: re.Match[str]) -> str:
            if mark[1] in had:
                return f'<div id="{escape(mark[1])}" data-same></div>'
            return self.whole(view, sys.intern(mark[1]))

        html = drawn.html.replace(_ITEMS, items)
        return _CHILD.sub(child, html) if drawn.children else html

    def _keep(self, panel_id: str, drawn: Drawn) -> str:
        """Remember a panel as shown. Returns those of its items that the browser lacks."""
        self.shown[panel_id] = Shown(hash(drawn.html), drawn.read, drawn.children)
        return self._new_items(panel_id, drawn.items) if drawn.items else ""

    def _new_items(self, panel_id: str, items: Sequence[Item]) -> str:
        sent, new = self._items.get(panel_id, {}), []
        self._items[panel_id] = digests = {}
        for inputs, draw in items:
            if inputs in sent:
                digests[inputs] = sent[inputs]
                continue
            html = draw()
            digests[inputs] = hash(html)
            if hash(html) not in sent.values():
                new.append(html)
        return "".join(new)
