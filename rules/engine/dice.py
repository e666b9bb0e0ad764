"""Plain dice, such as 2d6+1."""

import re
from dataclasses import dataclass

from rules.engine.refusal import Refusal
from rules.engine.table import Die
from rules.typed import one_line, plain_signs

MAX_DICE, MAX_SIDES, MAX_LENGTH = 50, 1000, 60
_TERM = r"(?:[0-9]{0,4}d[0-9]{1,5}|[0-9]{1,4})"
_FORMULA = rf"[+-]?{_TERM}(?:[+-]{_TERM})*"


@dataclass
class Throw:
    formula: str
    working: str
    total: int


def throw(typed: str, die: Die) -> Throw:
    typed = one_line(typed)
    text = re.sub(r" ?([-+d]) ?", r"\1", plain_signs(typed).lower())
    if len(text) > MAX_LENGTH or "d" not in text or not re.fullmatch(_FORMULA, text):
        raise Refusal(f"“{typed[:MAX_LENGTH]}” is not a dice roll. Try 2d6+1, d20 or 3d8−2.")
    words: list[str] = []
    total = thrown = 0
    for sign, term in re.findall(rf"([+-]?)({_TERM})", text):
        if "d" in term:
            count, sides = (int(part or 1) for part in term.split("d"))
            thrown += count
            if count < 1 or thrown > MAX_DICE or not 2 <= sides <= MAX_SIDES:
                raise Refusal(f"Roll 1 to {MAX_DICE} dice, with 2 to {MAX_SIDES} sides each.")
            values = [die(sides) for _ in range(count)]
        else:
            values = [int(term)]
        for value in values:
            total += -value if sign == "-" else value
            words += ["−" if sign == "-" else "+", str(value)]
    return Throw(text.replace("-", "−"), " ".join(words).removeprefix("+ "), total)
