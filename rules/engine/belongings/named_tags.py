"""The tags of a kit that a move can name, such as a holding's wants, and which are named now.

A named tag is kept among the kit's flags.
"""

import re

from rules.engine.core import derived, tracks
from rules.engine.core.profile import Profile
from rules.engine.state.events import Event
from rules.engine.state.pieces import Kit
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.schema.effects import ReadTags
from rules.typed import capital


def starting_with(table: Table, gear: Kit, word: str) -> dict[str, str]:
    """Each whole tag, by what follows its first word: {"hunger": "want: hunger"}."""
    start = re.compile(rf"{re.escape(word)}:? ")
    tags = derived.kit_tags(table.rules, gear)
    return {tag[found.end() :]: tag for tag in tags if (found := start.match(tag))}


def name_only(table: Table, gear: Kit, word: str, names: list[str]) -> None:
    for name, tag in starting_with(table, gear, word).items():
        tracks.put(gear.flags, tag, name in names)


def states(profile: Profile, gear: Kit) -> dict[str, str]:
    """The first words that the owner's moves read on this kit, and what a named tag does."""
    found: dict[str, str] = {}
    for move in profile.moves.values():
        results = [effect for result in move.results.values() for effect in result.effects]
        for effect in (*move.effects, *results):
            if isinstance(effect, ReadTags) and effect.read_tags == gear.kit:
                found[effect.starting] = effect.state or found.get(effect.starting, "in force")
    return found


def set_by_hand(profile: Profile, gear: Kit, tag: str, on: bool) -> None:
    table = profile.table
    for word, state in states(profile, gear).items():
        if tag in starting_with(table, gear, word).values():
            if on != (tag in gear.flags):
                tracks.put(gear.flags, tag, on)
                now = state if on else f"no longer {state}"
                table.headline(
                    Event.EDITED,
                    f"{profile.holder.name} · {gear.name} · {capital(tag)} {now}",
                    profile.holder,
                    gear,
                )
            return
    raise Refusal("gone", f"{gear.name} no longer has that.")
