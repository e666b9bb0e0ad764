"""Gets the database ready for a command, whether it is embedded or external."""

import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from sitch.hosting import ownership
from sitch.hosting.problems import HostingError
from sitch.postgres import backups, clients, schemas
from sitch.postgres.cluster import Cluster

SETUP_LOCK = int.from_bytes(b"sitch")
# It leaves the server as the NOTIFY's own answer does, so this is long even for a slow line.
NOTICE_SECONDS = 2


@contextmanager
def available(*, supervised: bool = False) -> Iterator[None]:
    with ExitStack() as stack:
        stack.callback(ownership.hand_back, settings.SITCH_DATA_DIR)
        if settings.SITCH_EMBEDDED_POSTGRES:
            cluster = Cluster(settings.SITCH_DATA_DIR)
            stack.enter_context(cluster.supervised() if supervised else cluster.running())
        # Also now, for the owner's commands that run while this one does.
        ownership.hand_back(settings.SITCH_DATA_DIR)
        with clients.connect() as database:
            schemas.own(database)  # refuses a schema that is missing
        stack.callback(_disconnect)
        yield


@contextmanager
def existing() -> Iterator[None]:
    """For commands that only read, where an empty database means a mistyped directory."""
    directory = settings.SITCH_DATA_DIR
    if settings.SITCH_EMBEDDED_POSTGRES and not Cluster(directory).files.exists():
        raise HostingError(f"There are no campaigns in {directory}. Check --data-dir.")
    with available():
        if not MigrationLoader(connection).applied_migrations:
            raise HostingError("Sitch has never been started on this database.")
        yield


@contextmanager
def setting_up() -> Iterator[None]:
    """Servers that start together on one database take turns."""
    check_notifications()
    # A transaction's lock, because a pooler keeps a session, and its locks, after we have left.
    with clients.connect() as turn, turn.transaction():
        turn.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        holders = turn.execute(
            "SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND granted"
            " AND (classid::bigint << 32 | objid::bigint) = %s"
            " AND database = (SELECT oid FROM pg_database WHERE datname = current_database())",
            [SETUP_LOCK],
        )
        for (pid,) in holders.fetchall():
            print(
                "Waiting for another Sitch to finish starting on this database. If none is, a "
                f"pooler has kept its lock: run SELECT pg_terminate_backend({pid}) there."
            )
        turn.execute("SELECT pg_advisory_xact_lock(%s)", [SETUP_LOCK])
        yield
    _disconnect()


def check_notifications() -> None:
    """Without them every page would say "live" and never change."""
    if settings.SITCH_EMBEDDED_POSTGRES:
        return
    channel = f"sitch_check_{secrets.token_hex(8)}"
    with clients.connect() as listener, clients.connect() as sender:
        listener.execute(f"LISTEN {channel}")
        sender.execute(f"NOTIFY {channel}")
        heard = list(listener.notifies(timeout=NOTICE_SECONDS, stop_after=1))
        listener.execute(f"UNLISTEN {channel}")
    if not heard:
        raise HostingError(
            "A NOTIFY sent through DATABASE_URL did not arrive, so pages would never update. "
            "The usual cause is a pooler in transaction mode, such as PgBouncer. Give Sitch the "
            "database's direct address, or a pool in session mode."
        )


def bring_up_to_date() -> None:
    loader = MigrationLoader(connection)
    refuse_newer(loader, set(loader.applied_migrations), "This database")
    if _pending(loader):
        back_up_before_migrating()
        print("Updating the database...")
        call_command("migrate", interactive=False, verbosity=0)
    call_command("loadrules", verbosity=0)


def back_up_before_migrating() -> None:
    loader = MigrationLoader(connection)
    if settings.SITCH_EMBEDDED_POSTGRES and loader.applied_migrations and _pending(loader):
        print(f"Backed up to {backups.save(label='before-upgrade')}")


def _pending(loader: MigrationLoader) -> bool:
    return any(node not in loader.applied_migrations for node in loader.graph.nodes)


def refuse_newer(loader: MigrationLoader, applied: set[tuple[str, str]], what: str) -> None:
    known = {*loader.disk_migrations}
    known.update(old for squashed in loader.replacements.values() for old in squashed.replaces)
    if unknown := sorted(applied - known):
        raise HostingError(
            f"{what} is from a newer Sitch, or another program: it has the migration "
            f"{'.'.join(unknown[0])}. Upgrade Sitch, or restore an older backup."
        )


def _disconnect() -> None:
    connection.close()
    connection.close_pool()  # type: ignore[attr-defined]
