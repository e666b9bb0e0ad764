"""Setting a track or a flag by hand, with what the rules hang on it."""

from rules.engine.combat import casualties, debilities
from rules.engine.core import tracks
from rules.engine.state.pieces import Character, Holder
from rules.engine.state.table import Table


def set_track(table: Table, holder: Holder, key: str, wanted: int) -> None:
    """Death for good follows from harm, and so is erased with it."""
    was, rules = tracks.standing(table, holder, key), table.rules.harm
    tracks.set_track(table, holder, key, wanted)
    of_harm = rules and isinstance(holder, Character) and key == rules.track
    if rules and rules.dead and of_harm:
        fatal = min(casualties.dies_at(table), casualties.harm_track(table).max)
        if was >= fatal > wanted:
            tracks.set_flag(table, holder, rules.dead, False)


def set_flag(table: Table, holder: Holder, key: str, on: bool) -> None:
    """Ticking a debility while one is on offer takes that offer."""
    offer = debilities.offer_of(table, holder, key) if on else None
    if offer:
        table.remove(offer.prompt)
        offer.take(key)
    else:
        tracks.set_flag(table, holder, key, on)
