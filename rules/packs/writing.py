"""A game, or one playbook, as a pack to edit and upload again."""

import re
from collections.abc import Sequence
from typing import Any

import yaml

from rules.engine.state.refusal import Refusal
from rules.packs.composing import merged
from rules.packs.files.reading import Document
from rules.packs.parts import Belongings
from rules.schema.ruleset import Ruleset

_WIDTH = 100
# A collection or a text that is no longer than this stays on its key's line.
_SHORT = 80
_TAG = "tag:yaml.org,2002:"
_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
_PREFACE = "# A rule pack for Sitch. Its JSON Schema is at /rules/schema.json on your server.\n"


def whole_game(documents: Sequence[Document]) -> str:
    return as_yaml(_for_its_format(merged(documents)))


def _for_its_format(game: dict[str, Any]) -> dict[str, Any]:
    """With a pack in format 1 among them, it is written as one, and must mean the same."""
    if game["format"] != "1" or "tracks" not in game:
        return game
    tracks = {
        key: track | {"active_when": track.get("active_when", [])} if "when" in track else track
        for key, track in game["tracks"].items()
    }
    return game | {"tracks": tracks}


def one_playbook(documents: Sequence[Document], rules: Ruleset, key: str) -> str:
    if key not in rules.playbooks:
        raise Refusal(
            "no-such-playbook", f"{rules.name} has no {rules.words.playbook} called “{key[:60]}”."
        )
    game = _for_its_format(merged(documents))
    pack: dict[str, Any] = {
        "format": game["format"],
        # A pack with the game's own key would replace the game.
        "key": f"{key[:51]}-playbook" if key == rules.key else key,
        "name": rules.playbooks[key].name,
        "extends": rules.key,
    }
    if rules.credits:
        pack["credits"] = rules.credits
    for section, entry in Belongings(rules).of(key):
        if entry:
            pack.setdefault(section, {})[entry] = game[section][entry]
        else:
            pack[section] = game[section]
    return as_yaml(pack)


def as_yaml(pack: dict[str, Any]) -> str:
    written = [_PREFACE]
    for name, value in pack.items():
        node = yaml.MappingNode(f"{_TAG}map", [(_node(name), _node(value))], flow_style=False)
        text: str = yaml.serialize(node, Dumper=_DUMPER, allow_unicode=True, width=_WIDTH)
        if isinstance(value, dict):
            # A blank line before each section, and before each of its entries that has several.
            text = "\n" + re.sub(r"(?<!:)\n(?=  [^\s-].*:\n)", "\n\n", text)
        written.append(text.removesuffix("...\n") if text.endswith("\n...\n") else text)
    return "".join(written)


def _node(value: Any, flow: bool = False) -> yaml.Node:
    if isinstance(value, str):
        # Every scalar was read as text. Written bare, numbers and truths suit other tools too.
        kind = "int" if re.fullmatch(r"0|-?[1-9][0-9]{0,8}", value) else "str"
        kind = "bool" if value in ("true", "false") else kind
        # Folding would turn the spaces of a text that starts with one into line breaks.
        folded = len(value) > _SHORT and not flow and value.isprintable() and value[0] != " "
        return yaml.ScalarNode(_TAG + kind, value, style=">" if folded else None)
    flow = flow or _length(value) <= _SHORT
    if isinstance(value, list):
        flow = flow or all(isinstance(item, str) and " " not in item for item in value)
        items = [_node(item, flow) for item in value]
        return yaml.SequenceNode(f"{_TAG}seq", items, flow_style=flow)
    pairs = [(_node(key, True), _node(item, flow)) for key, item in value.items()]
    return yaml.MappingNode(f"{_TAG}map", pairs, flow_style=flow)


def _length(value: Any) -> int:
    if isinstance(value, str):
        return len(value)
    parts = [*value, *value.values()] if isinstance(value, dict) else value
    return sum(_length(part) + 2 for part in parts)
