"""The one filter between a campaign's state and what a seat may see of it."""

from collections.abc import Callable
from dataclasses import replace

from rules.engine.core import prompts, tracks
from rules.engine.state.pieces import Change, Character, CustomMove, Piece, Prompt, Roll, Threat
from rules.engine.state.table import Table


def visible(table: Table, sees: Callable[[str], bool], *, is_mc: bool) -> Table:
    """A table for reading that holds nothing secret, so no screen drawn from it can leak."""
    pieces = table.pieces()

    def shown(piece: Piece) -> Piece | None:
        if isinstance(piece, Threat) and not is_mc:
            return _outline(piece)
        if isinstance(piece, CustomMove) and not sees(piece.audience()):
            return piece if piece.id in _moves_in_play(table) else None
        if isinstance(piece, Roll) and not is_mc:
            return _with_open_effects(table, piece, sees)
        if isinstance(piece, Prompt) and prompts.is_dormant(table, piece):
            return None
        return piece if sees(table.audience(piece)) else None

    kept = {
        kind: {key: seen for key, piece in of_kind.items() if (seen := shown(piece))}
        for kind, of_kind in pieces.items()
    }
    return Table(table.rules, kept, serial=table.serial)


def _with_open_effects(table: Table, roll: Roll, sees: Callable[[str], bool]) -> Roll:
    """A whole piece, or another roll's effects, may hold secrets however open the change is."""

    def is_open(change: Change) -> bool:
        subject = table.find(Piece, change["subject"])
        is_value = change["key"] not in ("", "effects")
        return bool(is_value and subject and sees(change["audience"] or table.audience(subject)))

    effects = [change for change in roll.effects if is_open(change)]
    return roll if len(effects) == len(roll.effects) else replace(roll, effects=effects)


def _outline(threat: Threat) -> Threat | None:
    """Even of a shown threat, players get only its name and how far it has come."""
    if not threat.is_known:
        return None
    outline = Threat(
        id=threat.id,
        name=threat.name,
        form=threat.form,
        visibility=threat.visibility,
        order=threat.order,
    )
    if threat.visibility == "shown":
        outline.tracks, outline.status = threat.tracks, threat.status
        outline.has_countdown, outline.size = threat.has_countdown, threat.size
        reached = threat.tracks.get(tracks.COUNTDOWN, 0)
        outline.length, outline.segments = threat.length, threat.segments[:reached]
        outline.labels = [label if n < reached else "" for n, label in enumerate(threat.labels)]
    return outline


def _moves_in_play(table: Table) -> set[str]:
    """A threat's move is known once someone is asked to roll it."""
    kept = [prompt.scene for prompt in table.all(Prompt)] + [r.scene for r in table.all(Roll)]
    held = {key for sheet in table.all(Character) for key in sheet.holds}
    return held | {circumstances["move"] for circumstances in kept if circumstances}
