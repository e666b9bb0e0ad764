"""Merging two people's edits of one text."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

OPEN, BETWEEN, CLOSE = "⟦", " ⟧or⟦ ", "⟧"


class Edit(NamedTuple):
    """The words from `start` to `end` of the base became `words`."""

    start: int
    end: int
    words: list[str]
    mine: bool


def merge(base: str, mine: str, theirs: str) -> str:
    """Separate changes are both kept. Where they collide, both versions stand side by side."""
    if theirs in (base, mine):
        return mine
    words = _words(base)
    edits = sorted(_edits(words, _words(mine), True) + _edits(words, _words(theirs), False))
    merged, done = [], 0
    while edits:
        group = [edits.pop(0)]
        start, end = group[0].start, group[0].end
        while edits and (edits[0].start < end or edits[0].start == edits[0].end == start == end):
            group.append(edits.pop(0))
            end = max(end, group[-1].end)
        merged += [*words[done:start], _resolved(words, start, end, group)]
        done = end
    return "".join([*merged, *words[done:]])


def _words(text: str) -> list[str]:
    return re.findall(r"\s+|\S+", text)


def _edits(base: list[str], new: list[str], mine: bool) -> list[Edit]:
    # Most of a note is untouched, and matching it all would take seconds.
    shortest = min(len(base), len(new))
    head = next((n for n in range(shortest) if base[n] != new[n]), shortest)
    tail = next((n for n in range(shortest - head) if base[~n] != new[~n]), shortest - head)
    matcher = SequenceMatcher(None, base[head : len(base) - tail], new[head : len(new) - tail])
    return [
        Edit(head + start, head + end, new[head + low : head + high], mine)
        for verb, start, end, low, high in matcher.get_opcodes()
        if verb != "equal"
    ]


def _resolved(base: list[str], start: int, end: int, group: list[Edit]) -> str:
    versions = []
    for side in sorted({edit.mine for edit in group}):
        words, done = [], start
        for edit in (edit for edit in group if edit.mine == side):
            words += [*base[done : edit.start], *edit.words]
            done = edit.end
        versions.append("".join([*words, *base[done:end]]))
    if len(set(versions)) == 1:
        return versions[0]
    if start == end:
        # Two additions at one spot are no conflict.
        gap = "" if versions[0][-1:].isspace() or versions[1][:1].isspace() else "\n"
        return gap.join(versions)
    return f"{OPEN}{BETWEEN.join(versions)}{CLOSE}"
