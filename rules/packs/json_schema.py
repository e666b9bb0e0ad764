"""The format as a JSON Schema, for editors. References between entries are beyond it."""

from functools import cache
from typing import Any

from rules.packs.composing import COLLECTIONS, MECHANISMS
from rules.schema.ruleset import Ruleset

Schema = dict[str, Any]


@cache
def json_schema() -> Schema:
    game = Ruleset.model_json_schema()
    definitions: dict[str, Schema] = game.pop("$defs")

    def partial(schema: Schema, depth: int, *, mechanism: bool = False) -> Schema:
        """As far down as an extension is merged, it may leave anything out."""
        if not depth:
            return schema
        if "$ref" in schema:
            schema = definitions[schema["$ref"].rpartition("/")[2]]
        loose = {k: v for k, v in schema.items() if k not in ("required", "minProperties")}
        if "anyOf" in loose:
            loose["anyOf"] = [partial(each, depth, mechanism=mechanism) for each in loose["anyOf"]]
        if isinstance(loose.get("additionalProperties"), dict):
            loose["additionalProperties"] = partial(loose["additionalProperties"], depth - 1)
        if "properties" in loose:
            loose["properties"] = {
                name: partial(part, 2 if mechanism and name in COLLECTIONS else depth - 1)
                for name, part in loose["properties"].items()
            }
        return loose

    sections = {
        name: partial(part, 2, mechanism=name in MECHANISMS)
        for name, part in game["properties"].items()
    }
    extends = {"type": "string", "description": "The key of the game that this pack adds to."}
    extension = {
        "title": "Extension",
        "description": "Adds entries to a game, or replaces their fields.",
        "type": "object",
        "properties": {**sections, "extends": extends},
        "required": ["format", "key", "name", "extends"],
        "additionalProperties": False,
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A rule pack for Sitch",
        "if": {"required": ["extends"]},
        "then": {"$ref": "#/$defs/Extension"},
        "else": {"$ref": "#/$defs/Ruleset"},
        "$defs": {"Ruleset": game, "Extension": extension, **definitions},
    }
