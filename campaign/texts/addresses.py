"""Finding bare addresses in text."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from linkify_it import LinkifyIt  # type: ignore[import-untyped]
from linkify_it.main import Match  # type: ignore[import-untyped]

# The library's patterns take quadratic time in a word's length, and cannot be interrupted.
LONGEST_ADDRESS = 2000
LONGEST_WITHOUT_SCHEME = 300
_WORD = re.compile(r"\S+")
_SCHEME = re.compile(r"\W{0,3}https?://", re.IGNORECASE)
_MAY_BE_AN_ADDRESS = re.compile(r"\w\.\w|://")
# "Go.It is dark" names a host in Italy. Without "www." or a path, only these are taken for one.
_PLAINLY_AN_ADDRESS = re.compile(r"^www\.|/|\.(com|org|net|edu|gov|io|gg)$")

_check: ContextVar[Callable[[], None]] = ContextVar("check")


class WordByWord:
    """What markdown-it asks of linkify-it, which is only ever shown one short word at a time."""

    def __init__(self) -> None:
        self._library = LinkifyIt({"//": None, "ftp:": None})
        self.re = self._library.re

    @staticmethod
    @contextmanager
    def checking(check: Callable[[], None]) -> Iterator[None]:
        """Call `check` before each word. It may raise, to end the search."""
        before = _check.set(check)
        try:
            yield
        finally:
            _check.reset(before)

    def pretest(self, text: str) -> bool:
        return bool(_MAY_BE_AN_ADDRESS.search(text))

    test = pretest

    def match(self, text: str) -> list[Match]:
        found = []
        for word in _WORD.finditer(text):
            longest = LONGEST_ADDRESS if _SCHEME.match(word[0]) else LONGEST_WITHOUT_SCHEME
            if len(word[0]) > longest or not self.pretest(word[0]):
                continue
            _check.get()()
            for link in self._library.match(word[0]) or []:
                if link.schema or _PLAINLY_AN_ADDRESS.search(link.raw):
                    link.index += word.start()
                    link.last_index += word.start()
                    found.append(link)
        return found

    def match_at_start(self, text: str) -> Match | None:
        word = text[: LONGEST_ADDRESS + 1].split(maxsplit=1)[0]
        return self._library.match_at_start(word) if len(word) <= LONGEST_ADDRESS else None
