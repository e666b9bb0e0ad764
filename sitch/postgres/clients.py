"""Reaching the database from outside Django: by a connection, or by pg_dump and psql."""

import os
import re
import shutil
import subprocess
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from django.conf import settings
from django.db import connection
from psycopg.conninfo import make_conninfo

from campaign.web import outages
from sitch.hosting.problems import HostingError, Unreadable, disk_full
from sitch.postgres import programs

DJANGO_PARAMETERS = {"context", "cursor_factory", "prepare_threshold"}
# The bundled programs have no TLS, and know no newer server.
ANOTHER_MAY_DO = re.compile("SSL|version mismatch|connection to server at")
_NO_OPTIONS = (
    "A pooler such as PgBouncer does not pass on the URL's `options`. Leave that out, and name "
    "the schema in the database: ALTER ROLE your_user SET search_path = your_schema."
)


class Failed(HostingError):
    """A client program gave up."""


def connect() -> psycopg.Connection:
    """A connection outside the pool, which would hide the cause of a failure behind a timeout."""
    # Under another name, so that a restore does not take one that is closing for a server's.
    parameters = connection.get_connection_params()
    parameters["application_name"] = "sitch-command"
    try:
        return psycopg.connect(**parameters, autocommit=True)
    except psycopg.Error as error:
        if not settings.SITCH_EMBEDDED_POSTGRES:
            remedy = f"\n{_NO_OPTIONS}" if "unsupported startup parameter" in str(error) else ""
            raise HostingError(f"Cannot connect to DATABASE_URL: {error}{remedy}") from error
        if outages.is_full(settings.SITCH_DATA_DIR):
            raise disk_full(settings.SITCH_DATA_DIR) from error
        raise Unreadable(f"Cannot connect to the embedded Postgres: {error}") from error


@contextmanager
def pointed_at(address: dict[str, Any]) -> Iterator[None]:
    """Within this, `connect` and `run` reach another database, given as Django's settings."""
    usual = connection.settings_dict
    connection.settings_dict = usual | address
    try:
        yield
    finally:
        connection.settings_dict = usual


def installed(name: str) -> list[str]:
    """The copies of a client program, in the order to try them: the bundled one, the system's."""
    bundled = programs.program(name) if programs.are_installed() else None
    found = [path for path in (bundled, shutil.which(name)) if path]
    if not found:
        raise HostingError(
            f"Backups need {name}, and there is none on PATH. Install Postgres's client programs, "
            "which most systems call postgresql-client."
        )
    return found


def run(
    name: str, *options: str, writes_to: object, script: Callable[[], Iterable[bytes]] = tuple
) -> str:
    """Run a client on our database, with `script` as its input. Returns what it printed."""
    parameters = {
        key: value
        for key, value in connection.get_connection_params().items()
        if key not in DJANGO_PARAMETERS
    }
    password = parameters.pop("password", "")  # other users can read a command line
    target = make_conninfo(**{**parameters, "application_name": name})
    failures = []
    for path in installed(name):
        command = [path, "--no-password", f"--dbname={target}", *options]
        status, said = _feed(command, password, script())
        if not status:
            return said
        if outages.speaks_of_no_room(said):
            raise disk_full(writes_to)
        failures.append(said)
        if not ANOTHER_MAY_DO.search(said):
            break
    if "SSL" in failures[0] or "version mismatch" in failures[0]:
        failures.append(f"This server needs a {name} on PATH that is at least as new as it is.")
    raise Failed("\n".join([f"{name} failed, and nothing was changed.", *failures]))


def _feed(command: list[str], password: str, lines: Iterable[bytes]) -> tuple[int, str]:
    # In English, because what went wrong is told from the words.
    environment = os.environ | {"LC_ALL": "C"} | ({"PGPASSWORD": password} if password else {})
    pipe = subprocess.PIPE
    with (
        subprocess.Popen(
            command, env=environment, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT
        ) as process,
        ThreadPoolExecutor(1) as reader,
    ):
        assert process.stdin and process.stdout
        said = reader.submit(process.stdout.read)
        try:
            # A program that has given up closes the pipe, and says why itself.
            with suppress(OSError), process.stdin:
                process.stdin.writelines(lines)
            return process.wait(), said.result().decode(errors="replace").strip()
        finally:
            process.kill()
