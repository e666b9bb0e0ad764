"""How pieces and texts name a picture, and where a page finds it.

A key cannot be guessed, and ends in the picture's shape, so a page leaves room without a query.
"""

import re
from typing import Literal

from rules.engine.state.values import PICTURE_KEY

Size = Literal["face", "small", "medium", "large"]
# The longest side, in pixels. A face is the square in the middle.
SIZES: dict[Size, int] = {"face": 96, "small": 384, "medium": 1080, "large": 2560}

KEY = re.compile(PICTURE_KEY)
IN_TEXT = re.compile(rf"!\[(?P<words>[^\[\]\n]{{0,200}})\]\(picture:(?P<key>{PICTURE_KEY})\)")


def shape(key: str) -> tuple[int, int]:
    """The width and height of its largest size."""
    width, height = key.partition("-")[2].split("x")
    return int(width), int(height)


def address(key: str, size: Size) -> str:
    """From a seat's page, so that what is drawn for one seat will do for another."""
    return f"pictures/{key}/{size}.webp"


def in_text(text: str) -> list[str]:
    return [found["key"] for found in IN_TEXT.finditer(text)] if "](picture:" in text else []
