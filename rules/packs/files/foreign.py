"""Files that people take for a rule pack, named for what they are."""

import re

from rules.engine.state.refusal import Refusal

# Each of these says what it is near its start.
_HEAD = 100_000
_ANEW = (
    "Sitch cannot convert it. Download a game from the Rule packs page, and write yours from it."
)


def _key(*names: str) -> str:
    """A key in JSON, YAML, TOML or JavaScript."""
    return rf"""(?:^|[\s{{,])["']?(?:{"|".join(names)})["']?[ \t]*[:=]"""


# What it is, what to do, and the signs that must all be there.
_KINDS = (
    ("a campaign that Sitch exported", "Import it from the home page.", ['"sitch-campaign"']),
    ("a character that Sitch exported", "Import it at the table.", ['"sitch-character"']),
    ("Datasworn data, for Ironsworn and its kin", _ANEW, [_key("datasworn_version")]),
    (
        "Datasworn data, for Ironsworn and its kin",
        _ANEW,
        [_key("_?id"), _key("(?:package_)?type") + r""" *["']?(?:ruleset|expansion)\b"""],
    ),
    (
        "an actor, an item or a compendium from Foundry VTT",
        _ANEW,
        [_key("img"), _key("type"), _key("system", "data")],
    ),
    (
        "a sheet configuration for Foundry VTT",
        _ANEW,
        [_key("rollFormula", "rollResults") + r"|^\[(?:rollResults|character\.stats)\b"],
    ),
    (
        "the manifest of a Foundry VTT module or system",
        _ANEW,
        [_key("title"), _key("compatibility", "minimumCoreVersion", "esmodules")],
    ),
)


def refuse_if_known(text: str) -> None:
    """For a text that has turned out not to be a sound pack."""
    head = text[:_HEAD]
    if re.search(_key("format") + r""" *["']?[0-9]""", head, re.IGNORECASE):
        return
    for kind, advice, signs in _KINDS:
        if all(re.search(sign, head, re.MULTILINE) for sign in signs):
            raise Refusal("not-a-pack", f"This file is {kind}, and not a rule pack. {advice}")
