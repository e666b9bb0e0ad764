"""The fixtures that ship with Sitch."""

from collections.abc import Iterable
from pathlib import Path

from rules.packs.composing import extended_game
from rules.packs.reading import Document
from rules.typed import folded

FIXTURES = Path(__file__).parent.parent / "fixtures"


def fixture_files() -> list[Path]:
    return sorted(FIXTURES.rglob("*.yaml"))


def by_game(documents: Iterable[Document]) -> dict[str, list[Document]]:
    """Each game's own document, followed by those that extend it."""
    ordered = sorted(documents, key=lambda d: (bool(extended_game(d)), str(d.data["key"])))
    games: dict[str, list[Document]] = {}
    for document in ordered:
        key = extended_game(document) or folded(document.data["key"])
        games.setdefault(key, []).append(document)
    return games
