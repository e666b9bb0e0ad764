"""What a roll would add if it were made now, found in the way that the roll itself finds it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import product

from rules.engine.core.effects import Situation
from rules.engine.core.profile import Profile
from rules.engine.core.questions import Answers
from rules.engine.moves import inputs, modifiers, rolls, totals
from rules.engine.state.pieces import Modifier
from rules.expressions.written import expression
from rules.schema.moves import Move


@dataclass
class Forecast:
    # The stat comes first.
    modifiers: list[Modifier]
    highlighted: bool
    # The move's dice, unless they are the game's.
    dice: str = ""

    @property
    def name(self) -> str:
        """What is rolled. An expression, which a sum puts in brackets, is too long for a button."""
        name = self.modifiers[0]["name"]
        return "" if name.startswith("(") else name

    @property
    def total(self) -> int:
        return sum(modifier["value"] for modifier in self.modifiers)


def possible(
    profile: Profile, situation: Situation, move: Move, open_to: Mapping[str, list[str]]
) -> list[Forecast]:
    """One for each way that a move's picks, given as their possible answers, could fall."""
    targets = [key for key in open_to if inputs.Kind.named[move.asks[key].kind].sets_target]
    # Only the pick that is rolled, and the last one that sets a target, bear on the sum.
    rolled = expression(move.roll).names if isinstance(move.roll, str) else ()
    deciding = [key for key in open_to if open_to[key] and key in (*rolled, *targets[-1:])]
    return [
        _forecast(profile, situation, move, dict(zip(deciding, answers, strict=True)))
        for answers in product(*(open_to[key] for key in deciding))
    ]


def _forecast(
    profile: Profile, situation: Situation, move: Move, picked: dict[str, str]
) -> Forecast:
    if picked:
        situation = _answered(situation, move, picked)
    profile = profile.toward(situation.target)
    stat, first = rolls.stat_rolled(profile, situation, move)
    bonuses = modifiers.bonuses(profile, situation.move, move, situation.versus)
    swap = modifiers.switched_swap(profile, situation.move, move, situation.versus, first["value"])
    counted = [each for each in (*swap, *(modifier for _, modifier in bonuses)) if each["on"]]
    highlights = profile.sheet.highlights if profile.sheet and profile.rules.highlights else {}
    added = totals.capped(profile.rules, move, [first, *counted])
    return Forecast(added, stat in highlights.values(), str(move.dice or ""))


def _answered(situation: Situation, move: Move, picked: dict[str, str]) -> Situation:
    """A copy of the situation with these answers, and nothing paid for them."""
    answered = replace(
        situation, values={**situation.values}, numbers={**situation.numbers}, words={}
    )
    free = {key: move.asks[key].model_copy(update={"spends": None}) for key in picked}
    inputs.take(answered, free, Answers({key: [answer] for key, answer in picked.items()}))
    return answered
