"""The syntax of `[[Name]]` and `[[Name|words]]`. Where a name leads is for campaign/pages/."""

import re
import sys
from collections.abc import Callable
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from rules.searching import fold

# In one text. Any more are shown as typed.
MOST_LINKS = 1000
CACHE_BYTES = 32_000_000

# In a table the bar is escaped, or it would end the cell.
LINK = re.compile(
    r"\[\[(?P<name>[^\[\]|\n]{1,200}?)(?:(?P<bar>\\?\|)(?P<words>[^\[\]\n]{0,200}))?\]\]"
)
_CODE = r"^ {0,3}(?P<fence>```|~~~).*?(?:^ {0,3}(?P=fence)|\Z)|`[^`\n]+`"
_LINK_OR_NOT = re.compile(rf"{_CODE}|\\.|{LINK.pattern}", re.MULTILINE | re.DOTALL)


class Link(NamedTuple):
    name: str
    words: str = ""
    bar: str = "|"

    @property
    def key(self) -> str:
        return key_of(self.name)

    def __str__(self) -> str:
        return f"[[{self.name}{self.bar}{self.words}]]" if self.words else f"[[{self.name}]]"


def key_of(name: str) -> str:
    """The same for every case and accent. A name that is all punctuation stands as it is."""
    return " ".join(fold(name).split() or name.split())


def read(match: re.Match[str] | None) -> Link | None:
    if not (match and (name := (match["name"] or "").strip())):
        return None
    return Link(name, (match["words"] or "").strip(), match["bar"] or "|")


def rewritten(text: str, rewrite: Callable[[Link], str | None]) -> str:
    """Each link outside code gives way to what `rewrite` makes of it, unless that is None."""

    def replaced(match: re.Match[str]) -> str:
        link = read(match)
        if link and not match["bar"] and _is_in_a_table(text, match.start()):
            link = link._replace(bar="\\|")
        return (link and rewrite(link)) or match[0]

    return _LINK_OR_NOT.sub(replaced, text) if "[[" in text else text


def _is_in_a_table(text: str, at: int) -> bool:
    """Roughly: is it on a line that starts with a bar?"""
    start = text.rfind("\n", 0, at) + 1
    return text[start : start + 4].lstrip(" ").startswith("|")


def _cost(found: tuple[str, frozenset[str]]) -> int:
    return sum(map(sys.getsizeof, (*found, *found[1]))) + 300


@cached(LRUCache(CACHE_BYTES, getsizeof=_cost), lock=Lock())
def _scanned(text: str) -> tuple[str, frozenset[str]]:
    links = filter(None, map(read, _LINK_OR_NOT.finditer(text)))
    return text, frozenset(link.key for link in links)


def keys_in(text: str) -> frozenset[str]:
    """Of the names that a text links to, without the cost of formatting it."""
    return _scanned(text)[1] if "[[" in text else frozenset()
