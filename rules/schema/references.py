"""Which keys a ruleset defines, read before it is validated so that references can be checked."""

from collections.abc import Iterator
from typing import Any

from rules.typed import folded, listed

# Numbers and facts that the engine supplies.
BUILT_IN_NUMBERS = {"hx", "armor", "harm-dealt", "size", "hours", "days"}
BUILT_IN_FACTS = {"battle", "suit", "target", "others", "present"}
BUILT_IN_COUNTS = BUILT_IN_NUMBERS | {"others", "present"}
MOVE_MADE = "move made"
BUILT_IN_EVENTS = {"session starts", "session ends", "battle starts", "battle ends", "time passes"}
BUILT_IN_EVENTS |= {"enters play", "has company", "takes damage", "deals damage", MOVE_MADE}
# The events of a roll's result, each with the grades that set it off.
GRADE_EVENTS = {
    "miss": ("miss",),
    "hit": ("weak", "strong"),
    "weak hit": ("weak",),
    "strong hit": ("strong",),
}
ROLLED = "rolled"
# The total of the roll that effects follow from, unless the game has its own number of that key.
TOTAL = "total"
# In a game with `casting`: the levels of all the spells that are still prepared.
PREPARED = "prepared-levels"
# In a game with `multiclass`, this follows a playbook's key: a character's level in it.
LEVEL_AS = "-level"
# What `sum(LIST.COLUMN)` can add up.
COLUMNS = ("number",)
_OF_A_TRACK, _OF_A_FLAG = ("fills", "changes", "rises", "falls"), ("starts", "ends")
EVENTS_IN_WORDS = listed(
    [
        *sorted(BUILT_IN_EVENTS),
        *GRADE_EVENTS,
        f"STAT {ROLLED}",
        *(f"TRACK {verb}" for verb in _OF_A_TRACK),
        *(f"FLAG {verb}" for verb in _OF_A_FLAG),
    ]
)
# Two kinds of name that mean something only in places, and so are never suggested: those that
# a question, a `let` or an event gives, and those of a section that the game does not have.
FLEETING, LACKING = "fleeting", "lacking"
# Numbers that only the MC's people and things have, and no sheet.
OF_A_FORM = "of a form"
_OF_AN_EVENT = {"hours", "days", "present"}
_OF_A_SECTION = {
    "hx": "hx",
    "suit": "suit",
    "harm-dealt": "harm",
    "battle": "battle",
    "battle starts": "battle",
    "battle ends": "battle",
}
# Each has a section of its own, named in the plural.
_KINDS = (
    "choice",
    "detail",
    "flag",
    "form",
    "improvement",
    "kit",
    "ladder",
    "list",
    "lookup",
    "move",
    "number",
    "playbook",
    "relation",
    "requirement",
    "setting",
    "spell",
    "stat",
    "tag",
    "track",
    "ware",
    "weapon",
)


def defined_keys(document: dict[str, Any]) -> dict[str, set[str]]:
    def keys(*path: str) -> set[str]:
        return {key for found in _at(document, path) if isinstance(found, dict) for key in found}

    known = {kind: keys(f"{kind}s") for kind in _KINDS}
    systems, categories = keys("suit", "systems"), keys("suit", "categories")
    tags = {
        folded(str(tag))
        for tags in _at(document, ("moves", "*", "tags"))
        for tag in (tags if isinstance(tags, list) else [tags])
    }
    answers = keys("moves", "*", "asks") | keys("choices", "*", "asks") | set(_let(document))
    standing = (
        known["stat"]
        | known["number"]
        | known["tag"]
        | known["track"]
        | known["relation"]
        | keys("suit", "numbers")
        | keys("kits", "*", "numbers")
        | keys("kits", "*", "groups", "*", "options", "*", "numbers")
        | {TOTAL}
        | ({PREPARED} if "casting" in document else set())
        | {f"{key}{LEVEL_AS}" for key in known["playbook"] if "multiclass" in document}
    )
    numbers = BUILT_IN_NUMBERS | standing | answers
    approaches = {
        key
        for section in ("moves", "choices")
        for key in keys(section, "*", "asks")
        if any(_at(document, (section, "*", "asks", key, "approaches")))
    }
    of_forms = {
        key
        for key in keys("forms", "*", "fields")
        if any(_at(document, ("forms", "*", "fields", key, "number")))
    }
    facts = numbers | BUILT_IN_FACTS | known["flag"] | known["setting"] | systems
    events = {f"{track} {verb}" for track in known["track"] for verb in _OF_A_TRACK}
    events |= {f"{flag} {verb}" for flag in known["flag"] for verb in _OF_A_FLAG}
    rolled = numbers - keys("moves", "*", "asks") - keys("choices", "*", "asks")
    events |= {*GRADE_EVENTS, *(f"{number} {ROLLED}" for number in rolled | known["stat"])}
    on_a_sheet = standing | known["flag"] | known["setting"] | systems
    lacking = {name for name, section in _OF_A_SECTION.items() if section not in document}
    return known | {
        FLEETING: (answers - BUILT_IN_FACTS - BUILT_IN_NUMBERS | _OF_AN_EVENT) - on_a_sheet,
        LACKING: lacking - on_a_sheet - answers,
        OF_A_FORM: of_forms - facts,
        "casting": keys("casting"),
        "category": categories,
        "category or any": categories | {"any"},
        "column": set(COLUMNS),
        "event": events | BUILT_IN_EVENTS,
        "flag, track or setting": facts | of_forms,
        "impulse": keys("threats", "types", "*", "impulses"),
        "list or ladder": known["list"] | known["ladder"],
        "list or kit": known["list"] | known["kit"],
        "list, kit or relation": known["list"] | known["kit"] | known["relation"],
        "list with a number": {key for key in known["list"] if keys("lists", key, "number")},
        "move, playbook or kit": known["move"] | known["playbook"] | known["kit"],
        "mission": keys("missions", "lines"),
        "move or move tag": known["move"] | tags,
        "relation": known["relation"] | ({"hx"} if "hx" in document else set()),
        "stance": keys("battle", "stances"),
        "stat or approach question": known["stat"] | approaches,
        "stat or number": numbers,
        "system": systems,
        "tag or ware": known["tag"] | known["ware"],
    }


def _let(node: Any) -> Iterator[str]:
    """The names that effects give to amounts."""
    if isinstance(node, dict) and isinstance(node.get("let"), str) and "be" in node:
        yield folded(node["let"])
    elif isinstance(node, dict) and isinstance(node.get("names"), str) and "restore" in node:
        yield folded(node["names"])
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _let(child)


def _at(node: Any, path: tuple[str, ...]) -> Iterator[Any]:
    if not path:
        yield node
    elif isinstance(node, dict):
        for key, child in node.items():
            if path[0] in ("*", key):
                yield from _at(child, path[1:])
