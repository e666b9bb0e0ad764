"""Throwing a move's dice, or reading physical ones, with the extra die that an edge needs."""

import re

from rules import typed
from rules.engine.moves import totals
from rules.engine.state.pieces import Roll
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.schema.dice import Dice


def hint(dice: Dice) -> str:
    faces = [str(min(number, dice.sides)) for number in (4, 3, 5, 2, 1, 6)[: dice.count]]
    return f"Such as {' '.join(faces)}" + (", or their total" if dice.count > 1 else "")


def throw(table: Table, roll: Roll, dice: Dice, entered: str) -> None:
    """Once the roll has its modifiers, since they say how many dice there are."""
    roll.physical = bool(entered)
    if not entered:
        assert table.die
        roll.dice = [table.die(dice.sides) for _ in range(dice.count)]
        return
    has_edge = bool(totals.edge(roll.modifiers))
    numbers = _read(dice, entered, has_edge)
    roll.dice, roll.extra_die = numbers[: dice.count], sum(numbers[dice.count :])
    if roll.extra_die:
        return
    # With a die dropped at the table, or only a total, there is nothing to work it out again from.
    if has_edge or not shows_each_die(roll, dice):
        roll.modifiers = [each for each in roll.modifiers if each["on"] or "edge" not in each]
        for modifier in [each for each in roll.modifiers if "edge" in each]:
            modifier["toggle"], modifier["thrown"] = False, True


def shows_each_die(roll: Roll, dice: Dice) -> bool:
    return len(roll.dice) == dice.count


def can_take_an_edge(roll: Roll, dice: Dice) -> bool:
    return shows_each_die(roll, dice) and not any(each.get("thrown") for each in roll.modifiers)


def throw_extra(table: Table, roll: Roll, dice: Dice) -> None:
    """It is thrown when it is first needed, and stays however often the edge is switched."""
    if totals.edge(roll.modifiers) and not roll.extra_die and can_take_an_edge(roll, dice):
        assert table.die
        roll.extra_die = table.die(dice.sides)


def _read(dice: Dice, entered: str, has_edge: bool) -> list[int]:
    count, sides = dice.count, dice.sides
    words = re.split(r"(?:[\s,+&;/]|and)+", typed.plain_signs(entered).lower().strip(" +"))
    numbers = [typed.whole_number(word) or 0 for word in words]
    if len(numbers) in (count, count + has_edge) and all(1 <= die <= sides for die in numbers):
        return numbers
    if len(numbers) == 1 and count <= numbers[0] <= count * sides:
        return numbers
    thrown = count + has_edge
    if thrown == 1:
        raise Refusal("bad-dice", f"“{entered}” is not a throw of 1 die. Type 1 to {sides}.")
    whose = "the total of those that count" if has_edge else "their total"
    raise Refusal(
        "bad-dice",
        f"“{entered}” is not a throw of {thrown} dice. Type each die from 1 to {sides}, "
        f"or {whose} from {count} to {count * sides}.",
    )
