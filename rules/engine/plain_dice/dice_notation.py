"""Reading dice as people bring them from Roll20 and dice bots: `/r 3d6kh2+cool to sneak in`.

sum      product, with + or − between
product  atom, with * or / between
atom     dice with modifiers, a number, a name, or (sum); then any [label]
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from rules.engine.plain_dice.dice import MAX_DICE, MAX_SIDES, Dice, Number, Product, Sum, Term
from rules.engine.state.refusal import Refusal
from rules.searching import fold
from rules.typed import listed, one_line, plain_signs

MAX_FORMULA = 100
MAX_NUMBER = 9999
EXAMPLES = "Try 2d6+1, d20 or 3d6kh2."

_COMMAND = re.compile(r"[/!.](?:(gmroll|gmr|gr)|roll|r)(?=[\s0-9+(\[-]|d[0-9%f]|$)", re.IGNORECASE)
_LETTER = r"[^\W\d_]"
_DICE = rf" ?([0-9]*) ?d ?([0-9]+|%|f(?!{_LETTER}))"
# After a space, a bare "d" would be more dice, and a bare "k" a word.
_KEEP = rf"(kh|kl|dh|dl|ph|pl|k|d(?=[0-9]))([0-9]*)(?!{_LETTER}{{3}})"
_SPACED_KEEP = r" (kh|kl|dh|dl|k(?=[0-9]))([0-9]*)\b"
_ADVANTAGE = r" (?:with )?(adv|advantage|dis|disadv|disadvantage)\b"
# "plus 1", "and 1d4" and "sneak +1" are meant to count.
_SUM_IN_WORDS = rf"(?:plus|minus|times|and|&) (?:[0-9]|d[0-9%])|{_LETTER}+ ?[+-] ?[0-9]+$"
_COMMENT_MARK = r" ?(?:#|//|:|;)| [!-]"


@dataclass
class Formula:
    term: Term
    # The dice as they are shown, and what was said after them.
    text: str
    comment: str = ""
    # The command asked that only the MC see it.
    secret: bool = False


def is_command(typed: str) -> bool:
    """Does a line of talk ask for a roll, as `/r 2d6` does?"""
    return bool(_COMMAND.match(typed))


def read(typed: str, names: Mapping[str, Number] | None = None, usual: str = "") -> Formula:
    """`names` are the numbers that may be added. `roll+cool` throws the `usual` dice."""
    said = one_line(typed).strip("` ")
    command = _COMMAND.match(_plain(said))
    said = said[command.end() :].strip() if command else re.sub(r"(?i)^r(oll)?\b ?", "", said)
    said = re.sub(r"^\[\[(.*?)\]\]", r"\1", said, count=1).strip()
    if usual and re.match(rf"\+ ?@?\{{?(?!d ?[0-9%]|df\b){_LETTER}", _plain(said)):
        said = usual + said
    formula = _Reader(said, names or {}).formula()
    formula.secret = bool(command and command[1])
    return formula


def _plain(text: str) -> str:
    """In small letters and plain signs, with each sign in the place that it had."""
    forms = ((sign, plain_signs(sign).lower()) for sign in text)
    return "".join(plain if len(plain) == 1 else sign for sign, plain in forms)


class _Reader:
    def __init__(self, said: str, names: Mapping[str, Number]) -> None:
        self.said = said
        self.text = _plain(said)
        self.at = 0
        self.names = {fold(name).replace(" ", ""): number for name, number in names.items()}
        self.groups: list[Dice] = []

    def formula(self) -> Formula:
        if not re.search(_DICE, self.text):
            raise self._not_dice()
        term = self._sum()
        if not self.groups:
            raise self._not_dice()
        shown = re.sub(r" ?([-+*/()]) ?", r"\1", self.text[: self.at].strip())
        shown = re.sub(r"(?<=[0-9]) ?d ?(?=[0-9%])", "d", shown)
        if advantage := self._take(_ADVANTAGE):
            shown += self._favour(self.groups[0], worst=advantage[1].startswith("dis"))
        if sum(group.count for group in self.groups) > MAX_DICE:
            raise _past_limits()
        return Formula(term, shown.replace("-", "−").replace("*", "×"), self._comment())

    def _take(self, pattern: str) -> re.Match[str] | None:
        found = re.compile(pattern).match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def _sum(self) -> Term:
        terms = [(False, self._product())]
        while not self._dash_opens_comment() and (sign := self._take(r" ?([+-])")):
            terms.append((sign[1] == "-", self._product()))
        return Sum(terms)

    def _dash_opens_comment(self) -> bool:
        start = self.at
        dash = self._take(rf" - (?!{_DICE})(?={_LETTER})")
        named = dash and self._name()
        if named and self._take(rf"(?!{_ADVANTAGE}| x ?[0-9]) {_LETTER}"):
            raise Refusal(
                "bad-dice",
                f"Is “{named.name}” taken off, or the start of a comment? "
                "Put # before the comment.",
            )
        self.at = start
        return bool(dash and not named)

    def _product(self) -> Term:
        term = self._atom()
        # "6x4d6" asks some bots for six rolls, so an x takes only a plain number.
        while sign := self._take(r" ?([*×÷]|/(?!/)|x(?= ?[0-9]+\b))"):
            term = Product(term, self._atom(), divides=sign[1] in "/÷")
        return term

    def _atom(self) -> Term:
        self._within_length()
        if sign := self._take(r" ?([+-])"):
            return Sum([(sign[1] == "-", self._atom())])
        term = self._bracket() or self._dice() or self._number() or self._name()
        if term is None:
            raise self._unknown()
        self._within_length()
        self._take(r" ?\[[^\]]*\]")
        return term

    def _within_length(self) -> None:
        if self.at > MAX_FORMULA:
            raise Refusal(
                "too-long", f"A roll is at most {MAX_FORMULA} characters long, before its comment."
            )

    def _bracket(self) -> Term | None:
        if not self._take(r" ?\("):
            return None
        term = self._sum()
        if not self._take(r" ?\)"):
            raise Refusal("bad-dice", "That roll opens a bracket and does not close it.")
        return term

    def _number(self) -> Number | None:
        if not (found := self._take(r" ?([0-9]+)")):
            return None
        if _whole(found[1]) > MAX_NUMBER:
            raise Refusal("bad-dice", f"A number in a roll is at most {MAX_NUMBER:,}.")
        return Number(_whole(found[1]))

    def _name(self) -> Number | None:
        """The longest that stands here: one may be several words, or have a hyphen."""
        opening = re.compile(r" ?@?\{?").match(self.text, self.at)
        start = opening.end() if opening else self.at
        ends = [word.end() for word in re.compile(r"\w+").finditer(self.text, start)]
        for end in reversed([end for end in ends if end <= start + MAX_FORMULA]):
            spelt = self.text[start:end]
            if spelt[0].isalnum() and (number := self.names.get(fold(spelt).replace(" ", ""))):
                self.at = end
                self._take(r"\}")
                return number
        return None

    def _dice(self) -> Dice | None:
        if not (found := self._take(_DICE)):
            return None
        sides = {"%": 100, "00": 100, "f": 3}.get(found[2]) or _whole(found[2])
        dice = Dice(_whole(found[1] or "1"), sides, fate=found[2] == "f")
        if not (1 <= dice.count <= MAX_DICE and 2 <= sides <= MAX_SIDES):
            raise _past_limits()
        self.groups.append(dice)
        while self._modifier(dice):
            pass
        return dice

    def _modifier(self, dice: Dice) -> bool:
        """Each kind is read once: a second is left over, and refused."""
        if dice.keep is None and (found := self._take(_KEEP) or self._take(_SPACED_KEEP)):
            _keep(dice, found[1], _whole(found[2] or "1"))
        elif not (dice.explodes or dice.fate) and self._take("!"):
            dice.explodes = True
        elif not (dice.reroll or dice.fate) and (found := self._take("(ro?)([0-9]+)")):
            dice.reroll, dice.reroll_once = _whole(found[2]), found[1] == "ro"
            if not 1 <= dice.reroll <= dice.sides:
                raise Refusal("bad-dice", f"A d{dice.sides} has no {found[2][:9]} to reroll.")
        else:
            return False
        return True

    def _favour(self, dice: Dice, *, worst: bool) -> str:
        if dice.keep is not None:
            raise Refusal(
                "bad-dice",
                "Say which dice to keep, or say advantage or disadvantage, but not both.",
            )
        dice.count, dice.keep, dice.keep_lowest = dice.count + 1, dice.count, worst
        return " with disadvantage" if worst else " with advantage"

    def _comment(self) -> str:
        """Only what cannot be meant as more of the roll, or the total would quietly be wrong."""
        rest = self.said[self.at :].strip()
        if not rest or self._take(_COMMENT_MARK):
            return self.said[self.at :].strip()
        if self._take(r" ?(?:[<>=≤≥]|c[sf][<>=0-9])"):
            raise Refusal(
                "bad-dice", f"Sitch adds dice up, and counts no successes. Leave out “{rest[:20]}”."
            )
        if self._take(rf"(?:, ?|\.? |\.$)(?![0-9)]|{_DICE}|{_SUM_IN_WORDS})"):
            return self.said[self.at :].strip()
        raise Refusal(
            "bad-dice",
            f"Sitch cannot read “{rest[:20]}” in that roll. "
            "Put + before more dice or a number, and # before a comment.",
        )

    def _unknown(self) -> Refusal:
        word = re.match(rf" ?@?\{{?({_LETTER}\w*)", self.said[self.at :])
        if not self.groups or not word:
            return self._not_dice()
        known = list(dict.fromkeys(number.name for number in self.names.values()))
        if not known:
            return Refusal(
                "bad-dice",
                f"“{word[1][:20]}” is no number, and there is no character's stat to add.",
            )
        return Refusal(
            "bad-dice", f"“{word[1][:20]}” is not a stat. You can add {listed(known, 'or')}."
        )

    def _not_dice(self) -> Refusal:
        what = f"“{self.said[:60]}” is not a dice roll." if self.said else "Say which dice to roll."
        return Refusal("bad-dice", f"{what} {EXAMPLES}")


def _keep(dice: Dice, how: str, many: int) -> None:
    keeps = how.startswith("k")
    dice.keep = many if keeps else -many
    # Dropping the highest keeps the lowest.
    dice.keep_lowest = how in ("kl", "dh", "ph")
    if not 1 <= many <= (dice.count if keeps else dice.count - 1):
        verb = "keep" if keeps else "drop"
        raise Refusal("bad-dice", f"You cannot {verb} {many} of {dice.count}d{dice.sides}.")


def _whole(digits: str) -> int:
    """Python refuses to read thousands of digits, and any ten are past every limit."""
    return int(digits.lstrip("0")[:10] or 0)


def _past_limits() -> Refusal:
    return Refusal("bad-dice", f"Roll 1 to {MAX_DICE} dice, with 2 to {MAX_SIDES:,} sides each.")
