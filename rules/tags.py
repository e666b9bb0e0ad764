"""Reading and rewriting a line of tags, such as "close, +1 damage, 2 weight"."""

import re
from functools import lru_cache
from typing import NamedTuple

from rules.typed import folded, one_line, plain_signs

_NUMBER = r"([+-]?[0-9]{1,3})"


class Tag(NamedTuple):
    # Such as "ignores-armor".
    word: str
    number: int | None
    # Its number has a sign, as in "+1 armor".
    adds: bool
    typed: str

    def is_a(self, key: str) -> bool:
        """“1 use” is of the tag `uses`, and “rations” of `ration`."""
        return self.word.removesuffix("s") == key.removesuffix("s")


@lru_cache(maxsize=4096)
def read(line: str) -> tuple[Tag, ...]:
    pieces = (one_line(piece) for piece in re.split(r"[,;()\n]", line))
    return tuple(_tag(piece) for piece in pieces if piece)


def _tag(typed: str) -> Tag:
    text, digits = plain_signs(folded(typed)), ""
    if found := re.fullmatch(rf"{_NUMBER}[ -]?([^\W\d].*)", text):
        digits, text = found[1], found[2]
    elif found := re.fullmatch(rf"(.*?[^\W\d]):? ?{_NUMBER}", text):
        text, digits = found[1], found[2]
    number = int(digits) if digits else None
    return Tag(text.replace(" ", "-"), number, digits[:1] in ("+", "-"), typed)


def find(tags: tuple[Tag, ...], key: str) -> Tag | None:
    return next((tag for tag in tags if tag.is_a(key)), None)


def with_number(line: str, tag: Tag, number: int) -> str:
    """The line, with another number on one of its tags."""
    typed = re.sub(r"[0-9]+", str(number), tag.typed, count=1)
    typed = re.sub(r"(?i)\buses?\b", "use" if number == 1 else "uses", typed)
    return ", ".join(typed if each is tag or each == tag else each.typed for each in read(line))
