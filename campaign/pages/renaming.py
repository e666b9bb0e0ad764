"""Keeping links good when a name changes, by whatever action or undo.

No text is rewritten for it. That would hand a secret name to the text's readers, and whoever
typed there next would stand in the way of undoing the rename. An `Alias` is noted instead.
"""

from collections.abc import Iterable

from campaign.models import Seat
from campaign.pages import links
from campaign.pages.links import Links
from campaign.texts import wikilinks
from campaign.texts.places import Place
from campaign.texts.wikilinks import Link, key_of
from campaign.writes.registry import Act
from rules.engine.core import secrecy
from rules.engine.state.changes import path_of
from rules.engine.state.pieces import Alias, Change, Character, Note, Piece, Threat, kind_of
from rules.engine.state.table import LIMITS, Table
from rules.engine.state.values import narrowest

_LINKED_TO = (Character.kind, Threat.kind, Note.kind)


def note_former_names(act: Act, changes: list[Change]) -> bool:
    """Returns whether there were any."""
    renamed = [
        change["subject"]
        for change in changes
        if path_of(change).endswith("/name") and kind_of(change["subject"]) in _LINKED_TO
    ]
    if not renamed:
        return False
    before, table = act.snapshot.table(), act.table
    # What anyone's link led to, it must still lead to.
    views = _as_each_sees(before, act.snapshot.seats.values())
    everything, room = Links(before), LIMITS[Alias.kind] - len(table.all(Alias))
    for was in [everything.targets[key] for key in renamed if key in everything.targets][:room]:
        key = key_of(was.name)
        if key == key_of(vars(table.get(Piece, was.id))["name"]):
            continue
        texts = sorted({source for view in views for source in _linking(view, key, was.id)})
        # A name that was taken back is remembered only where it has been used.
        if texts or not act.entry.undoes:
            readers = links.readers_of(was)
            table.add(Alias(name=was.name, target=was.id, readers=readers, texts=texts))
    return True


def _as_each_sees(table: Table, seats: Iterable[Seat]) -> list[Links]:
    return [Links(secrecy.visible(table, seat.sees, is_mc=seat.is_mc)) for seat in seats]


def _linking(view: Links, key: str, target_id: str) -> list[str]:
    def leads_there(source: links.Source) -> bool:
        found = key in wikilinks.keys_in(links.text_of(source)) and view.target(key, source.id)
        return bool(found and found.id == target_id)

    return [source.id for source in links.sources(view.table) if leads_there(source)]


def free_taken_names(act: Act, place: Place) -> None:
    """As an editor opens, respell the links whose old name is now another's.

    Otherwise that name, typed here today, would lead to whoever had it before.
    """
    source, table = place.piece, act.table
    if not table.where(Alias, lambda alias: source.id in alias.texts):
        return
    seen, readers = Links(act.seen), links.readers_of(source)
    moves: dict[str, links.Target] = {}
    for alias in seen.table.where(Alias, lambda alias: source.id in alias.texts):
        key = key_of(alias.name)
        target, heir = seen.target(key, source.id), seen.named.get(key)
        if target and heir and heir.id != target.id and _can_be_spelled(seen, target, readers):
            moves[key] = target
    # A new spelling must not be one that stays another's in this text.
    while stuck := [k for k, to in moves.items() if not _arrives(seen, to, source.id, moves)]:
        del moves[stuck[0]]

    def respelled(link: Link) -> str | None:
        return str(link._replace(name=moves[link.key].name)) if link.key in moves else None

    text = wikilinks.rewritten(place.text, respelled)
    if text == place.text or len(text) > place.ceiling:
        return
    place.write(table, text, "Brought links up to date")
    for alias in table.where(Alias, lambda each: key_of(each.name) in moves):
        alias.texts = [each for each in alias.texts if each != source.id]


def _can_be_spelled(seen: Links, target: links.Target, readers: str) -> bool:
    is_no_secret = narrowest([readers, links.readers_of(target)]) == readers
    fits = wikilinks.read(wikilinks.LINK.fullmatch(f"[[{target.name}]]")) == Link(target.name)
    return is_no_secret and fits and seen.named.get(key_of(target.name)) is target


def _arrives(
    seen: Links, target: links.Target, source_id: str, moves: dict[str, links.Target]
) -> bool:
    key = key_of(target.name)
    return key in moves or seen.target(key, source_id) is target
