"""Gets the database ready for a command, whether it is embedded or external."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from sitch.postgres import backups
from sitch.postgres.cluster import Cluster
from sitch.problems import HostingError

SETUP_LOCK = int.from_bytes(b"sitch")


@contextmanager
def available(*, supervised: bool = False) -> Iterator[None]:
    with ExitStack() as stack:
        if settings.SITCH_EMBEDDED_POSTGRES:
            cluster = Cluster(settings.SITCH_DATA_DIR)
            stack.enter_context(cluster.supervised() if supervised else cluster.running())
        _connect().close()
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
    with _connect() as turn:
        turn.execute("SELECT pg_advisory_lock(%s)", [SETUP_LOCK])
        yield
    _disconnect()


def bring_up_to_date() -> None:
    loader = MigrationLoader(connection)
    _refuse_newer(loader, set(loader.applied_migrations), "This database")
    if _pending(loader):
        back_up_before_migrating()
        print("Updating the database...")
        call_command("migrate", interactive=False, verbosity=0)
    call_command("loadrules", verbosity=0)


def back_up_before_migrating() -> None:
    loader = MigrationLoader(connection)
    if settings.SITCH_EMBEDDED_POSTGRES and loader.applied_migrations and _pending(loader):
        print(f"Backed up to {backups.save(label='before-upgrade')}")


def restore(file: Path) -> None:
    loader = MigrationLoader(connection)
    _refuse_newer(loader, backups.migrations_in(file), str(file))
    in_use = bool(connection.introspection.table_names())
    if in_use and not loader.applied_migrations.keys() & loader.disk_migrations.keys():
        raise HostingError("This database holds another program's tables. Sitch needs its own.")
    _disconnect()
    with _connect() as own:
        others = own.execute(
            "SELECT FROM pg_stat_activity WHERE datname = current_database()"
            " AND application_name = 'sitch' AND pid <> pg_backend_pid()"
        ).rowcount
    if others:
        raise HostingError("Sitch is running on this database. Stop it first.")
    if in_use:
        print(f"What was there is saved in {backups.save(label='before-restore')}")
    backups.load(file)


def _pending(loader: MigrationLoader) -> bool:
    return any(node not in loader.applied_migrations for node in loader.graph.nodes)


def _refuse_newer(loader: MigrationLoader, applied: set[tuple[str, str]], what: str) -> None:
    known = {*loader.disk_migrations}
    known.update(old for squashed in loader.replacements.values() for old in squashed.replaces)
    if unknown := sorted(applied - known):
        raise HostingError(
            f"{what} is from a newer Sitch, or another program: it has the migration "
            f"{'.'.join(unknown[0])}. Upgrade Sitch, or restore an older backup."
        )


def _connect() -> psycopg.Connection:
    """A connection outside the pool, which would hide the cause of a failure behind a timeout."""
    try:
        return psycopg.connect(**connection.get_connection_params(), autocommit=True)
    except psycopg.Error as error:
        name = "the embedded Postgres" if settings.SITCH_EMBEDDED_POSTGRES else "DATABASE_URL"
        raise HostingError(f"Cannot connect to {name}: {error}") from error


def _disconnect() -> None:
    connection.close()
    connection.close_pool()  # type: ignore[attr-defined]
