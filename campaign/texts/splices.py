"""The edits that turn one text into another, for changes that did not arrive as keystrokes."""

import re
from typing import NamedTuple

from diff_match_patch import diff_match_patch  # type: ignore[import-untyped]

# Scripts from U+2E80 on put no spaces between words, so each of their characters stands alone.
_WORD = re.compile(r"[^\W\u2e80-\U0010ffff]+|.", re.DOTALL)
_DIFFER = diff_match_patch()
# The whole table waits meanwhile. What is still unmatched by then counts as one large edit.
_DIFFER.Diff_Timeout = 0.25


class Splice(NamedTuple):
    """At this character of the old text, `removed` gave way to `inserted`."""

    at: int
    removed: str
    inserted: str


def between(old: str, new: str) -> list[Splice]:
    """In order, and by whole words, so that two people's words are never mixed into one."""
    found: list[Splice] = []
    at, gap = 0, None
    for operation, text in _word_diff(old, new):
        removed = text if operation == _DIFFER.DIFF_DELETE else ""
        inserted = text if operation == _DIFFER.DIFF_INSERT else ""
        if operation == _DIFFER.DIFF_EQUAL:
            gap = text
        elif found and gap in (None, " "):
            # A space that two phrases happen to share does not make them two edits.
            last, space = found.pop(), gap or ""
            found.append(
                Splice(last.at, last.removed + space + removed, last.inserted + space + inserted)
            )
            gap = None
        else:
            found.append(Splice(at, removed, inserted))
            gap = None
        at += len(text) - len(inserted)
    return [_without_the_stem(splice) for splice in found]


def _word_diff(old: str, new: str) -> list[tuple[int, str]]:
    """The library compares characters, so each distinct word is given one to stand for it."""
    numbers: dict[str, int] = {}

    def coded(text: str) -> str:
        return "".join(chr(numbers.setdefault(word, len(numbers))) for word in _WORD.findall(text))

    steps = _DIFFER.diff_main(coded(old), coded(new), False)
    words = list(numbers)
    return [(operation, "".join(words[ord(code)] for code in codes)) for operation, codes in steps]


def _without_the_stem(splice: Splice) -> Splice:
    """Finishing a half-typed word leaves its first half alone."""
    at, removed, inserted = splice
    if inserted.startswith(removed):
        return Splice(at + len(removed), "", inserted.removeprefix(removed))
    return splice


def for_a_browser(old: str, splices: list[Splice]) -> list[dict[str, int | str]]:
    """As a Yjs delta. Browsers count in UTF-16, where an emoji is two."""
    delta: list[dict[str, int | str]] = []
    done = 0
    for at, removed, inserted in splices:
        steps: dict[str, int | str] = {
            "retain": _utf16_length(old[done:at]),
            "insert": inserted,
            "delete": _utf16_length(removed),
        }
        delta += [{step: value} for step, value in steps.items() if value]
        done = at + len(removed)
    return delta


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
