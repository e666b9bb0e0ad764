"""The guide's pages, and the packs that are printed on them."""

import re

from rules.packs.files.reading import read
from tests.memory import MemoryGame
from tests.packs.helpers import DOCS, FERRY
from tests.table import AW

PAGES = {
    path: path.read_text("utf-8")
    for path in (DOCS / "rule-packs.md", *sorted((DOCS / "packs").glob("*.md")))
}
SAMPLES = [text for page in PAGES.values() for text in re.findall(r"(?s)```yaml\n(.*?)```", page)]
EXAMPLES = {read(text).data["key"]: text for text in SAMPLES}
_GAMES = {"salt-road": EXAMPLES["salt-road"], "night-ferry": FERRY}


def with_its_game(key):
    """An example, after the game that it extends unless that is bundled."""
    game = _GAMES.get(read(EXAMPLES[key]).data.get("extends"))
    return [*filter(None, [game]), EXAMPLES[key]]


def playing(key):
    game = read(EXAMPLES[key]).data.get("extends")
    return MemoryGame(game if game and game not in _GAMES else AW, with_its_game(key))
