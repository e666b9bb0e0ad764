"""The one filter between a campaign's state and what a seat may see of it."""

from collections.abc import Callable, Iterator, Mapping, ValuesView
from dataclasses import replace
from functools import cached_property
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached

from rules.engine.core import prompts, tracks
from rules.engine.figures import forms
from rules.engine.state import racks
from rules.engine.state.pieces import (
    Alias,
    Change,
    Character,
    CustomMove,
    Game,
    Map,
    Piece,
    Prompt,
    Roll,
    Threat,
)
from rules.engine.state.table import Table
from rules.engine.state.values import ON, held_within

_CAMPAIGNS_KEPT = 2500
_WITH_ITS_NAME = (
    *("id", "name", "visibility", "order", "author"),
    *("colour", "emblem", "portrait", "page", "present", "sessions"),
)
_ONCE_SHOWN = ("about", "pronouns", "dead", "status", "size")


def visible(table: Table, sees: Callable[[str], bool], *, is_mc: bool) -> Table:
    """A table for reading that holds nothing secret, so no screen drawn from it can leak."""
    pieces = {kind: dict(each.items()) for kind, each in Sifted(table, sees, is_mc=is_mc).items()}
    return Table(table.rules, pieces, serial=table.serial)


class _SiftedKind(racks.Indexed):
    """Looking one piece up sifts only that one."""

    def __init__(self, every: Mapping[str, Piece], shown: Callable[[Piece], Piece | None]) -> None:
        self._every, self._shown = every, shown
        self._found: dict[str, Piece | None] = {}

    def get(self, key: str, default: Any = None) -> Any:
        if key not in self._found:
            piece = self._every.get(key)
            self._found[key] = piece and self._shown(piece)
        return self._found[key] or default

    def owned_by(self, owner: str) -> list[Piece]:
        return [seen for each in racks.owned_by(self._every, owner) if (seen := self.get(each.id))]

    @cached_property
    def _all(self) -> dict[str, Piece]:
        return {key: seen for key in self._every if (seen := self.get(key))}

    def __getitem__(self, key: str) -> Piece:
        return self._all[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    def values(self) -> ValuesView[Piece]:
        return self._all.values()


class Sifted(Mapping[str, Mapping[str, Piece]]):
    """The same pieces, each sifted only once it is read. The table must not change."""

    def __init__(self, table: Table, sees: Callable[[str], bool], *, is_mc: bool) -> None:
        self._table, self._sees, self._is_mc = table, sees, is_mc
        self._every = table.pieces()
        self._sifted: dict[str, Mapping[str, Piece]] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(self._every)

    def __len__(self) -> int:
        return len(self._every)

    def __getitem__(self, kind: str) -> Mapping[str, Piece]:
        if kind == Threat.kind and not self._is_mc and not self._table.die:
            return _outlines(self._table, self._every[kind])[1]
        if kind not in self._sifted:
            self._sifted[kind] = _SiftedKind(self._every[kind], self._shown)
        return self._sifted[kind]

    def _shown(self, piece: Piece) -> Piece | None:
        table, sees, is_mc = self._table, self._sees, self._is_mc
        if isinstance(piece, Threat) and not is_mc:
            return outline_of(table, piece)
        if isinstance(piece, Game) and (piece.place or piece.mc_lists) and not is_mc:
            return replace(piece, place=_if_known(table, piece.place), mc_lists={})
        if isinstance(piece, Map) and piece.place and not is_mc and not piece.hidden:
            return replace(piece, place=_if_known(table, piece.place))
        if isinstance(piece, CustomMove) and not sees(piece.audience()):
            return piece if piece.id in _moves_in_play(table, sees) else None
        if isinstance(piece, Roll) and not is_mc:
            return _with_open_effects(table, piece, sees) if sees(piece.within) else None
        if isinstance(piece, Character):
            return without_secrets(piece, sees)
        if isinstance(piece, Prompt) and prompts.is_dormant(table, piece):
            return None
        if isinstance(piece, Alias):
            texts = list(filter(self._is_shown, piece.texts))
            is_known = self._is_shown(piece.target) and (texts or sees(piece.readers))
            return replace(piece, texts=texts) if is_known else None
        return piece if sees(table.audience(piece)) else None

    def _is_shown(self, piece_id: str) -> bool:
        piece = self._table.find(Piece, piece_id)
        return bool(piece and not isinstance(piece, Alias) and self._shown(piece))


def _with_open_effects(table: Table, roll: Roll, sees: Callable[[str], bool]) -> Roll:
    """A whole piece, or another roll's effects, may hold secrets however open the change is."""

    def is_open(change: Change) -> bool:
        subject = table.find(Piece, change["subject"])
        is_value = change["key"] not in ("", "effects")
        now = table.audience(subject, change["key"]) if subject else ""
        return bool(is_value and subject and sees(change["audience"] or now))

    effects = [change for change in roll.effects if is_open(change)]
    return roll if len(effects) == len(roll.effects) else replace(roll, effects=effects)


def without_secrets(sheet: Character, sees: Callable[[str], bool]) -> Character:
    """Hold that was won in private, and a spell that was cast in private, stay so."""
    if all(sees(held_within(key)) for key in (*sheet.holds, *sheet.spells_lasting)):
        return sheet
    holds, spells = _open(sheet.holds, sees), _open(sheet.spells_lasting, sees)
    return replace(sheet, holds=holds, spells_lasting=spells)


def _open(held: dict[str, int], sees: Callable[[str], bool]) -> dict[str, int]:
    return {key: left for key, left in held.items() if sees(held_within(key))}


@cached(
    LRUCache(_CAMPAIGNS_KEPT),
    key=lambda table, threats: (id(table.rules), id(threats)),
    lock=Lock(),
)
def _outlines(table: Table, threats: Mapping[str, Piece]) -> tuple[object, dict[str, Piece]]:
    """The same for every player, and unchanged by most taps. It holds on to what keys it."""
    outlines = (outline_of(table, each) for each in threats.values() if isinstance(each, Threat))
    return (table.rules, threats), {outline.id: outline for outline in outlines if outline}


def outline_of(table: Table, threat: Threat) -> Threat | None:
    """Only the fields named here reach players, so a new one is secret until it is added."""
    if not threat.is_known:
        return None
    outline = Threat(form=forms.as_players_see(table.rules, threat))
    is_shown = threat.visibility == "shown"
    for name in (*_WITH_ITS_NAME, *(_ONCE_SHOWN if is_shown else ())):
        setattr(outline, name, getattr(threat, name))
    if is_shown:
        outline.fields = _public_fields(table, threat, outline)
        outline.place = _if_known(table, threat.place)
        marks = threat.tracks.items()
        outline.tracks = {key: n for key, n in marks if not threat.is_secret(f"tracks.{key}")}
    if is_shown and not threat.is_secret(tracks.ITS_COUNTDOWN):
        reached = threat.tracks.get(tracks.COUNTDOWN, 0)
        outline.has_countdown = True
        outline.length, outline.segments = threat.length, threat.segments[:reached]
        outline.labels = [label if n < reached else "" for n, label in enumerate(threat.labels)]
    return outline


def _public_fields(table: Table, threat: Threat, outline: Threat) -> dict[str, str]:
    """None, of one that passes for another form: they would give its own away."""
    specs = forms.of(table.rules, threat).fields if outline.form == threat.form else {}
    return {key: text for key, text in threat.fields.items() if key in specs and specs[key].public}


def _if_known(table: Table, threat_id: str) -> str:
    threat = table.find(Threat, threat_id)
    return threat_id if threat and threat.is_known else ""


def _moves_in_play(table: Table, sees: Callable[[str], bool]) -> set[str]:
    """A threat's move is known once someone is asked to roll it, to those who saw that."""
    kept = [each.scene for each in table.all(Prompt) if sees(each.within)]
    kept += [each.scene for each in table.all(Roll) if sees(each.within)]
    keys = [key for sheet in table.all(Character) for key in _open(sheet.holds, sees)]
    held = {key.partition(ON)[0] for key in keys}
    return held | {circumstances["move"] for circumstances in kept if circumstances}
