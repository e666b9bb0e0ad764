"""Expressions in the words of the table: "half of max HP, rounded up"."""

from collections.abc import Mapping
from typing import Any

from rules.engine.core.clocks import reading
from rules.expressions import tree
from rules.expressions.written import expression
from rules.schema.base import ALL
from rules.schema.ruleset import Ruleset
from rules.typed import listed, plain_figure

_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_COMPARED = {
    "=": "at",
    "!=": "not at",
    "<": "under",
    "<=": "at most",
    ">": "over",
    ">=": "at least",
}
_OPPOSITE = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_FACTS = {
    "battle": "in battle",
    "suit": "with a suit",
    "others": "with other characters in play",
    "target": "aimed at a player's character",
}


def lowered(name: str) -> str:
    """A name within a sentence. One like XP or Take Damage keeps its capitals."""
    return name.lower() if name[1:] == name[1:].lower() and name[:1].isascii() else name


def name_of(rules: Ruleset, key: str) -> str:
    if key == "others":
        return "other characters"
    return _switch(rules, key) or lowered(rules.name_of(key))


def amount(rules: Ruleset, written: int | str, labels: Mapping[str, str] | None = None) -> str:
    """`labels` are those of the questions that it may read, by key."""
    if isinstance(written, int):
        return plain_figure(written)
    if written == ALL:
        return written
    node = expression(written).node
    return _words(rules, _relabelled(node, labels) if labels else node)


def _relabelled(part: Any, labels: Mapping[str, str]) -> Any:
    match part:
        case tree.Name(key):
            return tree.Name(labels.get(key, key))
        case tuple():
            return tuple(_relabelled(each, labels) for each in part)
        case tree.Node() if not isinstance(part, tree.OfTarget):
            return type(part)(**{name: _relabelled(v, labels) for name, v in vars(part).items()})
    return part


def condition(rules: Ruleset, written: str) -> str:
    return _whether(rules, expression(written).node)


def _switch(rules: Ruleset, key: str) -> str:
    """The words for something that is on or off, if the key is one."""
    systems = rules.suit.systems if rules.suit else {}
    switch = rules.flags.get(key) or rules.settings.get(key) or systems.get(key)
    return lowered(switch.name) if switch else _FACTS.get(key, "")


def _whether(rules: Ruleset, node: tree.Node, *, holds: bool = True) -> str:
    match node:
        case tree.Call("not", (denied,)):
            return _whether(rules, denied, holds=not holds)
        case tree.Call("and" | "or" as joiner, parts):
            clauses = [_clause(rules, part, holds=holds) for part in parts]
            return listed(clauses, "and" if (joiner == "and") == holds else "or")
        case tree.Has(key):
            return f"{'with' if holds else 'without'} {_owned(rules, key)}"
        case tree.OfTarget(tree.Has(key)):
            return f"the target {'has' if holds else 'lacks'} {_owned(rules, key)}"
        case tree.OfTarget(tree.Name(key) as read) if _switch(rules, key):
            return f"the target is {_whether(rules, read, holds=holds)}"
        case tree.Name(key) if switch := _switch(rules, key):
            return switch if holds else f"not {switch}"
        case tree.Comparison(tree.Name(key) as name, sign, tree.Number(number)) if (
            _switch(rules, key) and key != "others"
        ):
            return _whether(rules, name, holds=tree.COMPARISONS[sign](1, number) == holds)
        case tree.Comparison(left, sign, right):
            return _compared(rules, left, sign if holds else _OPPOSITE[sign], right)
    return _compared(rules, node, "!=" if holds else "=", tree.Number(0))


def _clause(rules: Ruleset, node: tree.Node, *, holds: bool) -> str:
    words = _whether(rules, node, holds=holds)
    joins = any(isinstance(n, tree.Call) and n.function in ("and", "or") for n in node.all())
    return f"({words})" if joins else words


def _compared(rules: Ruleset, left: tree.Node, sign: str, right: tree.Node) -> str:
    read = left.read if isinstance(left, tree.OfTarget) else left
    track = rules.tracks.get(read.key) if isinstance(read, tree.Name) else None
    is_a_clock = track and track.shape == "countdown" and not track.limit
    if track and is_a_clock and isinstance(right, tree.Number):
        return f"{_words(rules, left)} {_COMPARED[sign]} {reading(track, right.number)}"
    return f"{_words(rules, left)} {_COMPARED[sign]} {_words(rules, right)}"


def _owned(rules: Ruleset, key: str) -> str:
    if key in rules.playbooks and key not in rules.moves:
        return f"the {rules.playbooks[key].name.removeprefix('The ')} {rules.words.playbook}"
    return (rules.moves.get(key) or rules.kits[key]).name


def _words(rules: Ruleset, node: tree.Node) -> str:
    match node:
        case tree.Number(number):
            return plain_figure(number)
        case tree.Name(key) if key == "others" or not _switch(rules, key):
            return name_of(rules, key)
        case tree.Count(key, named) if rules.counts_kits(key):
            kind = lowered(rules.kits[key].name)
            return f"how many {kind} have “{named}”" if named else f"how many {kind} there are"
        case tree.Count(key) if key not in rules.lists:
            return f"{rules.name_of(key)} {rules.relations[key].toward} anyone"
        case tree.Count(key, named):
            counted = f"“{named}”" if named else "entries"
            return f"the number of {counted} in {lowered(rules.lists[key].name)}"
        case tree.Total(key, column):
            spec = rules.lists[key]
            added = spec.number.name if spec.number and column in ("", "number") else column
            return f"the total {lowered(added)} of {lowered(spec.name)}"
        case tree.OfTarget(read) if not _is_yes_or_no(rules, read):
            return f"the target's {_words(rules, read).removeprefix('the ')}"
        case tree.Call("if", (asked, then, otherwise)):
            when = _whether(rules, asked)
            return f"{_words(rules, then)} if {when}, or else {_words(rules, otherwise)}"
    if _is_yes_or_no(rules, node):
        return f"1 if {_whether(rules, node)}"
    parts = [_part(rules, node, place) for place in range(len(node.parts))]
    return put_together(rules, node, parts)


def _is_yes_or_no(rules: Ruleset, node: tree.Node) -> bool:
    match node:
        case tree.Name(key):
            return key != "others" and bool(_switch(rules, key))
        case tree.OfTarget(read):
            return _is_yes_or_no(rules, read)
        case tree.Call(function):
            return function in ("and", "or", "not")
    return isinstance(node, tree.Has | tree.Comparison)


def _part(rules: Ruleset, whole: tree.Node, place: int) -> str:
    part = whole.parts[place]
    words = _words(rules, part)
    if isinstance(part, tree.Chain):
        is_term = isinstance(whole, tree.Sum) and isinstance(part, tree.Product)
        is_listed = isinstance(whole, tree.Call) and whole.function in ("min", "max")
        return words if is_term or is_listed else f"({words})"
    runs_on = isinstance(part, tree.Call) or _is_yes_or_no(rules, part)
    return f"({words})" if runs_on else words


def _chained(node: tree.Chain, terms: list[str]) -> str:
    first = f"−{terms[0]}" if node.signs[0] == "-" else terms[0]
    rest = [f"{_SIGNS[sign]} {term}" for sign, term in zip(node.signs[1:], terms[1:], strict=True)]
    return " ".join([first, *rest])


def put_together(rules: Ruleset, node: tree.Node, parts: list[str]) -> str:
    """The words for a node, given those for its parts."""
    match node:
        case tree.Chain():
            return _chained(node, parts)
        case tree.Dice():
            return _dice(node, *parts)
        case tree.Lookup(key):
            return f"the {key.replace('-', ' ')} for {parts[0]}"
        case tree.Comparison(sign=sign):
            return f"{parts[0]} {_COMPARED[sign]} {parts[1]}"
        case tree.Call("min" | "max" as function):
            which = {"min": ("lower", "lowest"), "max": ("higher", "highest")}[function]
            return f"the {which[len(parts) > 2]} of {listed(parts)}"
        case tree.Call("half" | "half-up" as function):
            return f"half of {parts[0]}, rounded {'down' if function == 'half' else 'up'}"
        case tree.Call("if"):
            return f"{parts[1]} if {parts[0]}, or else {parts[2]}"
        case tree.Call("not"):
            return f"not {parts[0]}"
        case tree.Call(joiner):
            return listed(parts, joiner)
    raise NotImplementedError(type(node).__name__)


def _dice(node: tree.Dice, count: str, sides: str) -> str:
    if not isinstance(node.sides, tree.Number):
        dice = f"a roll of {sides}" if count == "1" else f"{count} rolls of {sides}"
    elif isinstance(node.count, tree.Number):
        dice = f"{count}d{sides}"
    else:
        dice = f"1d{sides} for each {count}"
    if node.keep is None:
        return dice
    many = f" {node.keep}" if node.keep > 1 else ""
    return f"the {'worst' if node.worst else 'best'}{many} of {dice}"
