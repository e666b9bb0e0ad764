"""What is Sitch's in a database that other programs use too. Names come quoted for SQL."""

from collections.abc import Iterable

import psycopg
from django.db import connection

from sitch.hosting.problems import HostingError

OWN = """
    SELECT coalesce(
        (SELECT relnamespace FROM pg_class WHERE oid = to_regclass('campaign_campaign')),
        (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
    )
"""
TABLES = f"""
    SELECT oid FROM pg_class WHERE relkind IN ('r', 'p') AND relnamespace = ({OWN})
    AND oid NOT IN (  -- an extension's
        SELECT objid FROM pg_depend WHERE classid = 'pg_class'::regclass AND deptype = 'e'
    )
"""
NAMES = "SELECT format('%s.%I', relnamespace::regnamespace, relname) FROM pg_class"
# What a server's connections are called, so that a restore can tell which schema each one uses.
SERVER_NAME = f"concat('sitch in schema ', ({OWN}))"


def own(database: psycopg.Connection) -> str:
    [name] = _column(database, f"SELECT ({OWN})::regnamespace::text")
    if name is None:
        raise HostingError(
            "DATABASE_URL's search_path names no schema that its user may use. Check its "
            "spelling, or make it: CREATE SCHEMA your_schema AUTHORIZATION your_user."
        )
    return name


def tables(database: psycopg.Connection) -> list[str]:
    return _column(database, f"{NAMES} WHERE oid IN ({TABLES})")


def strangers(database: psycopg.Connection, other_versions: Iterable[str]) -> list[str]:
    """Other programs' tables in Sitch's schema.

    The apps in `other_versions` may have tables there that this Sitch does not know.
    """
    query = f"""
        {NAMES.replace("%", "%%")} WHERE oid IN ({TABLES})
        AND relname <> ALL(%s::text[]) AND NOT relname ^@ ANY(%s::text[]) ORDER BY 1
    """
    prefixes = [f"{app}_" for app in other_versions]
    return [name for (name,) in database.execute(query, [_known_tables(), prefixes])]


def servers(database: psycopg.Connection) -> int:
    """Counts those of the first release too, which do not say what schema they use."""
    query = f"""
        SELECT FROM pg_stat_activity
        WHERE datname = current_database() AND application_name IN ('sitch', {SERVER_NAME})
    """
    return database.execute(query).rowcount


def of_others(database: psycopg.Connection) -> list[str]:
    query = """
        SELECT quote_ident(nspname) FROM pg_namespace
        WHERE nspname !~ '^(pg_|information_schema$)' AND oid NOT IN (
            SELECT relnamespace FROM pg_class, unnest(%s::text[]) AS name
            WHERE oid = to_regclass(name)
        )
    """
    return [name for (name,) in database.execute(query, [_known_tables()])]


def dependents(database: psycopg.Connection) -> list[str]:
    """The views, and other schemas' tables, that dropping Sitch's tables would drop or alter."""
    views = f"""
        SELECT ev_class FROM pg_rewrite JOIN pg_depend
        ON classid = 'pg_rewrite'::regclass AND objid = pg_rewrite.oid
        WHERE refobjid IN ({TABLES})
    """
    referring = f"SELECT conrelid FROM pg_constraint WHERE confrelid IN ({TABLES})"
    others = f"oid IN ({views} UNION {referring}) AND oid NOT IN ({TABLES})"
    return _column(database, f"{NAMES} WHERE {others} ORDER BY 1")


def _known_tables() -> list[str]:
    return ["django_migrations", *connection.introspection.django_table_names()]


def _column(database: psycopg.Connection, query: str) -> list[str]:
    return [value for (value,) in database.execute(query)]
