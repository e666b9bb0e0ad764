"""Copies of the demo campaign, made in SQL because playing 500 into being would take minutes."""

from dataclasses import dataclass
from typing import Any

from psycopg import Connection, sql

from bench.rig.stage import Stage

Database = Connection[tuple[Any, ...]]

_DEMO = "(SELECT id FROM campaign_campaign WHERE demo = 'apocalypse-world')"
_RANDOM = "md5(random()::text)"
# It starts with a routing key for campaign `n`, as the slug of a real seat does.
_SLUG = f"left(md5(n::text), 4) || left({_RANDOM}, 8)"

_STROKE = "key, seat, made, flips, shape, ink, size, points, pressures, text"
# They belong to a campaign only through their layers.
_STROKES = (
    f"INSERT INTO world_stroke (layer_id, turn, {_STROKE}) SELECT copy.id, s.turn, {_STROKE}"
    " FROM world_stroke s JOIN world_layer l ON l.id = s.layer_id"
    " JOIN world_layer copy USING (map, secret)"
    f" WHERE l.campaign_id = {_DEMO} AND copy.campaign_id = ANY(%s)"
)


@dataclass
class Campaign:
    id: int
    # Seats' tokens, and the ids of characters, by name.
    tokens: dict[str, str]
    characters: dict[str, str]
    suit: str
    # What a proxy reads from the start of each seat's slug.
    route: str


def copies(stage: Stage, count: int = 1, *, entries: int = 0) -> list[Campaign]:
    """`entries` lengthens each journal to that many, by repeating it."""
    with stage.connect() as database:
        fresh = {"invitation": _RANDOM, "code": f"left({_RANDOM}, 8)", "demo": "''"}
        ids = _copy(database, "campaign_campaign", f"id = {_DEMO}", list(range(count)), fresh)
        for (table,) in database.execute(
            "SELECT table_name FROM information_schema.columns"
            " WHERE column_name = 'campaign_id' AND table_name NOT LIKE 'floor%'"
        ):
            fresh = {"campaign_id": "n"}
            if table == "campaign_seat":
                fresh |= {"slug": _SLUG, "token": _RANDOM}
            _copy(database, table, f"campaign_id = {_DEMO}", ids, fresh)
        database.execute(_STROKES, [ids])
        for pk in ids if entries else ():
            _lengthen(database, pk, entries)
        database.execute("ANALYZE")
        return [_described(database, pk) for pk in ids]


def _copy(
    database: Database, table: str, where: str, numbers: list[int], fresh: dict[str, str]
) -> list[int]:
    """Copy the chosen rows once for each number, which `fresh` columns know as `n`."""
    query = "SELECT column_name FROM information_schema.columns WHERE table_name = %s"
    columns = [name for (name,) in database.execute(query, [table]) if name != "id"]
    quoted = [sql.Identifier(name).as_string() for name in columns]
    values = [fresh.get(name, kept) for name, kept in zip(columns, quoted, strict=True)]
    made = database.execute(
        f"INSERT INTO {table} ({', '.join(quoted)}) SELECT {', '.join(values)}"
        f" FROM {table}, unnest(%s::bigint[]) n WHERE {where} ORDER BY n, id RETURNING id",
        [numbers],
    )
    return [pk for (pk,) in made]


def _lengthen(database: Database, pk: int, entries: int) -> None:
    [(length,)] = database.execute("SELECT version FROM campaign_campaign WHERE id = %s", [pk])
    # Counted from the end, so that journals of any length finish with the same running log.
    offsets = list(range(entries - length, 0, -length))[::-1]
    where = f"campaign_id = {pk} AND number + n > {length}"
    _copy(database, "campaign_entry", where, offsets, {"number": "number + n", "key": _RANDOM})
    database.execute("UPDATE campaign_campaign SET version = %s WHERE id = %s", [entries, pk])


def _described(database: Database, pk: int) -> Campaign:
    def named(value: str, table: str) -> dict[str, str]:
        rows = database.execute(f"SELECT name, {value} FROM {table} WHERE campaign_id = %s", [pk])
        return dict(rows.fetchall())

    [suit] = named("'suit-' || serial", "sheets_walkingsuit").values()
    characters = named("'character-' || serial", "sheets_character")
    [route] = set(named("left(slug, 4)", "campaign_seat").values())
    return Campaign(pk, named("token", "campaign_seat"), characters, suit, route)
