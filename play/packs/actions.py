"""Adding, replacing and removing packs. Nothing is stored unless the whole game still checks."""

from campaign.writes.registry import MC_ONLY, Act, action
from rules import library, typed
from rules.engine.core.questions import first
from rules.engine.state.events import Event
from rules.engine.state.pieces import Pack
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.packs import reviewing
from rules.packs.composing import check_header, extended_game
from rules.packs.files.reading import Document, read
from rules.schema.ruleset import Ruleset


def texts(table: Table) -> tuple[str, ...]:
    return tuple(pack.text for pack in table.all(Pack))


def composed(game: str, table: Table) -> Ruleset:
    return library.rules_for(game, texts(table))


def trouble(game: str, table: Table) -> str:
    """Why the packs do not add up to a game, as may follow an undo or an upgrade."""
    try:
        composed(game, table)
    except Refusal as refusal:
        return refusal.message
    return ""


def warnings(game: str, table: Table) -> dict[str, list[str]]:
    """For the id of each pack, its fields that do nothing."""
    if trouble(game, table):
        return {}
    documents, rules = library.documents_for(game, texts(table)), composed(game, table)
    packs = _documents_of(table, documents)
    return dict(zip(packs, reviewing.warnings(list(packs.values()), documents, rules), strict=True))


def _documents_of(table: Table, documents: list[Document]) -> dict[str, Document]:
    """A campaign's own packs come last among its documents."""
    packs = table.all(Pack)
    own = documents[len(documents) - len(packs) :]
    return {pack.id: document for pack, document in zip(packs, own, strict=True)}


def overridden(table: Table) -> dict[str, Pack]:
    """For the id of each pack that has no effect, the whole game that was uploaded after it."""
    packs = table.all(Pack)
    for n in reversed(range(1, len(packs))):
        if not extended_game(read(packs[n].text)):
            return {pack.id: packs[n] for pack in packs[:n]}
    return {}


@action("upload-pack", MC_ONLY)
def upload_pack(act: Act) -> None:
    table, text = act.table, typed.lines(first(act.posted, "text"))
    header = check_header(read(text))
    old = next((pack for pack in table.all(Pack) if pack.key == header.key), None)
    if old and old.id not in overridden(table):
        if old.text == text:
            return
        # In its old place, so that the packs after it still apply on top of it.
        pack, old.name, old.text = old, header.name, text
    else:
        if old:
            table.remove(old)
        pack = table.add(Pack(key=header.key, name=header.name, text=text))
    game = act.campaign.game
    documents = library.documents_for(game, texts(table))
    uploaded = _documents_of(table, documents)[pack.id]
    reviewing.admit(uploaded, documents, composed(game, table))
    table.headline(Event.SETUP, f"{'Replaced' if old else 'Added'} a rule pack: {header.name}")


@action("remove-pack", MC_ONLY)
def remove_pack(act: Act, pack: Pack) -> None:
    table, game = act.table, act.campaign.game
    was_sound = not trouble(game, table)
    table.remove(pack)
    if was_sound and (cause := trouble(game, table)):
        raise Refusal(
            "pack-needed", f"Another pack needs “{pack.name}”, so remove that one first.\n{cause}"
        )
    table.headline(Event.SETUP, f"Removed a rule pack: {pack.name}")
