"""Plain dice, such as 2d6+1."""

import re
from dataclasses import dataclass

from rules.engine.refusal import Refusal
from rules.engine.table import Die
from rules.typed import one_line, plain_signs

MAX_DICE, MAX_SIDES, MAX_LENGTH = 50, 1000, 60
_TERM = r"(?:[0-9]{0,4}d[0-9]{1,5}|[0-9]{1,4})"


@dataclass
class Throw:
    formula: str
    working: str
    total: int


def throw(typed: str, die: Die) -> Throw:
    text = re.sub(r" ?([-+d]) ?", r"\1", plain_signs(one_line(typed)).lower())
    if (
        len(text) > MAX_LENGTH
        or not re.fullmatch(rf"[+-]?{_TERM}(?:[+-]{_TERM})*", text)
        or "d" not in text
    ):
        raise Refusal(
            f"“{one_line(typed)[:MAX_LENGTH]}” is not a dice roll. Try 2d6+1, d20 or 3d8−2."
        )
    words: list[str] = []
    total = thrown = 0
    for sign, term in re.findall(rf"([+-]?)({_TERM})", text):
        count, is_dice, sides = term.partition("d")
        if is_dice:
            thrown += int(count or 1)
            if not (int(count or 1) >= 1 and thrown <= MAX_DICE and 2 <= int(sides) <= MAX_SIDES):
                raise Refusal(f"Roll 1 to {MAX_DICE} dice, with 2 to {MAX_SIDES} sides each.")
        for value in [die(int(sides)) for _ in range(int(count or 1))] if is_dice else [int(term)]:
            total += -value if sign == "-" else value
            words += ["−" if sign == "-" else "+", str(value)]
    return Throw(text.replace("-", "−"), " ".join(words).removeprefix("+ "), total)
