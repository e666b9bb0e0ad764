"""A roll's sum: which dice count, the cap on what it adds, and bounds on its total."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.engine.state.pieces import Modifier, Roll
from rules.schema.dice import Dice, Twist
from rules.schema.moves import Move
from rules.schema.ruleset import Ruleset
from rules.typed import capital, clamp, listed, signed

EDGES = {"advantage": 1, "disadvantage": -1}
BY_HAND = "by hand"


class Face(NamedTuple):
    number: int
    kept: bool


def dice_of(rules: Ruleset, move: Move) -> Dice:
    return move.dice or rules.dice


def twisted(modifier: Modifier, twist: Twist) -> Modifier:
    """The modifier, with what a bonus or a boost does besides adding."""
    if twist.grants:
        modifier["edge"] = EDGES[twist.grants]
    if (least := twist.at_least if twist.becomes is None else twist.becomes) is not None:
        modifier["least"] = least
    if (most := twist.at_most if twist.becomes is None else twist.becomes) is not None:
        modifier["most"] = most
    if twist.shift:
        modifier["shift"] = twist.shift
    return modifier


def shifts(roll: Roll) -> list[tuple[str, int]]:
    """Who or what moves its tier, and how far: other characters, and its own bonuses and boosts."""
    own = [
        (each["name"], each["shift"]) for each in roll.modifiers if each["on"] and "shift" in each
    ]
    return [*((each["name"], each["value"]) for each in roll.shifts), *own]


def edge(modifiers: Iterable[Modifier]) -> int:
    """Neither stacks, and any of one cancels all of the other."""
    return sum({modifier.get("edge", 0) for modifier in modifiers if modifier["on"]})


def _is_a_bound(modifier: Modifier) -> bool:
    return "least" in modifier or "most" in modifier


def faces(roll: Roll) -> list[Face]:
    """The extra die is shown only while it bears on the roll."""
    way = edge(roll.modifiers) if roll.extra_die else 0
    if not way:
        return [Face(number, True) for number in roll.dice]
    thrown = [*roll.dice, roll.extra_die]
    dropped = min(reversed(range(len(thrown))), key=lambda place: thrown[place] * way)
    return [Face(number, place != dropped) for place, number in enumerate(thrown)]


def _added(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier["value"] for modifier in modifiers if modifier["on"])


def _correction(name: str, value: int) -> Modifier:
    return Modifier(name=name, value=value, on=True, toggle=False, correction=True)


def capped(rules: Ruleset, move: Move, modifiers: list[Modifier]) -> list[Modifier]:
    """The modifiers, with one more if they add up to more than the cap allows."""
    added, cap = _added(modifiers), move.cap or rules.cap
    if cap is None or not (over := clamp(added, *cap) - added):
        return modifiers
    return [*modifiers, _correction(f"(capped at {signed(added + over)})", over)]


def add_up(rules: Ruleset, move: Move, roll: Roll) -> int:
    """Work out the corrections anew. Of two bounds that clash, the later wins."""
    given = [modifier for modifier in roll.modifiers if not modifier.get("correction")]
    # Of those that count once between them, the greatest help and the greatest hindrance do.
    counted_once: set[bool] = set()
    once = [each for each in given if each.get("once")]
    for modifier in sorted(once, key=lambda each: -abs(each["value"])):
        modifier["on"] = (modifier["value"] > 0) not in counted_once
        counted_once.add(modifier["value"] > 0)
    roll.modifiers = capped(rules, move, given) if roll.dice else given
    total = sum(face.number for face in faces(roll) if face.kept) + _added(roll.modifiers)
    for bound in [each for each in given if each["on"] and _is_a_bound(each)]:
        wanted = min(max(total, bound.get("least", total)), bound.get("most", 9999))
        if wanted != total:
            why = f"{bound['name']} ({_bound_in_words(bound)})"
            roll.modifiers.append(_correction(why, wanted - total))
        total = wanted
    return total


def _bound_in_words(bound: Modifier) -> str:
    least, most = bound.get("least"), bound.get("most")
    ends = {"becomes": least} if least == most else {"at least": least, "at most": most}
    words = [f"{end} {number}" for end, number in ends.items() if number is not None]
    return ", ".join(words).replace("-", "−")


def _edge_name(way: int) -> str:
    return "advantage" if way > 0 else "disadvantage"


def _twists(modifier: Modifier) -> list[str]:
    edges = [_edge_name(modifier["edge"])] if "edge" in modifier else []
    return [*edges, *filter(None, [_bound_in_words(modifier), _shift_in_words(modifier)])]


def _shift_in_words(modifier: Modifier) -> str:
    by = modifier.get("shift", 0)
    far = "a tier" if abs(by) == 1 else f"{abs(by)} tiers"
    return f"{far} {'up' if by > 0 else 'down'}" if by else ""


def effect_of(modifier: Modifier) -> str:
    """Such as "+1", "advantage" or "becomes 12"."""
    twists = _twists(modifier)
    return ", ".join([signed(modifier["value"]), *twists] if _adds(modifier) else twists)


def _adds(modifier: Modifier) -> bool:
    return bool(modifier["value"] or not _twists(modifier))


def label(modifier: Modifier) -> str:
    """Such as "+1 forward", or "Luck (becomes 12)"."""
    name, effect = modifier["name"], effect_of(modifier)
    if name == BY_HAND:
        return capital(effect)
    return f"{capital(name)} ({effect})" if _twists(modifier) else f"{effect} {name}".strip()


def working(roll: Roll) -> str:
    """A roll's sum in words: "4 + 4 + 2 cool − 2 hunger"."""
    kept = [str(face.number) for face in faces(roll) if face.kept]
    parts = [" + ".join(kept), _edge_in_words(roll)]
    for modifier in roll.modifiers:
        if modifier["on"] and _adds(modifier):
            sign = "−" if modifier["value"] < 0 else "+"
            parts.append(f"{sign} {abs(modifier['value'])} {modifier['name']}".strip())
    return " ".join(filter(None, parts)).lstrip(" +")


def _edge_in_words(roll: Roll) -> str:
    given = [each for each in roll.modifiers if each["on"] and "edge" in each]
    if not given:
        return ""
    if not edge(given):
        return "(advantage and disadvantage cancel)"
    names = listed(list(dict.fromkeys(each["name"] for each in given if each["name"] != BY_HAND)))
    dropped = "".join(f", dropped {face.number}" for face in faces(roll) if not face.kept)
    return f"({_edge_name(edge(given))}{f' from {names}' if names else ''}{dropped})"
