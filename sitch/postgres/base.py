"""Django's Postgres backend, but the pool never hands out a connection that the server closed."""

import select
from typing import Any

from django.db.backends.postgresql import base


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


def _has_input(descriptor: int) -> bool:
    """All that Postgres ever sends an idle connection is its goodbye."""
    if not hasattr(select, "poll"):  # Windows
        return bool(select.select([descriptor], [], [], 0)[0])
    poller = select.poll()  # select() fails once a process has a thousand sockets
    poller.register(descriptor, select.POLLIN)
    return bool(poller.poll(0))
