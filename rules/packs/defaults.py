"""The forms of a game that defines none."""

from typing import Any

Data = dict[str, Any]

_PLAIN: Data = {
    "countdown": {"name": "Countdown", "countdown": "always"},
    "npc": {"name": "Person", "listed_as": "person", "harmed_as": "npc"},
    "place": {"name": "Place", "listed_as": "place"},
    "gang": {"name": "Gang", "listed_as": "group", "emblems": ["gang"], "harmed_as": "gang"},
    "vehicle": {
        "name": "Vehicle",
        "listed_as": "group",
        "emblems": ["truck"],
        "harmed_as": "vehicle",
    },
    "building": {"name": "Building", "listed_as": "place", "harmed_as": "building"},
}
_IMPULSE = {"impulse": {"name": "Kind and impulse", "impulse": "true"}}
_PLANS = {"dark_future": {"name": "Dark future"}, "stakes": {"name": "Stakes"}}
# In packs written before there were forms, a `threats` section meant these.
_WITH_THREATS: Data = {
    "front": {"name": "Front", "groups": "true", "fields": _PLANS},
    "threat": {
        "name": "Threat",
        "listed_as": "group",
        "harmed_as": "npc",
        "may_fight": "true",
        "fields": _IMPULSE,
    },
    **_PLAIN,
    **{key: form | {"fields": _IMPULSE} for key, form in _PLAIN.items() if "listed_as" in form},
}


def usual_forms(packs: list[Data]) -> Data:
    return _WITH_THREATS if any("threats" in pack for pack in packs) else _PLAIN


def with_scarcities(game: Data) -> Data:
    """Put `threats.scarcities` where it belongs. What cannot go there stays, and is refused."""
    try:
        threats, front = dict(game["threats"]), game["forms"]["front"]
        options = threats.pop("scarcities")
        fields = {"scarcity": {"name": "Scarcity"}} | front.get("fields", {})
        fields["scarcity"] = fields["scarcity"] | {"options": options}
    except (KeyError, TypeError, ValueError, AttributeError):
        return game
    if not (isinstance(options, list) and all(isinstance(each, str) for each in options)):
        return game
    forms = game["forms"] | {"front": front | {"fields": fields}}
    return game | {"threats": threats, "forms": forms}
