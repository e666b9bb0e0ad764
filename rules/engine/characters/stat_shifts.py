"""Effects that raise and lower stats within their ranges."""

from rules.engine.characters.characters import set_stat
from rules.engine.core.effects import Situation, apply
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Holder
from rules.engine.state.refusal import Refusal
from rules.schema import effects


@apply.register
def _increase(effect: effects.Increase, situation: Situation, subject: Holder) -> None:
    by = situation.count(effect.by)
    steps = [(effect.increase, by)]
    if effect.taking_from:
        steps.append((effect.taking_from, -by))
    _shift(situation, subject, effect, steps)


@apply.register
def _decrease(effect: effects.Decrease, situation: Situation, subject: Holder) -> None:
    _shift(situation, subject, effect, [(effect.decrease, -situation.count(effect.by))])


def _shift(
    situation: Situation,
    sheet: Holder,
    effect: effects.Increase | effects.Decrease,
    steps: list[tuple[str, int]],
) -> None:
    table, stats = situation.table, situation.table.rules.stats
    moved = {key if key in stats else situation.values.get(key, ""): by for key, by in steps}
    # An optional question may have picked nothing.
    if not (isinstance(sheet, Character) and moved.keys() <= stats.keys()):
        return
    if len(moved) < len(steps):
        raise Refusal("same-stat", "One stat cannot both rise and fall. Pick two different ones.")
    wanted = {key: stats[key].within(sheet.stats.get(key, 0)) + by for key, by in moved.items()}
    stuck = [key for key, value in wanted.items() if not stats[key].min <= value <= stats[key].max]
    is_all_or_nothing = len(steps) > 1 or effect.else_ask
    if not (stuck and is_all_or_nothing):
        for key, value in wanted.items():
            set_stat(table, sheet, key, value)
    for key in stuck:
        stat = stats[key]
        side, end = ("above", stat.max) if moved[key] > 0 else ("below", stat.min)
        text = f"{sheet.name}'s {stat.name} cannot go {side} {stat.figure(end)}."
        table.say(Event.TOLD, text, sheet)
    if stuck and effect.else_ask:
        situation.run([effects.Ask(ask=effect.else_ask, who=effect.who)])
