"""The field reference, docs/packs/fields.md. `bin/pack-reference` writes it."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Literal

from pydantic.fields import FieldInfo

from rules.manual.shapes import Shape, every_part, fields_of, shapes
from rules.packs.composing import Header
from rules.schema import base
from rules.schema.base import Reference, Spec
from rules.schema.effects import VERBS, Effect
from rules.schema.features import Feature
from rules.schema.ruleset import Ruleset
from rules.typed import listed, one_line

FILE = Path(__file__).parents[2] / "docs" / "packs" / "fields.md"

_PREFACE = """\
<!-- Written by bin/pack-reference from the docstrings in rules/schema/. Edit those, not this. -->

# Every field of a rule pack

[The guide](../rule-packs.md) shows how they fit together. `KEY` stands for a key of your own
choosing, and a word in *italics* for the key of such an entry. A field in **bold** must be given,
except by a pack that changes an entry which is there already. Any other has its default, or is
empty or false.
"""
_HEAD = "| Field | Takes | Default | Means |\n|---|---|---|---|"
# Where the name of a class is not the guide's word for it.
_TITLES = {
    "Ruleset": "The pack",
    "Described": "Name and text",
    "Feature": "Passive rules",
    "Input": "Question",
    "ItemList": "List",
    "Numbered": "List number",
    "McMove": "MC move",
    "HighlightRules": "Highlights",
    "MissionRules": "Missions",
    "ThreatRules": "Threats",
}
_NAMED = (
    (base.Conditions, "conditions"),
    (base.Span, "a number, or [least, most]"),
    (base.Amount, "an amount"),
    (base.Name, "a name"),
    (base.Key, "a key"),
)
# A number that may go this far either way is as good as unbounded.
_FAR = 999


def reference() -> str:
    parts = {part: places for part, places in every_part().items() if not issubclass(part, Effect)}
    sections = [_section(part, places) for part, places in parts.items()]
    contents = " · ".join([*map(_link, parts), _link(Effect)])
    return "\n\n".join([_PREFACE + "\n" + contents, *sections, _effects()]) + "\n"


def _title(part: type[Spec]) -> str:
    if issubclass(part, Effect):
        return "Effects"
    words = re.sub(r"(?<=.)([A-Z])", r" \1", part.__name__.removesuffix("Rules"))
    return _TITLES.get(part.__name__, words.capitalize())


def _link(part: type[Spec]) -> str:
    anchor = re.sub(r"[^\w -]", "", _title(part).lower()).replace(" ", "-")
    return f"[{_title(part)}](#{anchor})"


def _section(part: type[Spec], places: list[str]) -> str:
    words, names = [one_line(part.__doc__ or "")], list(part.model_fields)
    if part is not Ruleset:
        # What stands among the passive rules stands wherever they do.
        passive = [place.removeprefix("everyone.") for place in places if "everyone." in place]
        where = listed([f"`{place}`" for place in passive or places])
        words.append(f"It stands at {where}{', among any passive rules' if passive else ''}.")
    if issubclass(part, Feature) and part is not Feature:
        words.append(f"It also takes the fields of {_link(Feature)}.")
        names = [name for name in names if not _is_shared(part, name)]
    rows = [*_rows(part, names), *(_rows(Header, ["extends"]) if part is Ruleset else ())]
    return "\n\n".join([f"## {_title(part)}", " ".join(words).strip(), _table(rows)])


def _is_shared(part: type[Spec], name: str) -> bool:
    shared = Feature.model_fields.get(name)
    return bool(shared and shared.description == part.model_fields[name].description)


def _effects() -> str:
    words = [
        "## Effects",
        one_line(Effect.__doc__ or ""),
        _table(_rows(Effect, Effect.model_fields)),
    ]
    rows = []
    for verb, effect in VERBS.items():
        own = [name for name in effect.model_fields if name not in (*Effect.model_fields, verb)]
        takes = _takes(fields_of(effect)[verb])
        rows.append(f"| **`{verb}`** | {takes} | | {_cell(effect.__doc__)} |")
        rows += _rows(effect, own, "↳ ")
    return "\n\n".join(
        [*words, "Each verb is followed by the fields that go with it.", _table(rows)]
    )


def _table(rows: Iterable[str]) -> str:
    return "\n".join([_HEAD, *rows])


def _rows(part: type[Spec], names: Iterable[str], before: str = "") -> Iterator[str]:
    for name in names:
        field = part.model_fields[name]
        label = f"**`{name}`**" if field.is_required() else f"`{name}`"
        takes = _takes(fields_of(part)[name])
        yield f"| {before}{label} | {takes} | {_default(field)} | {_cell(field.description)} |"


def _cell(text: str | None) -> str:
    return one_line(text or "").replace("|", "\\|")


def _default(field: FieldInfo) -> str:
    default = None if field.is_required() else field.default
    if isinstance(default, Spec):
        default = default.model_dump(exclude_unset=True)
    if default is False or default in (None, "", [], {}):
        return ""
    return "`" + json.dumps(default, ensure_ascii=False).replace('"', "") + "`"


def _takes(hint: Any) -> str:
    return " or ".join(dict.fromkeys(map(_worded, shapes(hint))))


def _worded(shape: Shape) -> str:
    if shape.part:
        return _link(shape.part)
    for mark in shape.marks:
        if isinstance(reference := getattr(mark, "func", None), Reference):
            return f"*{reference.kind}*"
    for alias, words in _NAMED:
        if any(shape.is_a(each) for each in shapes(alias)):
            return words
    if shape.kind is list:
        return f"[{_takes(shape.arguments[0])}, …]"
    if shape.kind is dict:
        key, value = map(_takes, shape.arguments)
        return f"{{{'KEY' if key in ('a key', 'text') else key}: {value}, …}}"
    if shape.kind is Literal:
        return ", ".join(dict.fromkeys(f"`{str(each).lower()}`" for each in shape.arguments))
    return {bool: "true or false", int: _range(shape), str: "text"}[shape.kind]


def _range(shape: Shape) -> str:
    bounds = [bound for mark in shape.marks for bound in getattr(mark, "metadata", ())]
    least = max((each.ge for each in bounds if hasattr(each, "ge")), default=-_FAR)
    most = min((each.le for each in bounds if hasattr(each, "le")), default=_FAR)
    return "a number" if (least, most) == (-_FAR, _FAR) else f"{least} to {most}".replace("-", "−")


if __name__ == "__main__":
    FILE.write_text(reference(), "utf-8")
