"""The games that this server offers, and a campaign's own packs laid over one of them."""

import hashlib
import logging
from functools import cache, lru_cache
from weakref import WeakValueDictionary

from django.db import transaction
from django.utils import timezone

from rules.engine.state.refusal import Refusal
from rules.models import Fixture
from rules.packs import bundled, reviewing
from rules.packs.composing import check_header, compose, extended_game
from rules.packs.files.reading import Document, read
from rules.schema.ruleset import Ruleset

logger = logging.getLogger(__name__)

DEFAULT_GAME = "apocalypse-world"
# The games that shipped while stored state was in its first format.
_FIRST_GAMES = (DEFAULT_GAME, "eclipse-phase-uncharted")

# However many campaigns have packs, rules that a snapshot still holds are not composed again.
_in_play = WeakValueDictionary[tuple[str, tuple[str, ...]], Ruleset]()


def _fixture(text: str, *, shipped: bool) -> Fixture:
    key = check_header(bundled.parsed(text)).key
    # A host may load a copy of a file that ships, and neither may take the other's row.
    digest = hashlib.sha256((text if shipped else f"own {text}").encode()).hexdigest()
    return Fixture(digest=digest, key=key, text=text, loaded=timezone.now(), bundled=shipped)


def load_bundled() -> int:
    """Bring the database level with the files that ship with Sitch. Returns how many changed."""
    shipped = [_fixture(path.read_text("utf-8"), shipped=True) for path in bundled.fixture_files()]
    current = {fixture.digest for fixture in _current() if fixture.bundled}
    changed = [fixture for fixture in shipped if fixture.digest not in current]
    dropped = Fixture.objects.filter(bundled=True).exclude(key__in=[each.key for each in shipped])
    with transaction.atomic():
        for fixture in changed:
            fixture.save()
        count = len(changed) + len({fixture.key for fixture in dropped})
        if count:
            dropped.delete()
            forget()
            games()
    return count


def checked(text: str) -> Fixture:
    """A file for `loaddata`, checked together with the rest of its game."""
    fixture, own = _fixture(text, shipped=False), read(text)
    if not Fixture.objects.exists():
        load_bundled()
    others = [other for other in _current() if other.bundled or other.key != fixture.key]
    for key, parts in _shelved([*others, fixture]).items():
        if extended_game(parts[0]):
            raise Refusal(
                "bad-pack", f"“{parts[0].data['name']}” adds to “{key}”, which would not be loaded."
            )
        rules = compose(parts)
        for document in (each for each in parts if each.data == own.data):
            for warning in reviewing.admit(document, parts, rules):
                logger.warning(warning)
    return fixture


def _current() -> list[Fixture]:
    return list(Fixture.objects.order_by("bundled", "key", "-loaded").distinct("bundled", "key"))


def _shelved(fixtures: list[Fixture]) -> dict[str, list[Document]]:
    shipped = [bundled.parsed(fixture.text) for fixture in fixtures if fixture.bundled]
    own = [bundled.parsed(fixture.text) for fixture in fixtures if not fixture.bundled]
    return bundled.shelved(shipped, own)


def forget() -> None:
    for cached in (documents, shipped_games, rules_for):
        cached.cache_clear()
    _in_play.clear()


@cache
def documents() -> dict[str, list[Document]]:
    """A process reads them once."""
    if not Fixture.objects.exists():
        load_bundled()
    return _shelved(_current())


@cache
def shipped_games() -> frozenset[str]:
    return frozenset(bundled.games())


def games() -> dict[str, Ruleset]:
    return {key: rules_for(key, ()) for key in documents()}


def name_today(game: str, state_format: int) -> str:
    """The game of a campaign that was stored or exported before a game of that key shipped."""
    if state_format > 1 or game in _FIRST_GAMES or game not in shipped_games():
        return game
    return bundled.own_name(game)


def documents_for(game: str, packs: tuple[str, ...]) -> list[Document]:
    if game not in documents():
        if game.endswith(bundled.OWN):
            key = game.removesuffix(bundled.OWN)[:60]
            raise Refusal(
                "no-such-game",
                f"This campaign plays a host's own “{key}”, and not the game that comes with "
                "Sitch. Load that file on this server first.",
            )
        raise Refusal("no-such-game", f"This server does not have the game “{game[:60]}”.")
    return [*documents()[game], *map(read, packs)]


@lru_cache(maxsize=32)
def rules_for(game: str, packs: tuple[str, ...]) -> Ruleset:
    """A game with a campaign's packs. Keyed by their whole text, so no campaign gets another's."""
    key = game, packs
    return _in_play.get(key) or _in_play.setdefault(key, compose(documents_for(game, packs)))
