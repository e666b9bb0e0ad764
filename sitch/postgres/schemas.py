"""What is Sitch's in a database that other programs use too. Names come quoted for SQL."""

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


def own(database: psycopg.Connection) -> str:
    [name] = _column(database, f"SELECT ({OWN})::regnamespace::text")
    if name is None:
        raise HostingError("DATABASE_URL's search_path names no schema that its user may use.")
    return name


def tables(database: psycopg.Connection) -> list[str]:
    return _column(database, f"{NAMES} WHERE oid IN ({TABLES})")


def of_others(database: psycopg.Connection) -> list[str]:
    query = """
        SELECT quote_ident(nspname) FROM pg_namespace
        WHERE nspname !~ '^(pg_|information_schema$)' AND oid NOT IN (
            SELECT relnamespace FROM pg_class, unnest(%s::text[]) AS name
            WHERE oid = to_regclass(name)
        )
    """
    ours = ["django_migrations", *connection.introspection.django_table_names()]
    return [name for (name,) in database.execute(query, [ours])]


def dependents(database: psycopg.Connection) -> list[str]:
    """The views and tables in other schemas that dropping Sitch's tables would drop or alter."""
    views = f"""
        SELECT ev_class FROM pg_rewrite JOIN pg_depend
        ON classid = 'pg_rewrite'::regclass AND objid = pg_rewrite.oid
        WHERE refobjid IN (SELECT oid FROM pg_class WHERE relnamespace = ({OWN}))
    """
    referring = f"SELECT conrelid FROM pg_constraint WHERE confrelid IN ({TABLES})"
    elsewhere = f"relnamespace <> ({OWN}) AND oid IN ({views} UNION {referring})"
    return _column(database, f"{NAMES} WHERE {elsewhere} ORDER BY 1")


def _column(database: psycopg.Connection, query: str) -> list[str]:
    return [value for (value,) in database.execute(query)]
