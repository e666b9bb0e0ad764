"""When each character last rolled in this game session. The running log is too short to say."""

from datetime import datetime
from typing import NamedTuple

from django.db import connection

from campaign.models import Entry
from campaign.storage import store
from rules.engine.state.pieces import Character, Game, Roll
from rules.engine.state.table import GAME, Pieces


class When(NamedTuple):
    entry: int
    time: datetime


# By character. Under the table's own id is when the game session began.
Times = dict[str, When]


def load(campaign_id: int, pieces: Pieces) -> Times:
    """Undoing a roll removes it, so only those that stand are found."""
    game = pieces[Game.kind].get(GAME)
    if not (isinstance(game, Game) and game.playing):
        return {}
    rolls, entries = store.row_models()[Roll.kind]._meta.db_table, Entry._meta.db_table
    standing = "e.campaign_id = %(campaign)s AND e.session = %(session)s AND NOT e.undone"
    query = f"""
        SELECT sheet, e.number, e.created FROM unnest(%(sheets)s::text[]) sheet, LATERAL (
            SELECT entry FROM {rolls} WHERE campaign_id = %(campaign)s AND owner = sheet
            ORDER BY serial DESC LIMIT 1
        ) last JOIN {entries} e ON e.number = last.entry WHERE {standing}
        UNION ALL
        (
            SELECT '{GAME}', number, created FROM {entries} e WHERE {standing}
            ORDER BY number LIMIT 1
        )
    """
    given = {"campaign": campaign_id, "session": game.session}
    with connection.cursor() as cursor:
        cursor.execute(query, given | {"sheets": list(pieces[Character.kind])})
        return {key: When(entry, time) for key, entry, time in cursor.fetchall()}


def after(times: Times, pieces: Pieces, entries: list[Entry]) -> Times:
    """With the rolls that some more entries made."""
    written = {entry.number: When(entry.number, entry.created) for entry in entries}
    rolls = (roll for roll in pieces[Roll.kind].values() if isinstance(roll, Roll))
    made = {roll.owner: written[roll.entry] for roll in rolls if roll.entry in written}
    return times | made if times and made else times
