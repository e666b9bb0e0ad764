"""How much a pack may hold: far above any real game, and little enough that play stays quick."""

from collections.abc import Iterator
from typing import Any

from rules.engine.state.pieces import MAX_PACK_LENGTH
from rules.schema.parts import MOST_BOXES

# Of one file, with its aliases written out.
MAX_BYTES = MAX_PACK_LENGTH
MAX_DEPTH = 20
MAX_ALIASES = 200
MAX_VALUES = 60_000
# Of a game with all its packs.
MAX_IN_SECTION = 600
MAX_PLAYBOOKS = 60
MAX_IN_LIST = 100
MAX_BOXES = MOST_BOXES
MAX_PASSIVE_RULES = 1000
MAX_BRINGERS = 100
MAX_ADDITION = 99

TOO_LARGE = f"A rule pack may be at most {MAX_BYTES // 1_000_000} MB."
TOO_DEEP = f"a pack may nest at most {MAX_DEPTH} levels deep"


def too_many(node: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], str]]:
    if not isinstance(node, dict | list):
        return
    section = MAX_PLAYBOOKS if path == ("playbooks",) else MAX_IN_SECTION
    most = section if len(path) == 1 else MAX_IN_LIST
    if len(node) > most:
        yield path, f"this may hold at most {most} entries, and has {len(node):,}"
        return
    children = node.items() if isinstance(node, dict) else enumerate(node)
    for key, child in children:
        yield from too_many(child, (*path, str(key)))
