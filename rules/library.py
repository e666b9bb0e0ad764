"""The games that this server offers, and a campaign's own packs laid over one of them."""

import hashlib
from functools import cache, lru_cache

from django.db import transaction
from django.utils import timezone

from rules.engine.state.refusal import Refusal
from rules.models import Fixture
from rules.packs import bundled
from rules.packs.composing import check_header, compose, extended_game
from rules.packs.reading import Document, read
from rules.schema.ruleset import Ruleset

DEFAULT_GAME = "apocalypse-world"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _fixture(text: str) -> Fixture:
    key = check_header(read(text)).key
    return Fixture(digest=_digest(text), key=key, text=text, loaded=timezone.now())


def load_bundled() -> int:
    """Bring the database level with the files that ship with Sitch. Returns how many changed."""
    shipped = [_fixture(path.read_text("utf-8")) for path in bundled.fixture_files()]
    current = {fixture.digest for fixture in _current() if fixture.bundled}
    changed = [fixture for fixture in shipped if fixture.digest not in current]
    dropped = Fixture.objects.filter(bundled=True).exclude(key__in=[each.key for each in shipped])
    with transaction.atomic():
        for fixture in changed:
            fixture.bundled = True
            fixture.save()
        count = len(changed) + len({fixture.key for fixture in dropped})
        if count:
            dropped.delete()
            forget()
            games()
    return count


def checked(text: str) -> Fixture:
    """A file for `loaddata`, checked together with the rest of its game."""
    fixture, document = _fixture(text), read(text)
    if not Fixture.objects.exists():
        load_bundled()
    others = [read(other.text) for other in _current() if other.key != fixture.key]
    for key, parts in bundled.by_game([*others, document]).items():
        if extended_game(parts[0]):
            raise Refusal(
                "bad-pack", f"“{parts[0].data['name']}” adds to “{key}”, which would not be loaded."
            )
        compose(parts)
    return fixture


def _current() -> list[Fixture]:
    return list(Fixture.objects.order_by("key", "-loaded").distinct("key"))


def forget() -> None:
    for cached in (sources, documents, rules_for):
        cached.cache_clear()


@cache
def sources() -> dict[str, str]:
    """The text of each loaded file, by its key. A process reads them once."""
    if not Fixture.objects.exists():
        load_bundled()
    return {fixture.key: fixture.text for fixture in _current()}


@cache
def documents() -> dict[str, list[Document]]:
    return bundled.by_game(read(text) for text in sources().values())


def games() -> dict[str, Ruleset]:
    return {key: rules_for(key, ()) for key in documents()}


def documents_for(game: str, packs: tuple[str, ...]) -> list[Document]:
    if game not in documents():
        raise Refusal("no-such-game", f"This server does not have the game “{game[:60]}”.")
    return [*documents()[game], *map(read, packs)]


@lru_cache(maxsize=32)
def rules_for(game: str, packs: tuple[str, ...]) -> Ruleset:
    """A game with a campaign's packs. Keyed by their whole text, so no campaign gets another's."""
    return compose(documents_for(game, packs))
