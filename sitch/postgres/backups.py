"""Backups, as pg_dump archives of the embedded database or an external one."""

import os
import re
import shutil
import subprocess
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import connection
from psycopg.conninfo import make_conninfo

from sitch.postgres.programs import program
from sitch.problems import HostingError

# Every table goes, also those that a later version added, so that migrations can run again.
DROP_TABLES = b"""
DO $$ DECLARE name text; BEGIN
    FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = current_schema() LOOP
        EXECUTE format('DROP TABLE IF EXISTS %I CASCADE', name);
    END LOOP;
END $$;
"""
# pg_restore always writes this, and servers before Postgres 17 do not know it.
NEW_SETTING = b"SET transaction_timeout = 0;"
DJANGO_PARAMETERS = {"context", "cursor_factory", "prepare_threshold"}


def save(file: Path | None = None, *, label: str = "backup") -> Path:
    if file is None:
        file = settings.SITCH_DATA_DIR / "backups"
        file.mkdir(mode=0o700, exist_ok=True)
    if file.is_dir():
        file /= f"sitch-{datetime.now(UTC):%Y-%m-%d-%H%M%S}-{label}.dump"
    if not file.parent.is_dir():
        raise HostingError(f"There is no folder {file.parent} to save the backup in.")
    if file.exists() and not _is_archive(file):
        raise HostingError(f"{file} exists and is not a backup. Choose another name.")
    # A failed backup must not replace a good one. This also makes the file private.
    descriptor, name = tempfile.mkstemp(dir=file.parent, prefix=f"{file.name}.", suffix=".part")
    os.close(descriptor)
    draft = Path(name)
    try:
        _client("pg_dump", "--format=custom", f"--file={draft}")
        return draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def migrations_in(file: Path) -> set[tuple[str, str]]:
    """Read the whole backup, refusing it if it is damaged or not Sitch's."""
    _read(file, f"--file={os.devnull}")
    rows = _read(file, "--data-only", "--table=django_migrations", "--file=-")
    found = set(re.findall(r"^\d+\t(\w+)\t(\w+)\t", rows, re.MULTILINE))
    if not any(app == "campaign" for app, _ in found):
        raise HostingError(f"{file} is a backup of some other database, not of Sitch.")
    return found


def load(file: Path) -> None:
    """Replace the database's tables in one transaction: a failure changes nothing."""
    with tempfile.TemporaryDirectory(dir=settings.SITCH_DATA_DIR / "run") as folder:
        dump, script = Path(folder, "dump.sql"), Path(folder, "restore.sql")
        _read(file, "--no-owner", "--no-privileges", "--no-comments", f"--file={dump}")
        with dump.open("rb") as source, script.open("wb") as target:
            target.write(DROP_TABLES)
            target.writelines(line for line in source if line.rstrip() != NEW_SETTING)
        options = ["--no-psqlrc", "--quiet", "--single-transaction", "--set=ON_ERROR_STOP=1"]
        _client("psql", *options, "--set=VERBOSITY=terse", f"--file={script}")


def _is_archive(file: Path) -> bool:
    with file.open("rb") as start:
        return start.read(5) == b"PGDMP"


def _read(file: Path, *options: str) -> str:
    if not file.is_file():
        raise HostingError(f"There is no file {file}.")
    if not _is_archive(file):
        raise HostingError(f"{file} is not a backup made by `sitch backup`.")
    result = _run([program("pg_restore"), *options, str(file)])
    if result.returncode:
        raise HostingError(f"{file} is damaged: {result.stderr.strip()}")
    return result.stdout


def _client(name: str, *options: str) -> None:
    """Run a client on our database. The bundled ones have no TLS, so the system's get a turn."""
    parameters = {
        key: value
        for key, value in connection.get_connection_params().items()
        if key not in DJANGO_PARAMETERS
    }
    password = parameters.pop("password", "")  # other users can read a command line
    target = make_conninfo(**{**parameters, "application_name": name})
    failures = []
    for path in filter(None, [program(name), shutil.which(name)]):
        result = _run([path, "--no-password", f"--dbname={target}", *options], password)
        if not result.returncode:
            return
        failures.append(result.stderr.strip())
    if "SSL" in failures[0] or "version mismatch" in failures[0]:
        failures.append(f"This server needs a {name} on PATH that is at least as new as it is.")
    raise HostingError("\n".join([f"{name} failed, and nothing was changed.", *failures]))


def _run(command: list[str], password: str = "") -> subprocess.CompletedProcess[str]:
    environment = os.environ | ({"PGPASSWORD": password} if password else {})
    return subprocess.run(
        command, env=environment, capture_output=True, text=True, errors="replace"
    )
