"""Names in the log become links by themselves, to whatever the reader may see."""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup, escape

from campaign.drawing.viewing import View
from campaign.models import Role
from rules.engine.core.hooks import Hook
from rules.engine.figures import forms
from rules.engine.state.pieces import Threat
from rules.searching import fold

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_POSSESSIVE = re.compile(r"['’]s$", re.IGNORECASE)
_TAG = re.compile(r"(<[^>]*>)")
_NO_LINKS_INSIDE = re.compile(r"<(/?)(?:a|code)\b")
_MOST_WORDS = 8


class Name(NamedTuple):
    name: str
    # What it changes in the page's address, like "?person=threat-3".
    address: str
    secret: bool = False
    # A character's name is in nearly every entry, so it is a link only in talk.
    in_talk_only: bool = False


# Where two have one name, the earlier source wins.
sources: Hook[Callable[[View], Iterable[Name]]] = Hook()


@sources.register
def _people_and_places(view: View) -> Iterator[Name]:
    table = view.table
    for sheet in table.party():
        yield Name(sheet.name, f"?person={sheet.id}", in_talk_only=True)
    listed = table.where(Threat, lambda t: not t.archived and bool(forms.listed_as(view.rules, t)))
    for threat in sorted(listed, key=lambda threat: not threat.is_known):
        yield Name(threat.name, f"?person={threat.id}", secret=not threat.is_known)


class Names:
    """Seats that know the same names share one of these."""

    def __init__(self, names: tuple[Name, ...]) -> None:
        self.digest = hash(names)
        self._by_words: dict[tuple[str, ...], Name] = {}
        for name in names:
            words = tuple(fold(word) for word in _WORD.findall(name.name))
            if len("".join(words)) > 1:
                self._by_words.setdefault(words, name)
        self._first_words = {words[0] for words in self._by_words}

    def linked(self, drawn: Markup, *, in_talk: bool = False) -> Markup:
        parts, depth = _TAG.split(drawn), 0
        for place, part in enumerate(parts):
            if place % 2:
                if tag := _NO_LINKS_INSIDE.match(part):
                    depth += -1 if tag[1] else 1
            elif not depth and self._by_words:
                parts[place] = "".join(self._with_links(html.unescape(part), in_talk))
        return Markup("".join(parts))

    def _with_links(self, text: str, in_talk: bool) -> Iterator[str]:
        words, done = list(_WORD.finditer(text)), 0
        for place, word in enumerate(words):
            found = self._longest(words[place : place + _MOST_WORDS])
            if found and word.start() >= done and (in_talk or not found[0].in_talk_only):
                name, end = found
                link = Markup('<a href="{}" data-goes{}>{}</a>')
                look = Markup(' class="secret"') if name.secret else ""
                yield escape(text[done : word.start()])
                yield link.format(name.address, look, text[word.start() : end])
                done = end
        yield escape(text[done:])

    def _longest(self, words: list[re.Match[str]]) -> tuple[Name, int] | None:
        """The longest name that these words start with, and where in the text it ends."""
        first = words[0][0]
        if self._first_words.isdisjoint((fold(first), fold(_POSSESSIVE.sub("", first)))):
            return None
        for count in range(len(words), 0, -1):
            *before, last = words[:count]
            for ending in (last[0], _POSSESSIVE.sub("", last[0])):
                key = (*(fold(word[0]) for word in before), fold(ending))
                if name := self._by_words.get(key):
                    return name, last.start() + len(ending)
        return None


_kept = lru_cache(maxsize=5000)(Names)


def known_to(view: View) -> Names:
    """The table screen cannot be tapped, and gets none."""
    found = () if view.seat.role == Role.SCREEN else sources
    return view.table.remembered(
        "names", lambda: _kept(tuple(name for source in found for name in source(view)))
    )
