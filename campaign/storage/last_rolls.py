"""When each character last rolled in this game session. The running log is too short to say."""

from datetime import datetime

from django.db import connection

from campaign.models import Entry
from campaign.storage import store
from rules.engine.state.pieces import Change, Game, Roll, kind_of
from rules.engine.state.table import GAME, Pieces

# By character. Under the table's own id is when the game session began.
Times = dict[str, datetime]


def load(campaign_id: int, pieces: Pieces) -> Times:
    """Undoing a roll removes it, so only those that stand are found."""
    game = pieces[Game.kind].get(GAME)
    if not (isinstance(game, Game) and game.playing):
        return {}
    rolls, entries = store.row_models()[Roll.kind]._meta.db_table, Entry._meta.db_table
    this_session = "e.campaign_id = %(campaign)s AND e.session = %(session)s AND NOT e.undone"
    query = (
        f"SELECT r.owner, max(e.created) FROM {rolls} r JOIN {entries} e"
        f" ON e.campaign_id = r.campaign_id AND e.number = r.entry WHERE {this_session} GROUP BY 1"
        f" UNION ALL SELECT '{GAME}', min(e.created) FROM {entries} e WHERE {this_session}"
    )
    with connection.cursor() as cursor:
        cursor.execute(query, {"campaign": campaign_id, "session": game.session})
        return {key: time for key, time in cursor.fetchall() if time}


def after(times: Times, changes: list[Change], now: datetime) -> Times:
    """With the rolls that one more entry made."""
    made = [c["after"] for c in changes if kind_of(c["subject"]) == Roll.kind and not c["key"]]
    return times | {roll["owner"]: now for roll in made} if times and made else times
