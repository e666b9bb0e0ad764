"""The words that weaken a stat line. Each stands alone between its commas."""

import re

from rules.typed import folded, plain_signs

EXPOSED = "exposed"
LESS_ARMOR = re.compile(r"- ?([0-9]{1,2}) armou?r")
LESS_DAMAGE = re.compile(r"- ?[1-9]?d[1-9][0-9]? damage")


def plain(words: str) -> str:
    return plain_signs(folded(words))


def is_one(words: str) -> bool:
    text = plain(words)
    return text == EXPOSED or bool(LESS_ARMOR.fullmatch(text) or LESS_DAMAGE.fullmatch(text))


def checked(words: str) -> str:
    if not is_one(words):
        raise ValueError(f"“{words}” is not a weakness like -1 armor, -1d4 damage or {EXPOSED}")
    return plain(words)
