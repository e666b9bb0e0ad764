"""The fixtures that ship with Sitch."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from rules.packs.composing import extended_game
from rules.packs.files.reading import Document, read
from rules.typed import folded

FIXTURES = Path(__file__).parent.parent / "fixtures"
OWN = "--own"


def fixture_files() -> list[Path]:
    return sorted(FIXTURES.rglob("*.yaml"))


@lru_cache(maxsize=256)
def parsed(text: str) -> Document:
    """A server's own file. Parsing is slow, and a start asks for each file several times."""
    return read(text)


def by_game(documents: Iterable[Document]) -> dict[str, list[Document]]:
    """Each game's own document, followed by those that extend it."""
    ordered = sorted(documents, key=lambda d: (bool(extended_game(d)), str(d.data["key"])))
    games: dict[str, list[Document]] = {}
    for document in ordered:
        games.setdefault(game_of(document), []).append(document)
    return games


def game_of(document: Document) -> str:
    return extended_game(document) or folded(document.data["key"])


def games() -> dict[str, list[Document]]:
    return by_game(parsed(path.read_text("utf-8")) for path in fixture_files())


def shelved(shipped: Sequence[Document], own: Sequence[Document]) -> dict[str, list[Document]]:
    """The games of a server, by the names that campaigns and addresses know them by.

    A host's game may share its key with one that ships. It then keeps the host's additions to
    that key, and stands beside the other under a name of its own.
    """
    clashing = {game_of(each) for each in own if not extended_game(each)}
    clashing &= set(map(game_of, shipped))
    games = by_game([*shipped, *(each for each in own if game_of(each) not in clashing)])
    apart = by_game(each for each in own if game_of(each) in clashing)
    return games | {own_name(key): parts for key, parts in apart.items()}


def own_name(key: str) -> str:
    return f"{key}{OWN}"
