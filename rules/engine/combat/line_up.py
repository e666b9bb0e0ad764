"""Which of a large cast the harm and battle dialogs offer outright, and in what order."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from rules.engine.core import tracks
from rules.engine.core.questions import Option
from rules.engine.figures import forms, scenes
from rules.engine.state.pieces import Fighter, Holder, Threat, Walkingsuit, serial_of
from rules.engine.state.table import Table
from rules.searching import fold

HERE = "In the scene"
# Of those who are not there, so many are offered outright.
_LIKELIEST = 8


def split(
    table: Table, options: Sequence[Option], wanted: Collection[str] = ()
) -> tuple[list[Option], list[Option]]:
    """Those to offer outright, and the rest by name. The `wanted` are always among the first."""
    cast = {option.key: _threat_behind(table, option.key) for option in options}
    fighting = {fighter.owner for fighter in table.all(Fighter)} | {table.game.place}
    threats = [threat for threat in cast.values() if threat]
    here = {t.id for t in threats if scenes.is_present(table, t) or t.id in fighting}
    away = {t.id: t for t in threats if t.id not in here}
    # A few are no crowd, armed or not.
    few = [t for t in away.values() if len(away) <= _LIKELIEST]
    likely = {t.id for t in few if forms.listed_as(table.rules, t) != "place"}
    armed = [t.id for t in away.values() if _looks_for_a_fight(table, t)]
    likely.update(sorted(armed, key=serial_of)[-_LIKELIEST:])
    party, present, others, further = [], [], [], []
    for option in options:
        threat = cast[option.key]
        if threat is None:
            party.append(option)
        elif threat.id in here:
            present.append(replace(option, group=HERE))
        elif threat.id in likely or option.key in wanted:
            others.append(replace(option, group="Elsewhere" if here else option.group))
        else:
            further.append(option)
    return party + present + others, sorted(further, key=lambda option: fold(option.name))


def _threat_behind(table: Table, key: str) -> Threat | None:
    return table.find(Threat, tracks.pilot_of(table, table.get(Holder, key)).id)


def _looks_for_a_fight(table: Table, threat: Threat) -> bool:
    is_armed = threat.harm or threat.armor or threat.size or table.of(Walkingsuit, threat.id)
    return bool(is_armed or tracks.value(threat, tracks.DAMAGE))
