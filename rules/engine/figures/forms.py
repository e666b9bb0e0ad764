"""What the pack says of each thing that the MC keeps."""

from functools import lru_cache
from typing import get_args

from rules.engine.state.pieces import Threat
from rules.schema.ruleset import Ruleset
from rules.schema.world import Body, Form, FormField, Listing, ThreatType
from rules.typed import capital, whole_number

_UNLISTED = ("front", "countdown")
# To players, a threat that is neither a person nor a place.
_ANY_GROUP = "group"


def of(rules: Ruleset, threat: Threat) -> Form:
    """One whose form the rules have dropped keeps all that it has."""
    is_armed = bool(threat.harm or threat.armor or threat.size)
    return rules.forms.get(threat.form) or _retired(threat.form, is_armed)


@lru_cache(maxsize=200)
def _retired(key: str, is_armed: bool) -> Form:
    name = _name(key) or "Other"
    listing = {"npc": "person", "place": "place", "building": "place"}.get(key, "group")
    form: dict[str, object] = {"name": name, "listed_as": None if key in _UNLISTED else listing}
    if key == "countdown":
        form |= {"countdown": "always"}
    if key in get_args(Body):
        form |= {"harmed_as": key}
    elif is_armed or key == _ANY_GROUP:
        form |= {"harmed_as": "npc", "may_fight": True}
    return Form.model_validate(form)


def _name(key: str) -> str:
    return capital(key.replace("-", " ").replace("_", " ").strip())[:120]


def fields_of(rules: Ruleset, threat: Threat) -> dict[str, FormField]:
    """Its form's fields, and any other that has been written in."""
    known = of(rules, threat).fields
    kept = [key for key in threat.fields if key not in known]
    return known | {key: FormField(name=_name(key) or "Other") for key in kept}


def for_body(rules: Ruleset, body: Body) -> str:
    """The form of a new NPC, gang or vehicle."""
    fitting = (key for key, form in rules.forms.items() if form.harmed_as == body)
    return next((key for key in fitting if rules.forms[key].always_fights), body)


def for_countdown(rules: Ruleset) -> str:
    """The form of a new free countdown, even in a game that has none."""
    free = (key for key, f in rules.forms.items() if f.countdown == "always" and not f.listed_as)
    return next(free, "countdown")


def type_of(rules: Ruleset, threat: Threat) -> ThreatType | None:
    """Such as the warlord, for one whose impulse is a warlord's."""
    chosen = [threat.fields.get(key) for key, f in of(rules, threat).fields.items() if f.impulse]
    kinds = rules.threats.types.values()
    return next((kind for kind in kinds if any(key in kind.impulses for key in chosen)), None)


def listed_as(rules: Ruleset, threat: Threat) -> Listing | None:
    form = of(rules, threat)
    is_vague = form.listed_as == "group" and not form.always_fights
    kind = type_of(rules, threat) if is_vague else None
    return (kind and kind.listed_as) or form.listed_as


def for_listing(rules: Ruleset, listing: Listing) -> str:
    """The form of a new person or place, even in a game that has none."""
    fitting = (key for key, form in rules.forms.items() if form.listed_as == listing)
    return next(fitting, "npc" if listing == "person" else listing)


def as_players_see(rules: Ruleset, threat: Threat) -> str:
    """The key of its form. To players, a warlord is a person like any other."""
    listing = listed_as(rules, threat)
    form = of(rules, threat)
    if listing == "group" and form.may_fight and any(f.impulse for f in form.fields.values()):
        return _ANY_GROUP
    if listing is None or listing == form.listed_as:
        return threat.form
    return for_listing(rules, listing)


def open_number(rules: Ruleset, threat: Threat, key: str) -> int:
    """One of its fields, if players can see it. Otherwise a roll would give it away."""
    spec = of(rules, threat).fields.get(key)
    is_seen = threat.visibility == "shown" and as_players_see(rules, threat) == threat.form
    if not (spec and spec.number and spec.public and is_seen):
        return 0
    return whole_number(threat.fields.get(key, "")) or 0
