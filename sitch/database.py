"""Gets the database ready for a command, whether it is embedded or external."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import psycopg
from django.conf import settings
from django.db import connection

from sitch.postgres.cluster import Cluster
from sitch.problems import HostingError


@contextmanager
def available(*, supervised: bool = False) -> Iterator[None]:
    with ExitStack() as stack:
        if settings.SITCH_EMBEDDED_POSTGRES:
            cluster = Cluster(settings.SITCH_DATA_DIR)
            stack.enter_context(cluster.supervised() if supervised else cluster.running())
        connect().close()
        stack.callback(disconnect)
        yield


def connect() -> psycopg.Connection:
    """A connection outside the pool, which would hide the cause of a failure behind a timeout."""
    try:
        return psycopg.connect(**connection.get_connection_params(), autocommit=True)
    except psycopg.Error as error:
        name = "the embedded Postgres" if settings.SITCH_EMBEDDED_POSTGRES else "DATABASE_URL"
        raise HostingError(f"Cannot connect to {name}: {error}") from error


def disconnect() -> None:
    connection.close()
    connection.close_pool()  # type: ignore[attr-defined]
