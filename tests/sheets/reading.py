"""Pages as people read them, without a browser."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urlsplit

from campaign.drawing import panels
from tests.visitors import view_for

_EMPTY = {"input", "br", "img", "meta", "link", "hr"}
_INLINE = {"b", "strong", "em", "span", "a", "code"}


@dataclass(eq=False)
class Element:
    tag: str
    attributes: dict
    parent: "Element | None" = None
    children: list = field(default_factory=list)

    def __getitem__(self, name):
        return self.attributes.get(name) or ""

    @property
    def text(self):
        return " ".join(self._raw().split())

    def _raw(self):
        if self.tag in ("script", "style"):
            return ""
        inner = "".join(each if isinstance(each, str) else each._raw() for each in self.children)
        return inner if self.tag in _INLINE else f" {inner} "

    def walk(self):
        for child in self.children:
            if isinstance(child, Element):
                yield child
                yield from child.walk()

    def all(self, selector, saying=""):
        """Takes `tag`, `.class` or `#id`."""
        return [each for each in self.walk() if each._is(selector) and saying in each.text]

    def one(self, selector, saying=""):
        found = self.all(selector, saying)
        assert found, f"No {selector} says “{saying}” in: {self.text}"
        return found[0]

    def _is(self, selector):
        if selector[0] == ".":
            return selector[1:] in self["class"].split()
        return self["id"] == selector[1:] if selector[0] == "#" else self.tag == selector

    @property
    def action(self):
        """What a button, or the form around it, asks for: its name and its arguments."""
        target = self["data-do"] or self["data-ask"]
        if not target:
            return self.parent.action if self.parent else ("", {})
        address = urlsplit(target)
        return address.path.strip("/"), dict(parse_qsl(address.query))


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.root = self.open = Element("", {})

    def handle_starttag(self, tag, attributes):
        element = Element(tag, dict(attributes), self.open)
        self.open.children.append(element)
        if tag not in _EMPTY:
            self.open = element

    def handle_endtag(self, tag):
        if tag == self.open.tag:
            self.open = self.open.parent

    def handle_data(self, data):
        self.open.children.append(data)


def parsed(html):
    parser = _Parser()
    parser.feed(re.sub(r"<svg.*?</svg>", "", html, flags=re.S))
    return parser.root


def seen(person, *panel):
    """A panel as this person's seat gets it: `seen(gabi, "moves", gabi.id)`."""
    return parsed(panels.Page(":".join(panel)).whole(view_for(person.seat)))


def tap(person, button, **answers):
    """Send what a browser would: the button's own answer, and its form's first options."""
    name, args = button.action
    form = button
    while not (form["data-do"] or form["data-ask"]):
        form = form.parent
    filled = {}
    for each in reversed(form.all("input")):
        is_typed = each["type"] not in ("radio", "checkbox", "hidden")
        filled[each["name"]] = each["value"] or ("Dog" if is_typed else "")
    filled = {key: value for key, value in filled.items() if not key.startswith("was:")}
    own = {button["name"]: button["value"]} if button["name"] else {}
    return person.do(name, filled | own | answers, **args)
