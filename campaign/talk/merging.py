"""Merging two people's edits of one text."""

import re
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

OPEN, BETWEEN, CLOSE = "⟦", " ⟧or⟦ ", "⟧"
# Matching more words or lines than this can take many seconds, while the whole table waits.
# A longer stretch counts as one edit.
MOST_MATCHED = 2000
# Where a stretch starts and ends in the old text, and in the new.
Stretch = tuple[int, int, int, int]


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
    if mine == base:
        return theirs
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
    rest = shortest - head
    tail = next((n for n in range(rest) if base[-1 - n] != new[-1 - n]), rest)
    old, new = base[head : len(base) - tail], new[head : len(new) - tail]
    edits, allowance = [], MOST_MATCHED
    for a, b, c, d in _differing_lines(old, new):
        size = max(b - a, d - c)
        if size > allowance:
            edits.append(Edit(head + a, head + b, new[c:d], mine))
            continue
        allowance -= size
        edits += [
            Edit(head + a + start, head + a + end, new[c + low : c + high], mine)
            for start, end, low, high in _differing(old[a:b], new[c:d])
        ]
    return edits


def _differing_lines(old: list[str], new: list[str]) -> list[Stretch]:
    """Narrows a long text down to the lines that differ, counted in words."""
    cuts = [
        [0, *(n for n, word in enumerate(words, 1) if "\n" in word), len(words)]
        for words in (old, new)
    ]
    if max(len(old), len(new)) <= MOST_MATCHED or max(map(len, cuts)) > MOST_MATCHED:
        return [(0, len(old), 0, len(new))]
    old_lines, new_lines = (
        ["".join(words[start:end]) for start, end in pairwise(starts)]
        for words, starts in zip((old, new), cuts, strict=True)
    )
    return [
        (cuts[0][a], cuts[0][b], cuts[1][c], cuts[1][d])
        for a, b, c, d in _differing(old_lines, new_lines)
    ]


def _differing(old: list[str], new: list[str]) -> list[Stretch]:
    codes = SequenceMatcher(None, old, new).get_opcodes()
    return [code[1:] for code in codes if code[0] != "equal"]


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
