"""Play puts names and answers into the blanks of a text. The reference says what they will be."""

import re
from collections.abc import Mapping

from rules.engine.core.amounts import phrases
from rules.expressions.written import BLANK
from rules.reference.wording import lowered
from rules.schema.base import walk
from rules.schema.effects import Let
from rules.schema.moves import Choice, Input, Move
from rules.schema.ruleset import Ruleset
from rules.typed import capital

_ALWAYS = {
    "name": "the character",
    "target": "the target",
    "picked": "what was chosen",
    "mission": "a mission",
}
# Quotes around a blank are for the words that someone will type, not for a description.
_BLANK = re.compile(f"“{BLANK.pattern}”|{BLANK.pattern}")
_NEEDS_NO_ARTICLE = re.compile(r"(the|an?|your|their|its|what|who|whom|which|where|how|why)\b")


class Blanks:
    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        # A choice may quote an answer from whichever move or choice led to it.
        self.asked: dict[str, Input] = {}
        self.named: dict[str, int | str] = {}
        for _, spec in walk([rules.moves, rules.choices]):
            if isinstance(spec, Let):
                # Where a name is given to several amounts, no one of them describes it.
                self.named[spec.let] = (
                    spec.be if self.named.get(spec.let, spec.be) == spec.be else ""
                )
            if isinstance(spec, Move | Choice):
                self.asked = spec.asks | self.asked

    def filled(self, text: str, own: Mapping[str, Input] | None = None) -> str:
        """`own` are the questions of the move or the choice that the text is from."""

        def describe(found: re.Match[str]) -> str:
            key = (found[1] or found[2]).split("|")[0]
            if formula := self.rules.formula_in(key) or self.named.get(key):
                return f"({phrases.amount(self.rules, formula)})"
            if not re.fullmatch(r"[\w-]+", key):
                return found[0]
            words = self._described(key, (own or {}).get(key) or self.asked.get(key))
            before = text[max(0, found.start() - 2) : found.start()]
            return capital(words) if before in ("", ". ", "? ", "! ") else words

        return _BLANK.sub(describe, text)

    def _described(self, key: str, asked: Input | None) -> str:
        if key in _ALWAYS:
            return _ALWAYS[key]
        named = asked or self.rules.blanks.get(key)
        label = named.name if named else self.rules.name_of(key)
        if label.endswith("?"):
            return f"the answer to “{label}”"
        if _NEEDS_NO_ARTICLE.match(label.lower()):
            return label[0].lower() + label[1:]
        return f"the {lowered(label)}"
