"""What a button that rolls dice says: the total that it will add, and what that is made of."""

from dataclasses import dataclass

from rules.engine.core.effects import Situation
from rules.engine.core.profile import Profile
from rules.engine.core.questions import Field
from rules.engine.moves import forecasts, totals
from rules.engine.moves.forecasts import Forecast
from rules.schema.moves import Move
from rules.typed import signed


@dataclass
class DiceButton:
    name: str
    # "+4", or "+1 to +3" while it hangs on another pick.
    total: str
    highlighted: bool
    # "+2 cool, +2 forward". Empty if the stat is all that counts.
    working: str
    # The pick that tapping it answers, and the answer.
    field: str = ""
    answer: str = ""
    # The move's own dice, such as "1d20". And 1 for advantage or −1 for disadvantage.
    dice: str = ""
    edge: int = 0


def single(profile: Profile, situation: Situation, move: Move, fields: list[Field]) -> DiceButton:
    """The one button of a move, under its fields if it has any."""
    return _button(forecasts.possible(profile, situation, move, _open_to(move, fields)))


def each_option(
    profile: Profile, situation: Situation, move: Move, fields: list[Field]
) -> list[DiceButton]:
    """A button for each option of the last field, where picking rolls."""
    last, open_to = fields[-1], _open_to(move, fields)
    kind = move.asks[last.name].kind
    buttons = []
    for option in last.options:
        picks = open_to | {last.name: [option.key]}
        button = _button(forecasts.possible(profile, situation, move, picks))
        button.field, button.answer = last.name, option.key
        # An approach's own name ends in the bare stat's value, which the total replaces.
        button.name = profile.rules.name_of(option.key) if kind == "approach" else option.name
        if kind == "number" and button.total.removeprefix("+") == option.name:
            button.total = ""
        buttons.append(button)
    return buttons


def _open_to(move: Move, fields: list[Field]) -> dict[str, list[str]]:
    picks = [field for field in fields if field.kind == "pick" and field.name in move.asks]
    return {field.name: [option.key for option in field.options] for field in picks}


def _button(possible: list[Forecast]) -> DiceButton:
    sums = sorted({forecast.total for forecast in possible})
    span = signed(sums[0]) if len(sums) == 1 else f"{signed(sums[0])} to {signed(sums[-1])}"
    edges = {totals.edge(forecast.modifiers) for forecast in possible}
    names = {forecast.name for forecast in possible}
    parts = possible[0].modifiers if len(sums) == len(edges) == 1 else []
    terms = [totals.label(part) for part in parts]
    return DiceButton(
        name=names.pop() if len(names) == 1 else "",
        total=span,
        highlighted=all(forecast.highlighted for forecast in possible),
        working=", ".join(terms) if len(terms) > 1 else "",
        dice=possible[0].dice,
        edge=edges.pop() if len(edges) == 1 else 0,
    )
