"""The fixtures that ship with Sitch."""

from collections.abc import Iterable
from pathlib import Path

from rules.engine.refusal import Refusal
from rules.packs.composing import check_header, compose, extended_game
from rules.packs.reading import Document, read
from rules.schema.ruleset import Ruleset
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


def checked_games() -> dict[str, Ruleset]:
    """The games as the files stand now, without a database."""
    documents = []
    for path in fixture_files():
        try:
            documents.append(read(path.read_text("utf-8")))
            check_header(documents[-1])
        except Refusal as refusal:
            raise Refusal(f"{path.name}: {refusal}") from None
    return {key: compose(parts) for key, parts in by_game(documents).items()}
