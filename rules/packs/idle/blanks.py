"""Blanks in a text that nothing would fill in, so that players would read the braces."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches

from rules.expressions.written import ANY_NAME, BLANK
from rules.packs.faults import SHOWN, Fault
from rules.packs.files.building import Path
from rules.packs.idle.occasions import Occasions
from rules.packs.idle.survey import Survey
from rules.schema import effects
from rules.schema.base import Spec
from rules.schema.features import Blank, Feature
from rules.schema.moves import Choice, ChoiceOption, Lock, Move

# Anything else between braces is taken for prose.
_KEYS = re.compile(r"[^\W\d][\w-]*(?:\|[\w-]+)*")
_IN_PLAY = {"name", "target"}
# Sitch supplies these in some places.
_SOMETIMES = {"picked", "mission"}
_NAMES_ARE_FILLED = (Choice, ChoiceOption, Lock, effects.Effect)


def unfilled(game: Survey, occasions: Occasions) -> Iterator[Fault]:
    rules, searches = game.rules, SHOWN
    named = {name for _, name in game.named_amounts}
    for path, spec, text in _texts(game):
        occasion = occasions.at(path)
        for blank in BLANK.findall(text):
            keys = set(blank.split("|"))
            if not _KEYS.fullmatch(blank) and not rules.formula_in(blank):
                continue
            if path[-1] == "name" and not isinstance(spec, _NAMES_ARE_FILLED):
                yield path, f"a name is shown as written, so put {{{blank}}} in a `text`"
            elif keys & rules.every_number or keys & rules.blanks.keys() or rules.formula_in(blank):
                continue
            elif path[-1] == "text" and isinstance(spec, Feature):
                what = "a number on the sheet or one of `blanks`"
                yield path, f"this can quote only {what}, and {{{blank}}} is none"
            elif keys & (_IN_PLAY | named):
                continue
            elif keys.isdisjoint(_SOMETIMES | rules.defined[ANY_NAME]):
                searches -= 1
                known = (
                    sorted({*rules.every_number, *rules.blanks, *_IN_PLAY}) if searches >= 0 else []
                )
                near = get_close_matches(blank, known, n=1)
                hint = f"; did you mean {{{near[0]}}}?" if near else ""
                yield path, f"no number or question has the key of {{{blank}}}{hint}"
            elif occasion and not occasion.has(*keys):
                yield path, f"nothing here gives {{{blank}}}, so it would be shown as written"


def clashing(game: Survey) -> Iterator[Fault]:
    """A key in `blanks` that a text would take for something else."""
    askers: list[Move | Choice] = [*game.all(Move), *game.all(Choice)]
    taken = {*game.rules.every_number, *_IN_PLAY, *_SOMETIMES, "left"}
    taken |= {key for each in askers for key in each.asks}
    taken |= {name for _, name in game.named_amounts}
    keys = Counter(path[-1] for path, _ in game.placed(Blank))
    for path, _ in game.placed(Blank):
        if path[-1] in taken or keys[path[-1]] > 1:
            yield path, f"{{{path[-1]}}} stands for something else too; choose another key"


def _texts(game: Survey) -> Iterator[tuple[Path, Spec, str]]:
    """Those that play shows. The pack's own name and text are about it."""
    for path, spec in game.placed(Spec):
        for name in type(spec).model_fields if path else ():
            if type(text := getattr(spec, name)) is str and "{" in text:
                yield (*path, name), spec, text
