"""Finding which of a ruleset's entries belong to one playbook."""

from collections import Counter
from collections.abc import Iterator

from rules.schema.base import walk
from rules.schema.ruleset import Ruleset

Part = tuple[str, str]

# For each section, the fields that bring one of its entries into play.
_BROUGHT_BY = {
    "moves": "starting_moves optional_moves special moves controls grant roll move",
    "choices": "ask buys",
    "kits": "kits equip",
    "tracks": "tracks mark erase into spends",
    "flags": "switches gain lose aboard debilities stabilized dead",
    "lists": "lists add list",
    "weapons": "weapons",
    "wares": "carry",
    "spells": "spells spell",
    "requirements": "needs",
}
_SECTION_OF = {name: section for section, names in _BROUGHT_BY.items() for name in names.split()}
SUIT, MISSIONS = ("suit", ""), ("missions", "")


class Belongings:
    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self._brings: dict[Part, list[Part]] = {}
        self._users = Counter(
            key
            for playbook in rules.playbooks.values()
            for key in {*playbook.improvements, *playbook.later_improvements}
        )
        common = [
            (section, key)
            for section in ("moves", "tracks", "lists")
            for key, entry in getattr(rules, section).items()
            if entry.common
        ]
        common += [("wares", key) for key, ware in rules.wares.items() if ware.price is not None]
        common += [("everyone", ""), ("harm", ""), ("damage", "")]
        self._everyones = set(self._reached(common, set()))

    def of(self, key: str) -> list[Part]:
        """A playbook and all that comes with it, less what every character has."""
        playbook = self.rules.playbooks[key]
        lines = (*playbook.improvements, *playbook.later_improvements)
        own = [("improvements", line) for line in lines if self._users[line] == 1]
        suit = [SUIT] if playbook.suit else []
        return self._reached([("playbooks", key), *suit, *own], self._everyones)

    def _reached(self, start: list[Part], skipped: set[Part]) -> list[Part]:
        found = list(dict.fromkeys(start))
        seen = skipped | set(found)
        for part in found:
            if part not in self._brings:
                self._brings[part] = list(dict.fromkeys(self._brought_by(*part)))
            found += [brought for brought in self._brings[part] if brought not in seen]
            seen.update(self._brings[part])
        return found

    def _brought_by(self, section: str, key: str) -> Iterator[Part]:
        entries = getattr(self.rules, section)
        if section == "moves":
            yield from (
                ("casting", k) for k, way in self.rules.casting.items() if way.cast_with == key
            )
        for _, spec in walk(entries[key] if key else entries):
            for name, value in vars(spec).items():
                if name == "missions" and value:
                    yield MISSIONS
                elif value and (home := _SECTION_OF.get(name)):
                    known = getattr(self.rules, home)
                    keys = value if isinstance(value, list) else [value]
                    yield from ((home, each) for each in keys if each in known)
