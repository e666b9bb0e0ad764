"""Holding a pack to what it says, when it is uploaded, loaded or checked.

Composing does not ask this, so that a stored pack goes on loading whatever a later Sitch finds.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from rules.packs import faults, idle
from rules.packs.composing import in_effect
from rules.packs.faults import Fault
from rules.packs.files.building import Path, step_for
from rules.packs.files.reading import Document
from rules.packs.idle.pairings import has_passive_rules
from rules.schema.ruleset import Ruleset

MOST_WARNINGS = 50


def admit(pack: Document, documents: Sequence[Document], rules: Ruleset) -> list[str]:
    """Refuse a pack with a field that would do nothing. One in format 1 gets warnings instead.

    `rules` is what the `documents` compose to, and `pack` is one of them.
    """
    if pack.format == 1:
        return warnings([pack], documents, rules)[0]
    if found := _within(pack, documents, idle.found_in(rules)):
        raise faults.refusal(found, [pack])
    return []


def warnings(
    packs: Sequence[Document], documents: Sequence[Document], rules: Ruleset
) -> list[list[str]]:
    """For each of these packs, a line for each field that does nothing."""
    found = idle.found_in(rules) if packs else []
    own = [_within(pack, documents, [*found, *_as_in_format_1(pack, rules)]) for pack in packs]
    return [faults.told(each, [pack], MOST_WARNINGS) for pack, each in zip(packs, own, strict=True)]


def _within(pack: Document, documents: Sequence[Document], found: list[Fault]) -> list[Fault]:
    """A fault is that of the last pack to give the field."""
    newest_first = in_effect(documents)[::-1]

    def is_its_own(path: Path) -> bool:
        return next((each for each in newest_first if _has(each.data, path)), None) is pack

    own = [(path, cause) for path, cause in dict.fromkeys(found) if is_its_own(path)]
    return sorted(own, key=lambda fault: faults.line_of(fault[0], pack))


def _has(node: Any, path: Path) -> bool:
    if not path or isinstance(node, str):
        return True
    children = node.items() if isinstance(node, dict) else enumerate(node or ())
    named = (child for key, child in children if step_for(str(key)) == path[0])
    return any(_has(child, path[1:]) for child in named)


def _as_in_format_1(pack: Document, rules: Ruleset) -> Iterator[Fault]:
    for key, track in rules.tracks.items() if pack.format == 1 else ():
        is_meant = _has(pack.data, ("tracks", key, "active_when"))
        if track.when and has_passive_rules(track) and not is_meant:
            cause = (
                "while this hides the track, its passive rules are off too. If that is meant, "
                "write `active_when`; in format 2, `when` only hides it"
            )
            yield ("tracks", key, "when"), cause
