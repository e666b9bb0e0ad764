"""What the pack says of each thing that the MC keeps."""

from functools import lru_cache
from typing import get_args

from rules.engine.state.pieces import Threat
from rules.schema.ruleset import Ruleset
from rules.schema.world import Body, Form, FormField
from rules.typed import capital


def of(rules: Ruleset, threat: Threat) -> Form:
    """One whose form the rules have dropped keeps all that it has."""
    is_armed = bool(threat.harm or threat.armor or threat.size)
    return rules.forms.get(threat.form) or _retired(threat.form, is_armed)


@lru_cache(maxsize=200)
def _retired(key: str, is_armed: bool) -> Form:
    name = _name(key) or "Other"
    if key in get_args(Body):
        return Form.model_validate({"name": name, "harmed_as": key})
    return Form(name=name, harmed_as="npc" if is_armed else None, may_fight=is_armed)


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
