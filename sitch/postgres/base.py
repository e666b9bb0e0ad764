"""Django's Postgres backend, but the pool never hands out a connection that the server closed."""

import select
from typing import Any

from django.db.backends.postgresql import base

from sitch.postgres import schemas

# One that DATABASE_URL has named keeps its name.
_SAY_WHICH_SCHEMA = f"""
    SELECT set_config('application_name', {schemas.SERVER_NAME}, false)
    WHERE current_setting('application_name') = 'sitch'
"""


class DatabaseWrapper(base.DatabaseWrapper):
    pool: Any  # missing from django-stubs

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        # CONN_HEALTH_CHECKS would spend a round trip on every request to learn the same thing.
        while True:
            connection = super().get_new_connection(conn_params)
            if not self.pool or not _has_input(connection.fileno()):
                return connection
            connection.close()
            self.pool.putconn(connection)

    def _configure_connection(self, connection: Any) -> bool:
        """Runs once for each connection. Returns whether there is something to commit."""
        super()._configure_connection(connection)  # type: ignore[misc]
        connection.execute(_SAY_WHICH_SCHEMA)
        return True


def _has_input(descriptor: int) -> bool:
    """All that Postgres ever sends an idle connection is its goodbye."""
    if not hasattr(select, "poll"):  # Windows
        return bool(select.select([descriptor], [], [], 0)[0])
    poller = select.poll()  # select() fails once a process has a thousand sockets
    poller.register(descriptor, select.POLLIN)
    return bool(poller.poll(0))
