"""Who is in the present scene. Anything that offers people to pick from puts these first."""

from rules.engine.state.pieces import Character, Figure, Holder, Threat
from rules.engine.state.table import Table


def is_present(table: Table, holder: Holder) -> bool:
    if isinstance(holder, Character):
        return not (holder.elsewhere or holder.step or holder.retired)
    return isinstance(holder, Threat) and holder.present and not holder.archived


def others(table: Table) -> list[Threat]:
    """Everyone there but the characters. On the MC's table, that includes the hidden."""
    return table.where(Threat, lambda threat: is_present(table, threat))


def everyone(table: Table) -> list[Figure]:
    return [*table.where(Character, lambda sheet: is_present(table, sheet)), *others(table)]


def appear(table: Table, threat: Threat) -> None:
    """Note that the players have seen it in this game session."""
    if table.game.playing and threat.is_known:
        threat.sessions[str(table.game.session)] = True


def note_appearances(table: Table) -> None:
    place = table.find(Threat, table.game.place)
    for threat in filter(None, [*others(table), place]):
        appear(table, threat)
