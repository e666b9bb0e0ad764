"""How pieces and texts name a picture, and where a page finds it.

A key cannot be guessed, and ends in the picture's shape, so a page leaves room without a query.
"""

import re
from collections.abc import Callable
from typing import Literal

from rules.engine.state.values import PICTURE_KEY

Size = Literal["face", "small", "medium", "large"]
# The longest side, in pixels. A face is the square in the middle.
SIZES: dict[Size, int] = {"face": 96, "small": 384, "medium": 1080, "large": 2560}

KEY = re.compile(PICTURE_KEY)
IN_TEXT = re.compile(rf"!\[(?P<words>[^\[\]\n]{{0,200}})\]\(picture:(?P<key>{PICTURE_KEY})\)")
# A recap escapes the pictures in what it quotes.
_PERHAPS_QUOTED = re.compile(rf"\\?{IN_TEXT.pattern}")


def shape(key: str) -> tuple[int, int]:
    """The width and height of its largest size."""
    width, height = key.partition("-")[2].split("x")
    return int(width), int(height)


def address(key: str, size: Size) -> str:
    """From a seat's page, so that what is drawn for one seat will do for another."""
    return f"pictures/{key}/{size}.webp"


def in_text(text: str) -> list[str]:
    return [found["key"] for found in IN_TEXT.finditer(text)] if "](picture:" in text else []


def in_words(words: str) -> str:
    """What stands for a picture where it is not drawn."""
    return f"(Picture: {words})" if words else "(Picture)"


def rewritten(text: str, rewrite: Callable[[str, str], str]) -> str:
    """Each picture gives way to what `rewrite` makes of its key and words."""
    return _PERHAPS_QUOTED.sub(lambda found: rewrite(found["key"], found["words"]), text)


def as_words(text: str) -> str:
    return rewritten(text, lambda _, words: in_words(words))
